import { sameFinding } from '../../judge/findings/lasting.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import type { Finding } from '../../judge/types.ts';
import { formatSpan } from '../../scenario/text.ts';

/** How a finding changed on the way from run B to run A. */
export interface FindingChange {
  readonly kind: 'new' | 'gone' | 'longer' | 'shorter';
  /** As it is in A, unless it is gone. */
  readonly finding: Finding;
  /** Its length in words, or both lengths if they differ. */
  readonly detail: string;
}

const ORDER: readonly FindingChange['kind'][] = ['new', 'gone', 'longer', 'shorter'];

function lengthInWords(finding: Finding): string {
  if (finding.sequel === 'unknown') return 'until the limit';
  return finding.untilMs === null ? 'for ever' : formatSpan(lengthMs(finding));
}

/** A finding that occurs more than once is paired off in order. One that only starts at another time has not changed. */
export function findingChanges(inA: readonly Finding[], inB: readonly Finding[]): FindingChange[] {
  const unpaired = new Set(inB);
  const changes = inA.flatMap((finding): FindingChange[] => {
    const length = lengthInWords(finding);
    const former = [...unpaired].find((other) => sameFinding(finding, other));
    if (!former) return [{ kind: 'new', finding, detail: length }];
    unpaired.delete(former);
    if (lengthInWords(former) === length) return [];
    const kind = lengthMs(finding) > lengthMs(former) ? 'longer' : 'shorter';
    return [{ kind, finding, detail: `${lengthInWords(former)} in B, ${length} in A` }];
  });
  for (const finding of unpaired) changes.push({ kind: 'gone', finding, detail: lengthInWords(finding) });
  return changes.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}
