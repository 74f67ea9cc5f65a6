import { asOf, type Frame } from '../../judge/history/history.ts';
import type { Position } from '../../judge/history/position.ts';
import type { Reader } from '../../judge/lanes/belief-readers.ts';
import type { Analysis, ViewKind } from '../../judge/types.ts';
import type { FindingKind } from '../../scenario/names.ts';
import { holdsAt } from '../../judge/holds-at.ts';
import type { Chip } from './types.ts';

export interface Moment extends Position {
  readonly analysis: Analysis;
}

export function frameAt(volume: string | null, { analysis, index }: Moment): Frame | undefined {
  return volume === null ? undefined : asOf(analysis.run.history.frames.get(volume), index);
}

export function isFound(
  kind: FindingKind,
  volume: string,
  node: string,
  { analysis, atMs }: Moment,
): boolean {
  return analysis.findings.some(
    (each) => each.kind === kind && each.volume === volume && each.node === node && holdsAt(each, atMs),
  );
}

/** The span of a volume's lane at this time. */
export function spanAt(volume: string, view: ViewKind, { analysis, atMs }: Moment, node?: string) {
  return analysis.volumes
    .find((each) => each.volume === volume)
    ?.lanes.find((lane) => lane.view === view && (node === undefined || lane.subtitle === node))
    ?.spans.find((span) => holdsAt(span, atMs));
}

export function chip(tone: Chip['tone'], ...wordings: string[]): Chip {
  return { tone, wordings, isWrong: false };
}

/** A belief in the very words of its lane. Undefined where the lane has a gap. */
export function laneChip(
  frame: Frame,
  view: ViewKind,
  reader: Reader,
  moment: Moment,
  node?: string,
): Chip | undefined {
  const span = spanAt(frame.volume, view, moment, node);
  // Within one instant the lane has only the last belief, and the frame may be an earlier one.
  const belief = reader.read(frame) ?? (span?.finding === 'forgotten-attachment' ? span : null);
  if (!belief) return undefined;
  const isWrong = span?.label === belief.label && span.finding !== null;
  const { length } = belief.shortLabel.split(' + ');
  return {
    tone: belief.tone,
    wordings: [belief.label, belief.shortLabel, ...(length > 1 ? [`${length} at once`] : [])],
    isWrong,
  };
}
