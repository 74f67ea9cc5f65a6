import { mainFinding } from '../../../judge/summary/summary.ts';
import type { Disagreement } from '../../../judge/types.ts';
import { counted } from '../../../scenario/text.ts';
import type { LaneSpan, SpanLane, TimelineInput } from '../input.ts';
import { joined } from './joined.ts';

/** What one row shows of one or more folded volumes: their findings, or else what AWS does with them. */
export interface FoldedRow {
  readonly disagreements: readonly Disagreement[];
  readonly lane: SpanLane | undefined;
}

export function foldedRowOf(input: TimelineInput, volumes: readonly string[]): FoldedRow {
  const findings = input.findings.filter(({ volume }) => volume !== null && volumes.includes(volume));
  const disagreements = joined(findings).flatMap(({ items, ...stretch }): Disagreement[] => {
    const finding = mainFinding(items);
    if (!finding) return [];
    const others = items.length - 1;
    const label = finding.label + (others > 0 ? `, and ${counted(others, 'more finding')}` : '');
    return [{ ...stretch, volume: finding.volume, eventId: items[0]?.eventId ?? null, finding, label }];
  });
  if (disagreements.length > 0) return { disagreements, lane: undefined };

  const truths = input.volumes
    .filter(({ volume }) => volumes.includes(volume))
    .flatMap(({ lanes }) => lanes.filter(({ view }) => view === 'aws'));
  const [lane] = truths;
  if (!lane || volumes.length === 1) return { disagreements, lane };
  const changes = truths.flatMap(({ spans }) => spans.filter(({ tone }) => tone === 'changing'));
  const shortLabel = 'nothing goes wrong';
  const count = changes.length === 1 ? '1 change' : `${changes.length || 'no'} changes`;
  const calm: LaneSpan = {
    fromMs: 0,
    untilMs: null,
    eventId: null,
    shortLabel,
    label: `${shortLabel}: ${count} in ${lane.title}`,
    tone: 'empty',
    finding: null,
  };
  return { disagreements, lane: { ...lane, spans: [calm] } };
}
