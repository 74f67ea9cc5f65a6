import { rollup, sum } from 'd3-array';
import { downtimeOf } from '../../judge/downtime/downtime.ts';
import { isLasting, sameFinding } from '../../judge/findings/lasting.ts';
import { positionAfter } from '../../judge/history/position.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import { isUnsafe, type Judgement } from '../../judge/judge.ts';
import type { Finding } from '../../judge/types.ts';
import { noteOf } from '../../model/trace.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import type { FindingKind } from '../../scenario/names.ts';
import { formatSpan } from '../../scenario/text.ts';
import type { RemedyPlan } from './plan.ts';
import { nodesIn } from './wait.ts';

export interface Harm {
  readonly kind: 'data' | 'leak' | 'forgotten' | 'downtime' | 'collateral';
  readonly sentence: string;
}

type Treated = Pick<RemedyPlan, 'run' | 'wait' | 'atMs'>;

/** Less than this is the luck of a loop's phase. */
export const NOTICEABLE_MS = 10_000;

const LEFT_BEHIND: Partial<Record<FindingKind, Harm['kind']>> = {
  'volume-leaked': 'leak',
  'disk-orphaned': 'leak',
  'forgotten-attachment': 'forgotten',
  'ghost-attachment': 'forgotten',
  'cleanup-stuck': 'forgotten',
};

function pullsIn({ trace }: Judgement): string[] {
  return trace.events
    .flatMap((event) => noteOf(event, 'device-pulled') ?? [])
    .map(
      ({ volume, node }) => `${volume} is pulled from ${node} while it is open there, so writes can be lost.`,
    );
}

/** A claim that is only marked for deletion is as good as lost, since nothing takes the mark back. */
function claimLosses(before: Judgement, after: Judgement): Harm[] {
  const isDoomed = ({ history }: Judgement, volume: string) =>
    history.frames
      .get(volume)
      ?.some(({ claim, cloud }) => claim === 'terminating' || claim === 'gone' || cloud.state === 'deleted');
  return allVolumes(after.scenario)
    .filter(({ name }) => isDoomed(after, name) && !isDoomed(before, name))
    .map(({ name, reclaimPolicy }) => {
      if (after.history.frames.get(name)?.some(({ cloud }) => cloud.state === 'deleted'))
        return { kind: 'data', sentence: `The disk of ${name} is deleted, with all its data.` };
      const marked = `The claim ${name} is deleted, or will be once no pod uses it`;
      return reclaimPolicy === 'Delete'
        ? { kind: 'data', sentence: `${marked}, and its policy is to delete the disk with it.` }
        : { kind: 'collateral', sentence: `${marked}.` };
    });
}

/** Nodes that end up out of the cluster, and that had neither the disk of the wait nor a pod for it when it was treated. */
function nodeLosses({ run: before, wait, atMs }: Treated, after: Judgement): Harm[] {
  const involved = nodesIn(wait, before, positionAfter(before, atMs).index);
  const isFit = ({ history }: Judgement, node: string) => history.nodes.get(node)?.at(-1)?.view.object?.ready;
  return [...before.history.nodes.keys()]
    .filter((node) => !involved.has(node) && isFit(before, node) && !isFit(after, node))
    .map((node) => ({
      kind: 'collateral',
      sentence: `${node} had no part in this by then, and is lost to the cluster.`,
    }));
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
export function harmsOf(plan: Treated, after: Judgement): Harm[] {
  const { run: before, wait } = plan;
  const added = (counts: (finding: Finding) => boolean) =>
    after.findings.filter(
      (each) => counts(each) && !before.findings.some((old) => counts(old) && sameFinding(old, each)),
    );
  const known = pullsIn(before);
  const losses = [
    ...added(isUnsafe).map(({ sentence }) => sentence),
    ...pullsIn(after).filter((each) => !known.includes(each)),
  ];
  const harms: Harm[] = [
    ...[...new Set(losses)].map((sentence) => ({ kind: 'data', sentence }) as const),
    ...claimLosses(before, after),
    ...added(isLasting).flatMap(({ kind, sentence }) =>
      LEFT_BEHIND[kind] ? { kind: LEFT_BEHIND[kind], sentence } : [],
    ),
    ...bystanders(before, after, wait).map((sentence) => ({ kind: 'downtime', sentence }) as const),
    ...nodeLosses(plan, after),
  ];
  return harms.toSorted((a, b) => Number(b.kind === 'data') - Number(a.kind === 'data'));
}
