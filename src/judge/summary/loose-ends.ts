import { say, type Statement } from '../../model/statement.ts';
import { isServing, type Life } from '../history/services.ts';
import { nodeIn, type History } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import { notEvictedClause, silenceOf } from './blockers.ts';
import { inRun } from './finding-claims.ts';

/** Nothing waits for a pod with no owner once it is gone, so its loss makes no finding. */
function lostPod(life: Life, history: History): Statement[] {
  const [first] = life;
  const deleted = life.find(({ view }) => view.phase !== 'active');
  if (!first || !deleted || first.view.owner !== null) return [];
  const { uid, volumes } = first.view;
  if (deleted.event?.route.about.actor === 'user') return [];
  const isSucceeded = [...history.pods.values()].some(
    (other) => other[0]?.view.volumes.some((volume) => volumes.includes(volume)) && isServing(other, history),
  );
  const isForced = deleted.event?.route.about.detail === 'force';
  const how =
    deleted.view.phase === 'failed' ? 'failed by its kubelet' : isForced ? 'force-deleted' : 'evicted';
  return isSucceeded ? [] : [inRun.lost({ uid, atMs: deleted.atMs, how })];
}

function unattendedPod(life: Life, run: RunRecord): Statement[] {
  const { uid = '', node = null } = life.at(-1)?.view ?? {};
  if (node === null || run.history.hosts.get(node)?.at(-1)?.view.state === 'off') return [];
  const silence = silenceOf({ node, justNamed: true }, run);
  const reason = silence && isServing(life, run.history) && notEvictedClause(node, run);
  return silence && reason ? [say`${inRun.runsOn({ uid, node })}, ${silence} (${reason})`] : [];
}

function usersWithoutPv({ frames }: History): Statement[] {
  return [...frames.values()].flatMap((own) => {
    const { volume = '', phase, claim, pods: [pod] = [] } = own.at(-1) ?? {};
    if (phase !== 'gone') return [];
    if (pod) return [inRun.pvLost({ volume, uid: pod.uid })];
    return claim === 'gone' || claim === 'absent' ? [] : [inRun.claimWithoutPv({ volume })];
  });
}

/** What an operator would want to hear of a run, though nothing is left waiting for it. */
export function looseEnds(run: RunRecord): Statement[] {
  const lives = [...run.history.pods.values()];
  return [
    ...lives.flatMap((life) => [...lostPod(life, run.history), ...unattendedPod(life, run)]),
    ...usersWithoutPv(run.history),
  ];
}

/** True if the run ends with a pod that cannot get the volume or be rid of it. Its finding may name another volume. */
export function isLeftWaiting(volume: string, { history, trace }: RunRecord): boolean {
  const last = history.frames.get(volume)?.at(-1);
  if (!last || trace.ending !== 'settled') return false;
  return last.pods.some(
    ({ uid, node, phase }) => phase !== 'active' || !nodeIn(last, node)?.mount?.pods.includes(uid),
  );
}
