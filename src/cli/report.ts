import { noteLines } from '../explain/export/notes.ts';
import { inferredNoteOf, startOf, titleOf } from '../explain/export/outline.ts';
import { downtimeOf, phaseTotals, type Outage } from '../judge/downtime/downtime.ts';
import { lengthInWords, phaseInWords } from '../judge/downtime/words.ts';
import { courseOf } from '../judge/findings/lasting.ts';
import { lengthMs } from '../judge/history/stretches.ts';
import { notesOf } from '../judge/notes.ts';
import { leftOutInWords, omissionsBetween } from '../judge/omissions.ts';
import { lastingSentence, stillWrong } from '../judge/summary/still-wrong.ts';
import { tellsTheStory } from '../judge/lanes/telling.ts';
import type { Analysis, EditOutcome, Finding } from '../judge/types.ts';
import { formatTime } from '../scenario/text.ts';
import { clockTime, formatInstant } from '../scenario/wall-clock.ts';
import { writeScenario } from '../scenario/write.ts';
import { fullTitle } from '../versions/describe.ts';
import { alignColumns, section } from './output.ts';

export function findingAsJson({ kind, volume, pod, node, fromMs, untilMs, sequel }: Finding) {
  return { kind, volume, pod, node, fromMs, untilMs, ...(sequel && { sequel }) };
}

/** The fields are listed one by one, because this shape is public and the analysis is not. */
export function reportAsJson(analysis: Analysis) {
  const edits = dormantEdits(analysis).map(({ edit }) => edit);
  const notes = notesOf(analysis).map(({ atMs, eventId, text }) => ({ atMs, eventId, text }));
  return {
    verdict: analysis.verdict,
    summary: analysis.summary,
    stillWrong: stillWrongIn(analysis),
    circumstances: analysis.circumstances,
    findings: analysis.findings.map(findingAsJson),
    downtime: downtimeOf(analysis.run).map(({ pod, fromMs, untilMs, phases }) => ({
      pod,
      fromMs,
      untilMs,
      phases,
    })),
    events: analysis.events.map(({ id, atMs, actor, label, causeId }) => ({
      id,
      atMs,
      actor,
      label,
      causeId,
    })),
    dormantEdits: writeScenario({ ...analysis.scenario, edits }).edits ?? [],
    ...(notes.length > 0 && { notes }),
  };
}

export function reportAsText(analysis: Analysis, showsAll: boolean): string {
  const { scenario, verdict, summary, circumstances, findings } = analysis;
  const dormant = dormantEdits(analysis).map(({ edit, description }) => `${description} [${edit.event}]`);
  const { assumes } = analysis.run.config.cloud;
  const alsoWrong = stillWrongIn(analysis).filter((sentence) => !summary.includes(sentence.slice(0, -1)));
  return [
    `${titleOf(scenario)} (${fullTitle(scenario)})`,
    '',
    ...[`Verdict: ${verdict}`, summary, inferredNoteOf(analysis), circumstances, startOf(scenario)].filter(
      Boolean,
    ),
    ...section('Also wrong at the end', alsoWrong),
    ...section('Findings', findings.flatMap(describeFinding)),
    ...section(
      'Downtime',
      downtimeOf(analysis.run).flatMap((outage) => describeOutage(outage, analysis)),
    ),
    ...section('Notes', noteLines(analysis)),
    ...section('Dormant edits', dormant),
    ...section('Events', describeEvents(analysis, showsAll)),
    ...(assumes ? ['', assumes] : []),
  ].join('\n');
}

function stillWrongIn({ run }: Analysis): string[] {
  return run.trace.ending === 'settled'
    ? stillWrong(run).map((finding) => lastingSentence(finding, run).text)
    : [];
}

function dormantEdits({ edits }: Analysis): EditOutcome[] {
  return edits.filter(({ status }) => status === 'dormant');
}

function describeFinding(finding: Finding): string[] {
  return [
    `${finding.kind}: starts at ${formatTime(finding.fromMs)}, ${courseOf(finding)}`,
    `  ${finding.sentence}`,
  ];
}

function describeOutage(outage: Outage, { run }: Analysis): string[] {
  const parts = phaseTotals(outage).map(({ name, ms }) => [
    `  ${name}`,
    phaseInWords({ name, ms }, outage, run),
  ]);
  return [
    `${outage.pod}: down from ${formatInstant(run.scenario, outage.fromMs)}, ${lengthInWords(lengthMs(outage), run)}`,
    ...alignColumns(parts),
  ];
}

function describeEvents(
  { events, actors, run, scenario: { startsAt } }: Analysis,
  showsAll: boolean,
): string[] {
  const titles = new Map(actors.map(({ id, title }) => [id, title]));
  const shown = showsAll ? events : events.filter(tellsTheStory);
  const lines = alignColumns(
    shown.map(({ id, atMs, actor, label, tone }) => [
      ...(startsAt ? [clockTime(startsAt, atMs)] : []),
      formatTime(atMs),
      titles.get(actor) ?? actor,
      `${tone === 'trouble' ? '!' : ' '} ${label}`,
      showsAll ? id : '',
    ]),
  ).flatMap((line, at) => {
    const passed = omissionsBetween(run.trace, shown[at - 1]?.atMs ?? 0, shown[at]?.atMs ?? 0);
    return passed.length > 0 ? [`(${leftOutInWords(passed)})`, line] : line;
  });
  const hidden = events.length - shown.length;
  return hidden === 0 ? lines : [...lines, `(${hidden} more, minor or repeated: see --all)`];
}
