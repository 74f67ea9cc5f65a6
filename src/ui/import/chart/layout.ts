import type { BeliefRow, Picture } from '../../../import/picture/types.ts';
import type { Analysis, BeliefSpan, ViewKind } from '../../../judge/types.ts';
import { actorsHeight, layoutActors, type ActorSection } from '../../timeline/layout/actors.ts';
import { clamp, type Frame } from '../../timeline/layout/frame.ts';
import { SPAN_PADDING, spanBoxes, spanWordings, type SpanBox } from '../../timeline/layout/spans.ts';
import { firstThatFits } from '../../timeline/layout/text.ts';

const HEADING_PX = 24;
const FOOT_PX = 6;
const ROW_PX = { single: { least: 29, most: 40 }, paired: { least: 39, most: 50 } };
const TALLEST_SPAN_PX = 26;

export interface Track {
  readonly side: 'logs' | 'model';
  readonly top: number;
  readonly height: number;
  readonly spans: readonly SpanBox[];
}

export interface LaidRow {
  readonly row: BeliefRow;
  readonly top: number;
  readonly height: number;
  readonly tracks: readonly Track[];
}

export interface ChartLayout {
  readonly rows: readonly LaidRow[];
  readonly actors: ActorSection;
  readonly height: number;
}

function withFullestText(box: SpanBox, { logs }: BeliefRow, { measure }: Frame): SpanBox {
  const { span, left, right } = box;
  const shorter = logs.find((belief) => belief === span)?.shorter ?? [];
  const wordings = [span.label, ...shorter, span.shortLabel].map(
    (label) => spanWordings({ ...span, label })[0],
  );
  return {
    ...box,
    text: firstThatFits(wordings, right - left - 2 * SPAN_PADDING, measure, span.finding !== null),
  };
}

export function layoutChart(
  picture: Picture,
  analysis: Analysis,
  frame: Frame,
  height: number,
  selected: string | null,
): ChartLayout {
  const { beliefs, lanes } = picture;
  const { least, most } = beliefs.some(({ model }) => model) ? ROW_PX.paired : ROW_PX.single;
  const room = height - HEADING_PX - FOOT_PX - actorsHeight(lanes.length, 'easy');
  const rowPx = Math.floor(clamp(room / beliefs.length, least, most));
  const boxes = (view: ViewKind, spans: readonly BeliefSpan[]) =>
    spanBoxes({ id: view, view, title: '', subtitle: '', spans }, frame);

  const rows = beliefs.map((row, place): LaidRow => {
    const top = HEADING_PX + place * rowPx;
    const middle = top + Math.floor(rowPx / 2);
    const spanPx = row.model ? Math.floor((rowPx - 7) / 2) : Math.min(rowPx - 6, TALLEST_SPAN_PX);
    const spans = boxes(row.view, row.logs).map((box) => withFullestText(box, row, frame));
    const logs = { side: 'logs', height: spanPx, spans } as const;
    const tracks: Track[] = row.model
      ? [
          { ...logs, top: middle - spanPx - 1 },
          { side: 'model', top: middle + 1, height: spanPx, spans: boxes(row.view, row.model) },
        ]
      : [{ ...logs, top: middle - Math.floor(spanPx / 2) }];
    return { row, top, height: rowPx, tracks };
  });

  const top = HEADING_PX + beliefs.length * rowPx + FOOT_PX;
  const attention = { selected, edited: new Set<string>(), invited: null, dragged: null, lit: null };
  const everywhere = { top: 0, bottom: Infinity };
  const actors = layoutActors(analysis, { lanes, foldControl: null }, attention, null, frame, {
    top,
    bottom: height,
    inView: everywhere,
  });
  return { rows, actors, height: Math.max(actors.bottom, height) };
}
