import { courseOf } from '../../judge/findings/lasting.ts';
import { mainFinding } from '../../judge/summary/summary.ts';
import type { Analysis, Finding } from '../../judge/types.ts';
import { isLocalAddress } from '../../scenario/base-address.ts';
import { formatTime } from '../../scenario/text.ts';
import { whyChain, type WhyStep } from '../why.ts';
import { markdownText as text } from './markdown-text.ts';
import { CAVEAT, inferredNoteOf, outlineOf, titleOf, versionOf } from './outline.ts';

const MOST_LISTED = 20;

/** A write-up for a bug report, in GitHub's Markdown. `link` opens the run. */
export function writeMarkdown(analysis: Analysis, link: string): string {
  const { scenario, verdict, summary, circumstances, findings, edits } = analysis;
  const editLines = edits
    .filter(({ status }) => status !== 'off')
    .map(({ edit, description }) => text(`${description} (${edit.event})`));
  const blocks = [
    `# ${text(titleOf(scenario))}`,
    `**Verdict: ${verdict}.** ${text(summary)}`,
    text(inferredNoteOf(analysis)),
    text(`${versionOf(scenario)}. ${circumstances}`),
    ...section('Why', why(analysis)),
    ...section('Findings', [bullets(findings.map(describeFinding))]),
    ...section('Edits', [bullets(editLines)]),
    ...section('Timeline', timeline(analysis)),
    ...section('Reproduce it', reproduction(link)),
    `_${CAVEAT}_`,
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

function why(analysis: Analysis): string[] {
  const finding = mainFinding(analysis.findings);
  if (!finding) return [];
  const { steps, conclusion } = whyChain(analysis, finding);
  return [steps.map((step, index) => `${index + 1}. ${describeStep(step)}`).join('\n'), text(conclusion)];
}

function describeStep({ event, sentence, edits, needed, firstDivergence }: WhyStep): string {
  return [
    `**${formatTime(event.atMs)}, ${text(event.label)}:**`,
    text([sentence, ...edits].join(' ')),
    firstDivergence && '_The views part here._',
    needed && '_The finding needs this._',
  ]
    .filter(Boolean)
    .join(' ');
}

function describeFinding(finding: Finding): string {
  const { kind, fromMs, sentence } = finding;
  const length = courseOf(finding);
  return `\`${kind}\` starts at ${formatTime(fromMs)} and ${length}. ${text(sentence)}`;
}

function timeline(analysis: Analysis): string[] {
  const { events, omission } = outlineOf(analysis);
  if (events.length === 0) return ['Nothing happens.'];
  const lanes = new Map(analysis.actors.map(({ id, title, subtitle }) => [id, `${title} (${subtitle})`]));
  const rows = events.map(({ atMs, actor, label, tone }) => [
    formatTime(atMs),
    text(lanes.get(actor) ?? actor),
    tone === 'trouble' ? `**!** ${text(label)}` : text(label),
  ]);
  const table = [['Time', 'Who', 'What'], ['--:', '---', '---'], ...rows];
  const key = events.some(({ tone }) => tone === 'trouble')
    ? '**!** marks a fault striking, or a step into a finding. '
    : '';
  return [
    table.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    `${key}Minor events and repeats are not listed. ${text(omission)}`.trim(),
  ];
}

function reproduction(link: string): string[] {
  const opener = `[Open this run in Volrace](<${link}>)`;
  return isLocalAddress(link)
    ? [`${opener}. The address is local to its author: paste it into Open, or give it to \`volrace run\`.`]
    : [opener];
}
