import { useRef, type KeyboardEvent, type MouseEvent } from 'react';
import type { Picture } from '../../../import/picture/types.ts';
import type { Frame } from '../../timeline/layout/frame.ts';
import { Grid } from '../../timeline/marks/Grid.tsx';
import { Labels } from '../../timeline/marks/Labels.tsx';
import { Preview } from '../../timeline/Preview.tsx';
import { useImport } from '../importStore.ts';
import type { ChartLayout } from './layout.ts';
import { LogDot } from './LogDot.tsx';
import { LogSpans } from './LogSpans.tsx';
import type { LogRuler } from './ruler.ts';

const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

function markUnder(target: EventTarget): string | null {
  const element =
    target instanceof Element
      ? target.closest<SVGElement>('[data-mark], [data-label-of], [data-rests-on]')
      : null;
  return element?.dataset.mark ?? element?.dataset.labelOf ?? element?.dataset.restsOn ?? null;
}

interface LogPlotProps {
  readonly picture: Picture;
  readonly layout: ChartLayout;
  readonly ruler: LogRuler;
  readonly frame: Frame;
}

export function LogPlot({ picture, layout: { rows, actors, height }, ruler, frame }: LogPlotProps) {
  const svg = useRef<SVGSVGElement>(null);
  const { width, scale } = frame;
  const dots = new Map(
    actors.rows.flatMap((row) => row.dots.map((dot) => [dot.event.id, { dot, lane: row.actor }])),
  );
  const drawn = picture.marks.flatMap((mark) => {
    const place = dots.get(mark.id);
    return place ? { mark, ...place } : [];
  });
  const tabStop = drawn.find(({ dot }) => dot.selected) ?? drawn[0];

  function press({ target }: MouseEvent) {
    const selection = markUnder(target);
    if (selection !== null) useImport.setState({ selection });
  }

  function step(event: KeyboardEvent) {
    const by = event.key === 'Enter' || event.key === ' ' ? 0 : STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    const from = drawn.findIndex(({ mark }) => mark.id === markUnder(event.target));
    const to = Math.min(Math.max(from + by, 0), drawn.length - 1);
    useImport.setState({ selection: drawn[to]?.mark.id ?? null });
    svg.current?.querySelectorAll<SVGElement>('[data-mark]')[to]?.focus();
  }

  return (
    <>
      <svg
        ref={svg}
        className="plot"
        width={width}
        height={height}
        role="group"
        aria-label="The observed run"
        onClick={press}
        onKeyDown={step}
      >
        <Grid ruler={ruler} width={width} height={height} />
        <path
          className="log-break"
          d={ruler.breaks.map((x) => `M${Math.round(x) + 0.5},0V${height}`).join('')}
        />
        {rows.flatMap(({ row, tracks }) =>
          tracks.map((track) => <LogSpans key={track.top} row={row} track={track} />),
        )}
        <path
          className="lane-line"
          d={[actors.top + 0.5, ...actors.lineYs].map((y) => `M0,${y}H${width}`).join('')}
        />
        {drawn.map(({ mark, dot }) =>
          mark.untilMs > mark.atMs && mark.weight === 'major' ? (
            <line
              key={mark.id}
              className={`fold fold-${mark.tone}`}
              x1={Math.ceil(dot.x / 6) * 6}
              x2={Math.max(Math.min(scale.x(mark.untilMs), width), dot.x)}
              y1={dot.y}
              y2={dot.y}
            />
          ) : null,
        )}
        {picture.links.map(({ from, to, inOrder }) => {
          const [a, b] = [dots.get(from)?.dot, dots.get(to)?.dot];
          return (
            a &&
            b && (
              <line
                key={from}
                className="log-link"
                data-in-order={inOrder}
                x1={a.x}
                y1={a.y}
                x2={b.x}
                y2={b.y}
              />
            )
          );
        })}
        {actors.rows.map((row) => (
          <Labels key={row.actor.id} row={row} />
        ))}
        {drawn.map((each) => (
          <LogDot key={each.mark.id} {...each} tabStop={each === tabStop} />
        ))}
      </svg>
      <Preview within={svg} />
    </>
  );
}
