import { closenessOf, conclusionOf, whyNoFit } from '../import/conclusion.ts';
import { overallDiagnoses, type DiagnosedCase, type Diagnosis } from '../import/diagnose/diagnose.ts';
import type { Reason } from '../import/diagnose/rank.ts';
import { lineCounts, type Inquiry, type Overview, type Reproduction } from '../import/inquiry.ts';
import { datedTime, ZONE_WORDS } from '../import/observed-run/times.ts';
import { capitalised, distinctPlaces, placeOf, volumeTitle } from '../import/words.ts';
import { BUILT_IN_BASE_ADDRESS } from '../scenario/base-address.ts';
import { formatDuration } from '../scenario/duration.ts';
import { encodeLink } from '../scenario/link.ts';
import { counted, formatCount } from '../scenario/text.ts';
import { writeScenario } from '../scenario/write.ts';
import { alignColumns, section } from './output.ts';
import { DEFAULT_PORT, localAddress } from './serve.ts';

const MOST_VOLUMES = 20;

function reasonsAsJson(reasons: readonly Reason[]) {
  return reasons.map(({ text, lines }) => ({
    text,
    lines: distinctPlaces(lines).map(({ file, line }) => ({ file, line })),
  }));
}

/** The shape is public. Add to it, but change nothing. */
export function importAsJson(
  { observations }: Inquiry,
  cases: readonly DiagnosedCase[],
  reproduction: Reproduction | null,
) {
  const { volumes, nodes, events, sources, ambiguities } = observations;
  return {
    volumes: volumes.map(({ id }) => id),
    nodes: nodes.map(({ id }) => id),
    events: events.map(({ file, line, kind, at, volume, node }) => ({ file, line, kind, at, volume, node })),
    unreadLines: lineCounts(sources).unread,
    ambiguities: ambiguities.map(({ kind, clocks, message }) => ({ kind, clocks, message })),
    diagnoses: overallDiagnoses(cases).map(({ name, confidence, evidence, against, volume, settle }) => ({
      name,
      confidence,
      volume,
      evidence: reasonsAsJson(evidence),
      against: reasonsAsJson(against),
      settle,
    })),
    scenario: reproduction && writeScenario(reproduction.scenario),
    contradictions: reproduction?.contradictions ?? [],
  };
}

function diagnosisLines({ name, title, confidence, evidence, against, settle }: Diagnosis): string[] {
  const listed = (sign: string, reasons: readonly Reason[]) =>
    reasons.map(({ text, lines }) =>
      `${sign} ${text} ${distinctPlaces(lines).map(placeOf).join(', ')}`.trimEnd(),
    );
  return section(`${title} (${name}): ${confidence} confidence`, [
    ...listed('+', evidence),
    ...listed('-', against),
    ...(settle ? [`To settle it: ${settle.command}`, `If this is the bug: ${settle.shows}`] : []),
  ]);
}

function reproductionLines(reproduction: Reproduction): string[] {
  const { scenario, verdict, summary, events, contradictions } = reproduction;
  const missing = events.filter(({ outcome }) => outcome !== 'matched');
  const state = { scenario, verdict, playheadMs: null, selection: null };
  return section(scenario.title ?? '', [
    `${verdict}: ${summary}`,
    closenessOf(reproduction),
    ...contradictions,
    ...missing.map(
      ({ label, outcome }) => `${outcome === 'missing' ? 'Not in the run' : 'In another order'}: ${label}`,
    ),
    encodeLink(state, BUILT_IN_BASE_ADDRESS ?? localAddress(DEFAULT_PORT)),
  ]);
}

export function importAsLines(overview: Overview, reproduction: Reproduction | null): string[] {
  const { sources, volumes, volume, ambiguities, clocks, observedRun, diagnoses, nextSteps } = overview;
  const { all, understood } = lineCounts(sources);
  const volumeRows = volumes
    .slice(0, MOST_VOLUMES)
    .map((each) => [
      volumeTitle(each.id),
      counted(each.eventCount, 'event'),
      each.best?.title ?? (each.troubled ? 'troubled' : ''),
    ]);
  const eventRows = observedRun.marks.map(({ day, time, actor, label, times, lines }) => [
    datedTime({ day, time }) ?? '',
    actor,
    times > 1 ? `${label} ×${times}` : label,
    lines.slice(0, 1).map(placeOf).join(''),
  ]);
  const clockRows = clocks
    .filter(({ id }) => ambiguities.some((ambiguity) => ambiguity.clocks.includes(id)))
    .map(({ id, label, offsetMs }) => [JSON.stringify(id), label, formatDuration(offsetMs)]);
  const doubts = ambiguities.map(({ message }) => message);
  const disagreements = overview.worries.disagreements.map((text) => `${capitalised(text)}.`);
  const commands = nextSteps.flatMap(({ command, shows }) => [`# ${shows}`, command]);
  const noFit = observedRun.marks.length > 0 ? ['', whyNoFit(overview)] : [];
  return [
    conclusionOf(overview),
    `Understood ${formatCount(understood)} of ${counted(all, 'line')}.`,
    ...section('Uncertain', doubts),
    ...section('Clocks, for --offset', alignColumns(clockRows)),
    ...section('Volumes', [
      ...(volumes.length > 1 ? alignColumns(volumeRows) : []),
      ...(volumes.length > MOST_VOLUMES ? [`and ${volumes.length - MOST_VOLUMES} more`] : []),
    ]),
    ...section(volumeTitle(volume.id), [
      ...(observedRun.zone ? [ZONE_WORDS[observedRun.zone][1]] : []),
      ...alignColumns(eventRows),
      ...(observedRun.omitted > 0 ? [`and ${observedRun.omitted} more, which --json lists`] : []),
    ]),
    ...section('Snapshots that disagree', disagreements),
    ...diagnoses.flatMap(diagnosisLines),
    ...section('To learn more, run', diagnoses[0]?.confidence === 'high' ? [] : commands),
    ...(reproduction ? reproductionLines(reproduction) : noFit),
  ];
}
