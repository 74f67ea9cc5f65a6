import { verdictWord } from '../../judge/summary/verdict-title.ts';
import type { BugNotes } from '../../library/types.ts';
import type { FindingKind, Verdict } from '../../scenario/names.ts';
import { counted, inWords } from '../../scenario/text.ts';
import type { Stop } from '../../versions/lines.ts';
import { profileOf, usesCsi } from '../../versions/profiles.ts';
import type { Occurrence } from './occurrence.ts';
import type { Range } from './ranges.ts';
import type { Standing } from './standing.ts';

export const LIMITS_NOTE = 'These are the model’s results. Patch releases and backports are not modelled.';

export const MARKS = {
  affected: 'Affected',
  fixed: 'Fixed',
  'not-affected': 'Not affected',
  'not-applicable': 'Not applicable',
  undecided: 'Undecided',
} as const;
export type Mark = keyof typeof MARKS;

/** A bug that upstream is not known to have fixed is never called fixed: a release may only have moved its window. */
export function markOf({ answer, fixedIn }: Standing, bug: BugNotes): Mark {
  if (answer === 'occurs') return 'affected';
  if (answer !== 'clear') return answer;
  return fixedIn !== null && bug.fix ? 'fixed' : 'not-affected';
}

function upgradeWords({ fixedIn, productFix }: Standing, { fix }: BugNotes): string {
  if (fixedIn === null) {
    const outside = fix && fix.edits.length > 0 ? ` The fix lies outside Kubernetes: ${fix.label}.` : '';
    return `No upgrade clears it: the newest releases have it too.${outside}`;
  }
  if (!productFix || productFix.name === fixedIn) return `Upgrading to ${fixedIn} clears it.`;
  const isOnAssumption =
    !fixedIn.startsWith('Kubernetes') && profileOf(productFix.choice).assumed?.includes('driver');
  return `Upgrading to ${fixedIn} clears it, as does ${productFix.name}${isOnAssumption ? ' with its assumed driver' : ''}.`;
}

function answerWords(standing: Standing, bug: BugNotes): string {
  const { fixedIn } = standing;
  switch (markOf(standing, bug)) {
    case 'affected':
      return upgradeWords(standing, bug);
    case 'fixed':
      return `Since ${fixedIn}.`;
    case 'not-affected':
      return fixedIn === null ? '' : `These steps stop giving it in ${fixedIn}, though no fix is known.`;
    case 'not-applicable':
      return `It was seen with ${usesCsi(bug.twin) ? 'CSI' : 'the in-tree code'}.`;
    case 'undecided':
      return 'The run met a limit before it settled.';
  }
}

export function needsWords(needs: readonly string[]): string {
  return needs.length > 0 ? `Only with ${inWords(needs, Infinity)}.` : '';
}

function endingWords(verdict: Verdict, findings: readonly FindingKind[]): string {
  return `${verdictWord(verdict, findings)} (${findings.join(', ')})`;
}

function methodWords({ answer, method, searchRuns }: Occurrence): string {
  if (method === 'as-written') return '';
  if (method === 'restated') return 'Its edits were restated for these versions.';
  return answer === 'occurs'
    ? 'A search found it.'
    : `A search of ${counted(searchRuns, 'run')} did not find it.`;
}

/** What follows a bug's mark. */
export function standingWords(standing: Standing, bug: BugNotes): string {
  const { answer, needs, verdict, findings } = standing;
  const isOtherwiseWrong = answer !== 'occurs' && findings.length > 0;
  return [
    needsWords(needs),
    answerWords(standing, bug),
    methodWords(standing),
    isOtherwiseWrong && `The same steps still go wrong: ${endingWords(verdict, findings)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Some of `all`, with neighbours joined: "1.3 to 1.8 and 1.12". */
export function spansOf(some: readonly Stop[], all: readonly Stop[]): string {
  const has = (index: number) => some.some(({ version }) => version === all[index]?.version);
  const spans = all.flatMap(({ version }, first) => {
    if (!has(first) || has(first - 1)) return [];
    const last = all.find((_, index) => index >= first && !has(index + 1))?.version;
    return [last === version ? version : `${version} to ${last}`];
  });
  return inWords(spans, Infinity);
}

/** `mayBeFixed` is false for a bug that upstream is not known to have fixed. */
export function rangeTitle({ answer, cures, stops }: Range, mayBeFixed: boolean): string {
  const span = spansOf(stops, stops);
  const where = `${stops.length > 1 ? 'from' : 'in'} ${span}`;
  if (answer === 'occurs') return `Affected ${where}`;
  if (answer === 'not-applicable') return `Not applicable to ${span}`;
  if (answer === 'undecided') return `Undecided ${where}`;
  if (!cures) return `Not affected ${where}`;
  const until = stops.length > 1 ? `, clear to ${stops.at(-1)?.version}` : '';
  return `${cures.length > 0 && mayBeFixed ? 'Fixed' : 'Gone'} in ${stops[0]?.version}${until}`;
}

/** How a range's answer was reached. */
export function rangeMethods({ answer, methods, searchRuns, stops }: Range): string {
  const [least, most] = [Math.min(...searchRuns), Math.max(...searchRuns)];
  const runs = `${least === most ? '' : `${least} to `}${counted(most, 'run')}`;
  const clauses = [
    ['as-written', 'Run as written', ''],
    ['restated', 'Edits restated', ''],
    [
      'searched',
      ...(answer === 'occurs' ? ['Found by a search', ''] : ['Searched', `, ${runs} each: not found`]),
    ],
  ] as const;
  return clauses
    .flatMap(([method, done, outcome]) => {
      const own = methods[method];
      if (!own) return [];
      return [`${done}${own.length === stops.length ? '' : ` on ${spansOf(own, stops)}`}${outcome}.`];
    })
    .join(' ');
}

export function rangeOther({ other, stops }: Range): string {
  if (!other) return '';
  const where = other.stops.length === stops.length ? '' : ` on ${spansOf(other.stops, stops)}`;
  return `The same steps still go wrong${where}: ${endingWords(other.verdict, other.findings)}.`;
}
