import { rollup, sum } from 'd3-array';
import { downtimeOf } from '../../judge/downtime/downtime.ts';
import { isLasting, sameFinding } from '../../judge/findings/lasting.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import { isUnsafe, type Judgement } from '../../judge/judge.ts';
import type { Finding } from '../../judge/types.ts';
import { noteOf } from '../../model/trace.ts';
import type { FindingKind } from '../../scenario/names.ts';
import { formatSpan } from '../../scenario/text.ts';

export interface Harm {
  readonly kind: 'data' | 'leak' | 'forgotten' | 'downtime';
  readonly sentence: string;
}

/** Less than this is the luck of a loop's phase. */
export const NOTICEABLE_MS = 10_000;

const LEFT_BEHIND: Partial<Record<FindingKind, Harm['kind']>> = {
  'volume-leaked': 'leak',
  'disk-orphaned': 'leak',
  'forgotten-attachment': 'forgotten',
  'ghost-attachment': 'forgotten',
  'cleanup-stuck': 'forgotten',
};

function lossesIn({ trace, history }: Judgement): string[] {
  const pulled = trace.events.flatMap((event) => noteOf(event, 'device-pulled') ?? []);
  const deleted = [...history.frames].filter(([, frames]) =>
    frames.some(({ cloud }) => cloud.state === 'deleted'),
  );
  return [
    ...pulled.map(
      ({ volume, node }) => `${volume} is pulled from ${node} while it is open there, so writes can be lost.`,
    ),
    ...deleted.map(([volume]) => `The disk of ${volume} is deleted, with all its data.`),
  ];
}

function downtimeByPod(run: Judgement) {
  return rollup(
    downtimeOf(run),
    (outages) => sum(outages, lengthMs),
    ({ line }) => line,
  );
}

/** The pods that have nothing to do with the wait, and that are down for longer. */
function bystanders(before: Judgement, after: Judgement, { volume, pod }: Finding): string[] {
  const had = downtimeByPod(before);
  return [...downtimeByPod(after)].flatMap(([line, ms]) => {
    const moreMs = ms - (had.get(line) ?? 0);
    if (
      line === pod ||
      after.history.pods.get(line)?.[0]?.view.volumes.includes(volume ?? '') ||
      !(moreMs > NOTICEABLE_MS)
    )
      return [];
    if (moreMs === Infinity) return `${line} goes down, and never runs again.`;
    return `${line} is down for ${formatSpan(moreMs)}${had.has(line) ? ' longer' : ''}.`;
  });
}

/** What goes wrong in a run with an operator's steps, and not in the same run without them. The worst comes first. */
export function harmsOf(before: Judgement, after: Judgement, wait: Finding): Harm[] {
  const added = (counts: (finding: Finding) => boolean) =>
    after.findings.filter(
      (each) => counts(each) && !before.findings.some((old) => counts(old) && sameFinding(old, each)),
    );
  const known = lossesIn(before);
  const losses = [
    ...added(isUnsafe).map(({ sentence }) => sentence),
    ...lossesIn(after).filter((each) => !known.includes(each)),
  ];
  return [
    ...[...new Set(losses)].map((sentence) => ({ kind: 'data', sentence }) as const),
    ...added(isLasting).flatMap(({ kind, sentence }) =>
      LEFT_BEHIND[kind] ? { kind: LEFT_BEHIND[kind], sentence } : [],
    ),
    ...bystanders(before, after, wait).map((sentence) => ({ kind: 'downtime', sentence }) as const),
  ];
}
