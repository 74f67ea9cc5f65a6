import type { Diagnosis } from '../import/bugs/match.ts';
import type { Cause, Reason } from '../import/causes/cause.ts';
import { closenessOf, conclusionOf, whyNoFit } from '../import/conclusion.ts';
import { overallDiagnoses, type DiagnosedCase } from '../import/diagnose/diagnose.ts';
import {
  isDumpAlone,
  lineCounts,
  type Inquiry,
  type Overview,
  type Reproduction,
} from '../import/inquiry.ts';
import { datedTime, ZONE_WORDS } from '../import/observed-run/times.ts';
import { capitalised, distinctPlaces, placeOf, volumeTitle } from '../import/words.ts';
import { libraryEntry } from '../library/index.ts';
import { formatDuration } from '../scenario/duration.ts';
import { encodeLink } from '../scenario/link.ts';
import { counted, formatCount } from '../scenario/text.ts';
import { writeScenario } from '../scenario/write.ts';
import { alignColumns, section } from './output.ts';

export const MOST_VOLUMES = 20;
const MOST_CAUSES = 10;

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
    causes: cases.flatMap(({ causes }) =>
      causes.map(({ id, volume, confidence, evidence, summary, outlook, isOver, settle }) => ({
        id,
        volume,
        confidence,
        evidence: reasonsAsJson(evidence),
        summary,
        outlook,
        over: isOver,
        settle,
      })),
    ),
    diagnoses: overallDiagnoses(cases).map(({ name, confidence, evidence, volume, settle }) => ({
      name,
      confidence,
      volume,
      evidence: reasonsAsJson(evidence),
      // A bug is named, and a run offered, only if nothing is against it.
      against: [],
      settle,
    })),
    reading: [...new Set(cases.flatMap(({ reading }) => reading))],
    scenario: reproduction && writeScenario(reproduction.scenario),
    contradictions: [],
  };
}

function reasonLines(reasons: readonly Reason[]): string[] {
  return reasons.map(({ text, lines }) => `+ ${text} ${distinctPlaces(lines).map(placeOf).join(', ')}`);
}

/** The sentence and the outlook of the first cause head the report. */
function causeLines({ id, confidence, summary, outlook, evidence, settle }: Cause, place: number): string[] {
  return section(`${place === 0 ? 'Cause' : 'Also'}: ${id}, ${confidence} confidence`, [
    ...(place === 0 ? [] : [summary, outlook]),
    ...reasonLines(evidence),
    `To settle it: ${settle.command}`,
    `Look for: ${settle.shows}`,
  ]);
}

function diagnosisLines({ name, title, confidence, evidence, settle }: Diagnosis): string[] {
  return section(`${title} (${name}): ${confidence} confidence`, [
    ...reasonLines(evidence),
    `To settle it: ${settle.command}`,
    `If this is the bug: ${settle.shows}`,
  ]);
}

function reproductionLines(reproduction: Reproduction, base: string): string[] {
  const { scenario, verdict, summary, events } = reproduction;
  const missing = events.filter(({ outcome }) => outcome !== 'matched');
  const state = { scenario, verdict, playheadMs: null, selection: null };
  return section(scenario.title ?? '', [
    `${verdict}: ${summary}`,
    closenessOf(reproduction),
    ...missing.map(
      ({ label, outcome }) => `${outcome === 'missing' ? 'Not in the run' : 'In another order'}: ${label}`,
    ),
    encodeLink(state, base),
  ]);
}

/** `reproduction` is undefined if none was looked for. */
export function importAsLines(
  overview: Overview,
  reproduction: Reproduction | null | undefined,
  base: string,
): string[] {
  const {
    sources,
    volumes,
    volume,
    ambiguities,
    clocks,
    observedRun,
    causes,
    diagnoses,
    reading,
    nextSteps,
  } = overview;
  const { all, understood } = lineCounts(sources);
  const volumeRows = volumes
    .slice(0, MOST_VOLUMES)
    .map((each) => [volumeTitle(each.id), counted(each.eventCount, 'event'), each.label ?? '']);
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
  const why = reproduction === null ? whyNoFit(overview) : 'For a scenario, name a volume with --volume.';
  const noFit = observedRun.marks.length > 0 && !isDumpAlone(overview) ? ['', why] : [];
  return [
    conclusionOf(overview),
    ...causes.slice(0, 1).map(({ outlook }) => outlook),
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
    ...causes.slice(0, MOST_CAUSES).flatMap(causeLines),
    ...diagnoses.flatMap(diagnosisLines),
    ...section(
      'Reading: library bugs that end the same way',
      alignColumns(reading.map((name) => [name, libraryEntry(name)?.title ?? ''])),
    ),
    ...section('To learn more, run', causes.length > 0 ? [] : commands),
    ...(reproduction ? reproductionLines(reproduction, base) : noFit),
  ];
}
