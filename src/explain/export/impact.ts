import { leftOutMs } from '../../engine/trace.ts';
import { downtimeOf, longestFirst, phaseTotals, type Outage } from '../../judge/downtime/downtime.ts';
import { PHASES } from '../../judge/downtime/phases.ts';
import { phaseInWords, lengthInWords } from '../../judge/downtime/words.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import { counted } from '../../scenario/text.ts';
import { formatInstant } from '../../scenario/wall-clock.ts';
import { markdownTable } from './markdown-table.ts';
import { markdownText as text } from './markdown-text.ts';

/** These keep the write-up of a mass outage within one GitHub comment. */
const MOST_TOLD = 20;
const MOST_TABLES = 5;

/** Blocks of Markdown: which pods are down, from when until when, and where the time goes. */
export function impactOf(run: RunRecord): string[] {
  const outages = downtimeOf(run);
  const longest = longestFirst(outages);
  const told = outages.filter((outage) => longest.indexOf(outage) < MOST_TOLD);
  const blocks = told.flatMap((outage) => [
    describeOutage(outage, run),
    ...(longest.indexOf(outage) < MOST_TABLES ? [phaseTable(outage, run)] : []),
  ]);
  if (outages.length <= MOST_TABLES) return blocks;
  const listed = told.length < outages.length ? `The ${MOST_TOLD} longest are listed. ` : '';
  return [
    `There are ${counted(outages.length, 'outage')}. ${listed}The ${MOST_TABLES} longest have their phases.`,
    ...blocks,
  ];
}

function describeOutage(outage: Outage, run: RunRecord): string {
  const { pod, successor, fromMs, untilMs } = outage;
  const [name, from] = [`**${text(pod)}**`, formatInstant(run.scenario, fromMs)];
  const length = `**${lengthInWords(lengthMs(outage), run)}**`;
  if (untilMs === null) return `${name} is down from ${from}, ${length}.`;
  const ending = successor === null || successor === pod ? '' : `, when ${text(successor)} runs`;
  return `${name} is down for ${length}, from ${from} until ${formatInstant(run.scenario, untilMs)}${ending}.`;
}

function phaseTable(outage: Outage, run: RunRecord): string {
  const leftOut = leftOutMs(run.trace, outage.fromMs, outage.untilMs ?? Infinity);
  const rows = phaseTotals(outage).map(({ name, ms }) => {
    const starts = outage.phases.filter((phase) => phase.name === name).map(({ fromMs }) => fromMs);
    return [
      `**${name}**: ${PHASES[name].meaning}`,
      formatInstant(run.scenario, starts[0] ?? outage.fromMs),
      phaseInWords({ name, ms }, outage, run) +
        (starts.length > 1 ? `, in ${leftOut > 0 ? 'at least ' : ''}${starts.length} parts` : ''),
    ];
  });
  const table = markdownTable(['Phase', 'From', 'Lasts'], rows, ['From', 'Lasts']);
  return leftOut > 0
    ? `${table}\n\nRounds that only repeat are left out for ${lengthInWords(leftOut, run)}. That time counts towards the phase that they interrupt.`
    : table;
}
