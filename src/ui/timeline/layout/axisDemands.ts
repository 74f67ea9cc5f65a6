import { group, pairs } from 'd3-array';
import { tellsTheStory } from '../../../judge/lanes/telling.ts';
import type { Interval } from '../../../judge/types.ts';
import type { Measure } from '../../kit/geometry/text.ts';
import type { LaneEvent, LaneSpan, TimelineInput } from '../input.ts';
import { isFleeting, SPAN_PADDING, spanWordings } from './spans.ts';

/** A stretch of time that asks for at least `px` of the axis. */
export interface Demand extends Interval {
  readonly px: number;
}

export interface Tier {
  readonly demands: readonly Demand[];
  /** Half the room still helps to part two dots, but is of no use to a label inside a span. */
  readonly divisible: boolean;
}

const ARROW_SLANT_PX = 6;
const DOT_PITCH_PX = 14;
const SLIVER_PX = 6;
const BAND_PX = 22;
const WINDOW_PX = 56;
const PLACE_PX = 64;
const EASY_PITCH_PX = 16;
const LONGEST_LABEL_PX = 170;

function between(from: LaneEvent, until: LaneEvent, px: number): Demand {
  return { fromMs: from.atMs, untilMs: until.atMs, px };
}

function demand({ fromMs, untilMs }: Interval, px: number): Demand {
  return { fromMs, untilMs, px };
}

/** The events that are drawn as large dots. */
export function prominentEvents({ events, edits }: TimelineInput): LaneEvent[] {
  const edited = new Set(edits.map(({ edit }) => edit.event));
  return events.filter((event) => tellsTheStory(event) || edited.has(event.id));
}

/** Dots of the same millisecond are fanned out into the gap that follows it. */
function apart(a: LaneEvent, b: LaneEvent): Demand {
  if (a.atMs < b.atMs) return between(a, b, DOT_PITCH_PX);
  return { fromMs: a.atMs, untilMs: a.atMs + 1, px: 2 * DOT_PITCH_PX };
}

/** What the picture asks of the axis, the most pressing first. `placesMs` are places to drag an event to. */
export function axisDemands(input: TimelineInput, placesMs: readonly number[], measure: Measure): Tier[] {
  const majors = prominentEvents(input);
  const lanes = [...group(majors, (event) => event.actor).values()];
  const spans = input.volumes.flatMap((volume) => volume.lanes.flatMap((lane) => lane.spans));
  const worded = (span: LaneSpan, wording: 0 | 1) =>
    demand(span, measure(spanWordings(span)[wording], span.finding !== null) + 2 * SPAN_PADDING + 2);

  const separation = [
    ...pairs(majors, (a, b) => between(a, b, ARROW_SLANT_PX)),
    ...lanes.flatMap((lane) => pairs(lane, apart)),
    ...spans.filter((span) => !isFleeting(span)).map((span) => demand(span, SLIVER_PX)),
    ...input.disagreements.filter(({ finding }) => finding).map((band) => demand(band, BAND_PX)),
    ...input.disturbances.map((window) => demand(window, WINDOW_PX)),
    ...placesMs.flatMap((ms) => roomAround(ms, majors)),
  ];

  // A lane has a row of labels above it and one below, so each label first competes with the next but one.
  const labels = (ahead: number, share: number) =>
    lanes.flatMap((lane) =>
      lane.flatMap((event, index) => {
        const rival = lane[index + ahead];
        return rival ? [between(event, rival, share * (measure(event.label) + measure(rival.label)))] : [];
      }),
    );
  const lasting = input.volumes
    .flatMap((volume) => volume.lanes)
    .flatMap((lane) => withoutFlapping(lane.spans.filter((span) => !isFleeting(span))));
  const bands = input.disagreements.filter(
    ({ finding, volume }) => finding && input.volumes.some((views) => views.volume === volume),
  );

  return [
    { demands: separation, divisible: true },
    {
      demands: lasting.filter(({ tone }) => tone !== 'empty').map((span) => worded(span, 1)),
      divisible: false,
    },
    { demands: labels(2, 0.55), divisible: true },
    { demands: lasting.filter(({ finding }) => finding).map((span) => worded(span, 0)), divisible: false },
    { demands: bands.map((band) => demand(band, measure(band.label, true) + 14)), divisible: false },
    { demands: pairs(majors, (a, b) => between(a, b, EASY_PITCH_PX)), divisible: true },
    { demands: lasting.map((span) => worded(span, 1)), divisible: false },
    { demands: labels(1, 0.3), divisible: true },
    {
      demands: lasting.map((span) => worded(span, 0)).filter(({ px }) => px <= LONGEST_LABEL_PX),
      divisible: false,
    },
  ];
}

/** Of a belief that comes and goes many times in a row, only the first two spans and the last need room for words. */
function withoutFlapping(spans: readonly LaneSpan[]): LaneSpan[] {
  return spans.filter(
    ({ label, finding }, index) =>
      finding !== null || [-2, -1, 1].some((by) => spans[index + by]?.label !== label),
  );
}

function roomAround(ms: number, majors: readonly LaneEvent[]): Demand[] {
  const before = majors.findLast(({ atMs }) => atMs < ms);
  const after = majors.find(({ atMs }) => atMs > ms);
  return [{ fromMs: before?.atMs ?? 0, untilMs: after?.atMs ?? null, px: PLACE_PX }];
}
