import { useId } from 'react';
import { LABEL_FONT_PX, LABEL_WEIGHT } from '../../kit/geometry/text.ts';
import { LINE_HEIGHT, type Caption } from './layout/captions.ts';
import { headerHeight, LABEL_PADDING, MARKER_WIDTH, STATE_PADDING, type StateBox } from './layout/drawing.ts';
import { pathOf, type ChartLayout } from './layout/layoutChart.ts';

const MARGIN = 4;

export interface Highlights {
  readonly active: ReadonlySet<string>;
  /** The states that the current event took it out of, or through. */
  readonly left: ReadonlySet<string>;
  readonly taken: ReadonlySet<string>;
}

interface ChartProps extends Highlights {
  readonly layout: ChartLayout;
  readonly title: string;
  readonly scale: number;
}

export function sizeOf({ width, height }: ChartLayout) {
  return { width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

export function Chart({ layout, title, scale, ...highlights }: ChartProps) {
  const id = useId();
  const { width, height } = sizeOf(layout);
  const isTaken = (transitions: readonly string[]) => transitions.some((each) => highlights.taken.has(each));
  const arrows = layout.arrows
    .map((arrow) => ({ arrow, taken: isTaken(arrow.link.transitions) }))
    .toSorted((a, b) => Number(a.taken) - Number(b.taken));
  return (
    <svg
      className="chart"
      role="img"
      aria-label={`Statechart: ${title}`}
      viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
      width={width * scale}
      height={height * scale}
      fontSize={LABEL_FONT_PX}
      fontWeight={LABEL_WEIGHT.plain}
    >
      <defs>
        {[false, true].map((taken) => (
          <marker
            key={String(taken)}
            id={`${id}${taken}`}
            markerUnits="userSpaceOnUse"
            markerWidth={8}
            markerHeight={8}
            refX={7}
            refY={4}
            orient="auto"
          >
            <path className="chart-head" data-taken={taken} d="M0 0.5L7.5 4L0 7.5Z" />
          </marker>
        ))}
      </defs>
      {layout.states.map((box, index) => (
        <State key={box.state.id} box={box} isRoot={index === 0} head={`url(#${id}false)`} {...highlights} />
      ))}
      {arrows.map(({ arrow, taken }) => (
        <path
          key={arrow.link.id}
          className="chart-arrow"
          data-taken={taken}
          d={pathOf(arrow)}
          markerEnd={`url(#${id}${taken})`}
        />
      ))}
      {layout.labels.map(({ link, x, y, ...size }) => (
        <g
          key={link.id}
          className="chart-label"
          data-taken={isTaken(link.transitions)}
          transform={`translate(${x} ${y})`}
        >
          <rect {...size} rx={4} />
          <Lines caption={link.caption} x={LABEL_PADDING.x} y={LABEL_PADDING.y} taken={highlights.taken} />
        </g>
      ))}
    </svg>
  );
}

interface StateProps extends Highlights {
  readonly box: StateBox;
  readonly isRoot: boolean;
  readonly head: string;
}

function State({ box, isRoot, head, active, left, taken }: StateProps) {
  const { state, caption, x, y, width, height, isRegion } = box;
  const isLeaf = state.children.length === 0;
  const header = headerHeight(caption);
  const markerY = STATE_PADDING.y + LINE_HEIGHT / 2;
  return (
    <g
      className="chart-state"
      data-shape={isRoot ? 'root' : isLeaf ? 'leaf' : isRegion ? 'region' : 'nest'}
      data-state={state.name}
      data-active={!isRoot && active.has(state.id)}
      data-left={left.has(state.id)}
      transform={`translate(${x} ${y})`}
    >
      {header > 0 && <rect width={width} height={height} rx={7} />}
      {!isLeaf && header > 0 && <line x2={width} y1={header} y2={header} />}
      {state.initial && (
        <g className="chart-start">
          <circle cx={4 - MARKER_WIDTH} cy={markerY} r={4} />
          <line x1={8 - MARKER_WIDTH} x2={-1} y1={markerY} y2={markerY} markerEnd={head} />
        </g>
      )}
      <Lines
        caption={caption}
        x={isLeaf && caption.lines.length === 1 ? (width - caption.width) / 2 : STATE_PADDING.x}
        y={STATE_PADDING.y}
        taken={taken}
      />
    </g>
  );
}

interface LinesProps extends Pick<Highlights, 'taken'> {
  readonly caption: Caption;
  readonly x: number;
  readonly y: number;
}

function Lines({ caption, x, y, taken }: LinesProps) {
  return caption.lines.map(({ text, role, transitions }, index) => (
    <text
      key={index}
      x={x}
      y={y + (index + 0.5) * LINE_HEIGHT}
      fontWeight={role === 'name' ? LABEL_WEIGHT.strong : undefined}
      data-role={role}
      data-taken={transitions.some((id) => taken.has(id))}
    >
      {text}
    </text>
  ));
}
