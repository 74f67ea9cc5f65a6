import { verdictWord } from '../../judge/summary/verdict-title.ts';
import { inWords } from '../../scenario/text.ts';
import type { Stop } from '../../versions/lines.ts';
import { usesCsi, type VersionChoice } from '../../versions/profiles.ts';
import type { Method, Occurrence } from './occurrence.ts';

export const LIMITS_NOTE = 'These are the model’s results. Patch releases and backports are not modelled.';

export const METHODS: Readonly<Record<Method, string>> = {
  'as-written': 'Tested as written',
  restated: 'Tested with its edits restated',
  searched: 'Found by a search',
};

export function needsWords(needs: readonly string[]): string {
  return needs.length > 0 ? `Only with ${inWords(needs, Infinity)}.` : '';
}

/** Why a trouble is not applicable to these versions. */
export function seenElsewhere(choice: VersionChoice): string {
  return `It was seen with ${usesCsi(choice) ? 'the in-tree code' : 'CSI'}.`;
}

export function outcomeWords({ verdict, findings }: Pick<Occurrence, 'verdict' | 'findings'>): string {
  return `${verdictWord(verdict, findings)} (${findings.join(', ')})`;
}

/** For a run that lacks the trouble that was sought, and has another. */
export function otherWords(
  outcome: Pick<Occurrence, 'verdict' | 'findings' | 'needsNoRace'>,
  place = '',
): string {
  const how = outcome.needsNoRace ? ', but with no race, so for another reason' : '';
  return `The same steps still go wrong${place}${how}: ${outcomeWords(outcome)}.`;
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
