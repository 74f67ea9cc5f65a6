import { useRef, type KeyboardEvent, type MouseEvent } from 'react';
import type { ObservedRun } from '../../../import/observed-run/types.ts';
import { dotSelector } from '../../kit/focus.ts';
import { clamp, type PlotArea } from '../../kit/geometry/plotArea.ts';
import type { Layout } from '../../timeline/layout/layout.ts';
import { LaneMarks } from '../../timeline/marks/LaneMarks.tsx';
import { Preview } from '../../timeline/Preview.tsx';
import { useImport } from './importStore.ts';
import type { LogRuler } from './logRuler.ts';

const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

function markUnder(target: EventTarget): string | null {
  const element =
    target instanceof Element
      ? target.closest<SVGElement>('[data-event-id], [data-label-of], [data-begun-by]')
      : null;
  return element?.dataset.eventId ?? element?.dataset.labelOf ?? element?.dataset.begunBy ?? null;
}

interface LogPlotProps {
  readonly observedRun: ObservedRun;
  readonly layout: Layout;
  readonly ruler: LogRuler;
  readonly area: PlotArea;
}

export function LogPlot({ observedRun, layout, ruler, area }: LogPlotProps) {
  const { actors, height } = layout;
  const svg = useRef<SVGSVGElement>(null);
  const { width, scale } = area;
  const dots = new Map(actors.rows.flatMap((row) => row.dots.map((dot) => [dot.event.id, dot])));
  const drawn = observedRun.marks.flatMap((mark) => {
    const dot = dots.get(mark.id);
    return dot ? { mark, dot } : [];
  });

  function press({ target }: MouseEvent) {
    const selection = markUnder(target);
    if (selection !== null) useImport.setState({ selection });
  }

  function step(event: KeyboardEvent) {
    const by = event.key === 'Enter' || event.key === ' ' ? 0 : STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    const from = drawn.findIndex(({ mark }) => mark.id === markUnder(event.target));
    const id = drawn[clamp(from + by, 0, drawn.length - 1)]?.mark.id ?? '';
    useImport.setState({ selection: id });
    svg.current?.querySelector<SVGElement>(dotSelector(id))?.focus();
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
        <LaneMarks {...{ area, ruler, layout }}>
          <path
            className="log-break"
            d={ruler.breaks.map((x) => `M${Math.round(x) + 0.5},0V${height}`).join('')}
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
          {observedRun.links.map(({ from, to, inOrder }) => {
            const [a, b] = [dots.get(from), dots.get(to)];
            if (!a || !b) return null;
            const ends = { x1: a.x, y1: a.y, x2: b.x, y2: b.y };
            return <line key={from} className="log-link" data-in-order={inOrder} {...ends} />;
          })}
        </LaneMarks>
      </svg>
      <Preview within={svg} />
    </>
  );
}
