import { courseOf } from '../../judge/findings/lasting.ts';
import { notesOf, type PlacedNote } from '../../judge/notes.ts';
import { mainFinding } from '../../judge/summary/summary.ts';
import type { Analysis, Finding } from '../../judge/types.ts';
import { isLocalAddress } from '../../scenario/base-address.ts';
import { formatTime } from '../../scenario/text.ts';
import type { Scenario } from '../../scenario/types.ts';
import { clockTime, formatInstant, zoneOf } from '../../scenario/wall-clock.ts';
import type { Need } from '../ingredients.ts';
import { whyChain, type WhyStep } from '../why.ts';
import { impactOf } from './impact.ts';
import { markdownTable } from './markdown-table.ts';
import { markdownText as text } from './markdown-text.ts';
import { placeOfNote } from './notes.ts';
import { CAVEAT, inferredNoteOf, outlineOf, startOf, titleOf, versionOf } from './outline.ts';

const MOST_LISTED = 20;

/** A write-up for a bug report, in GitHub's Markdown. `link` opens the run. */
export function writeMarkdown(analysis: Analysis, link: string): string {
  const { scenario, verdictTitle, summary, circumstances, findings, edits } = analysis;
  const editLines = edits
    .filter(({ status }) => status !== 'off')
    .map(({ edit, description }) => text(`${description} (${edit.event})`));
  const blocks = [
    `# ${text(titleOf(scenario))}`,
    `**Verdict: ${verdictTitle}.** ${text(summary)}`,
    text(inferredNoteOf(analysis)),
    text(`${versionOf(scenario)}. ${circumstances}`),
    startOf(scenario),
    ...section('Impact', impactOf(analysis.run)),
    ...section('Notes', [
      notesOf(analysis)
        .map((note) => describeNote(note, analysis))
        .join('\n'),
    ]),
    ...section('Why', why(analysis)),
    ...section('Findings', [bullets(findings.map((finding) => describeFinding(finding, scenario)))]),
    ...section('Edits', [bullets(editLines)]),
    ...section('Timeline', timeline(analysis)),
    ...section('Reproduce it', reproduction(link)),
    `_${CAVEAT}_`,
    analysis.run.config.cloud.assumes,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function section(heading: string, blocks: readonly string[]): string[] {
  const filled = blocks.filter(Boolean);
  return filled.length === 0 ? [] : [`## ${heading}`, ...filled];
}

function bullets(items: readonly string[]): string {
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...rest].map((item) => `- ${item}`).join('\n');
}

function describeNote(note: PlacedNote, analysis: Analysis): string {
  return `${note.number}. **${placeOfNote(note, analysis, text)}:** ${text(note.text)}`;
}

function why(analysis: Analysis): string[] {
  const finding = mainFinding(analysis.findings);
  if (!finding) return [];
  const { steps, conclusion } = whyChain(analysis, finding);
  return [
    steps.map((step, index) => `${index + 1}. ${describeStep(step, analysis.scenario)}`).join('\n'),
    text(conclusion),
  ];
}

const NEEDS: Readonly<Record<Need, string>> = {
  step: 'The finding needs this.',
  edit: 'The finding needs this edit.',
  'step-to-last': 'Without this the finding would end.',
  'edit-to-last': 'Without this edit the finding would end.',
};

function describeStep(
  { event, sentence, edits, needed, firstDivergence }: WhyStep,
  scenario: Scenario,
): string {
  return [
    `**${formatInstant(scenario, event.atMs)}, ${text(event.label)}:**`,
    text([sentence, ...edits].join(' ')),
    firstDivergence && '_The views part here._',
    needed && `_${NEEDS[needed]}_`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeFinding(finding: Finding, scenario: Scenario): string {
  const { kind, fromMs, sentence } = finding;
  const length = courseOf(finding);
  return `\`${kind}\` starts at ${formatInstant(scenario, fromMs)} and ${length}. ${text(sentence)}`;
}

function timeline(analysis: Analysis): string[] {
  const { events, omission } = outlineOf(analysis);
  if (events.length === 0) return ['Nothing happens.'];
  const lanes = new Map(analysis.actors.map(({ id, title, subtitle }) => [id, `${title} (${subtitle})`]));
  const { startsAt } = analysis.scenario;
  const rows = events.map(({ atMs, actor, label, tone }) => [
    ...(startsAt ? [clockTime(startsAt, atMs)] : []),
    formatTime(atMs),
    text(lanes.get(actor) ?? actor),
    tone === 'trouble' ? `**!** ${text(label)}` : text(label),
  ]);
  const times = startsAt ? [`Time (${zoneOf(startsAt)})`, 'Elapsed'] : ['Time'];
  const key = events.some(({ tone }) => tone === 'trouble')
    ? '**!** marks a fault striking, or a step into a finding. '
    : '';
  return [
    markdownTable([...times, 'Who', 'What'], rows, ['Time', 'Elapsed']),
    `${key}Minor events and repeats are not listed. ${text(omission)}`.trim(),
  ];
}

function reproduction(link: string): string[] {
  const opener = `[Open this run in Volrace](<${link}>)`;
  return isLocalAddress(link)
    ? [`${opener}. The address is local to its author: paste it into Open, or give it to \`volrace run\`.`]
    : [opener];
}
