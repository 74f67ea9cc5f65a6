import { rollup } from 'd3-array';
import { leftOutMs } from '../../engine/trace.ts';
import type { KubeletError } from '../../model/kubelet/mount-operation.ts';
import { codeOf, isUnanswered, isCloudError, reasonFor } from '../../model/providers/errors.ts';
import { isInCloud } from '../../model/providers/vocabulary.ts';
import { noteOf, type TraceEvent } from '../../model/trace.ts';
import { nameOn } from '../../versions/clouds.ts';
import { perOutcome, type RunRecord } from '../history/run-record.ts';
import type { Finding } from '../types.ts';

const SHORTEST_STORM_MS = 120_000;
/** Two refusals are a retry; "again and again" takes a third. */
const FEWEST_REFUSALS = 3;
/** Longer than any backoff plus the SDK's own tries, so that refusals this far apart are separate episodes. */
const LONGEST_LULL_MS = 40 * 60_000;

const STAGE_REFUSALS: Partial<Record<KubeletError, string>> = { 'plugin-down': 'the node plugin goes down' };

/** The outcome of one try of a call. `refusal` completes the sentence "… is refused", and is null for a success. */
interface Try {
  readonly call: string;
  readonly node: string | null;
  readonly refusal: string | null;
  readonly isUnanswered?: boolean;
}

interface Streak {
  readonly first: TraceEvent;
  /** That of the first try. The node of the last would depend on where the run stops. */
  readonly node: string | null;
  last: TraceEvent;
  latest: Try;
  refusals: number;
  /** Not all of its tries fail in the same way. */
  isMixed?: boolean;
  endless?: boolean;
}

/** A CSI call that only passes on EC2's refusal, or that runs out of time, is not refused itself. */
function tryIn(event: TraceEvent): Try | undefined {
  const { actor, call } = event.route.about;
  if (isInCloud(actor) && call) {
    const served = noteOf(event, 'cloud-served');
    const error = served?.answer.error;
    return (
      served && {
        call,
        node: served.request.nodes[0] ?? null,
        refusal: error ? `with ${codeOf(error)}` : null,
        isUnanswered: Boolean(error && isUnanswered(error)),
      }
    );
  }
  if (actor === 'driver') {
    const finished = noteOf(event, 'driver-finished');
    if (!finished || (finished.error && isCloudError(finished.error))) return undefined;
    const name = finished.rpc === 'publish' ? 'ControllerPublishVolume' : 'ControllerUnpublishVolume';
    return {
      call: name,
      node: finished.node,
      refusal: finished.error && `because ${reasonFor(finished.error)}`,
    };
  }
  const staged =
    actor === 'kubelet' && event.route.about.kind === 'mount' ? noteOf(event, 'kubelet-finished') : undefined;
  return (
    staged && {
      call: 'NodeStageVolume',
      node: staged.node,
      refusal:
        staged.error && `because ${STAGE_REFUSALS[staged.error] ?? 'it does not find the right device'}`,
    }
  );
}

/** With the key of its streak. */
const keyedTryIn = perOutcome((event): (Try & { readonly key: string }) | null => {
  const tried = tryIn(event);
  if (!tried) return null;
  const { actor, volume, node, detail } = event.route.about;
  const purpose = isInCloud(actor) && detail?.replace(/-retry$/, '');
  // An attach to one node says nothing of an attach to another. A Describe may name several.
  const target = tried.call.startsWith('Describe') ? node : tried.node;
  return { ...tried, key: JSON.stringify([tried.call, volume, target, purpose]) };
});

function isStorm({ first, last, refusals, endless }: Streak): boolean {
  return endless === true || (last.atMs - first.atMs > SHORTEST_STORM_MS && refusals >= FEWEST_REFUSALS);
}

/** How its tries fail: in a word, and as the predicate of a sentence. */
function failureOf({ latest: { refusal, isUnanswered: isSilent }, isMixed, endless }: Streak, times: string) {
  if (isMixed && !endless)
    return ['fails', `fails ${times}, the last time ${isSilent ? 'with no answer' : refusal}`];
  return isSilent
    ? ['unanswered', `gets no answer, ${times}`]
    : ['refused', `is refused ${times}, ${refusal}`];
}

function stormOf(streak: Streak, namesNode: boolean, { trace, config: { cloud } }: RunRecord): Finding {
  const { first, node, last, latest, refusals, endless } = streak;
  const { volume = null } = first.route.about;
  const isUncounted = endless || leftOutMs(trace, first.atMs, last.atMs) > 0;
  const times = isUncounted ? 'again and again' : `${refusals} times in a row`;
  const call = nameOn(cloud, latest.call);
  const subject = `${call}${volume === null ? '' : ` for ${volume}`}${namesNode && node !== null ? ` on ${node}` : ''}`;
  const [word, predicate] = failureOf(streak, times);
  return {
    kind: 'retry-storm',
    volume,
    pod: null,
    node,
    call: latest.call,
    fromMs: first.atMs,
    untilMs: endless ? null : last.atMs,
    eventId: first.id,
    label: `${call} ${word} again and again`,
    sentence: `${subject} ${predicate}.`,
  };
}

/** A storm is one call, for one purpose and subject, refused with no success in between. */
export function retryStorms(run: RunRecord): Finding[] {
  const { trace, config } = run;
  const lullMs = ({ last }: Streak, { atMs }: TraceEvent) =>
    atMs - last.atMs - leftOutMs(trace, last.atMs, atMs);
  const ended: Streak[] = [];
  const streaks = new Map<string, Streak>();
  /** The calls that still succeed now and then in the run's last loop. */
  const intermittent = new Set<string>();
  for (const event of trace.events) {
    const latest = isInCloud(event.route.about.actor) || config.csi ? keyedTryIn(event) : null;
    if (!latest || (latest.refusal === null && streaks.size === 0)) continue;
    const { key } = latest;
    let streak = streaks.get(key);
    if (streak && (latest.refusal === null || lullMs(streak, event) > LONGEST_LULL_MS)) {
      ended.push(streak);
      if (event.index > trace.lastNovelIndex) intermittent.add(key);
      streaks.delete(key);
      streak = undefined;
    }
    if (latest.refusal === null) continue;
    if (streak && streak.latest.refusal !== latest.refusal) streak.isMixed = true;
    if (streak) Object.assign(streak, { last: event, latest, refusals: streak.refusals + 1 });
    else streaks.set(key, { first: event, node: latest.node, last: event, latest, refusals: 1 });
  }
  for (const [key, streak] of streaks) {
    const loops =
      trace.ending === 'settled' && streak.last.index > trace.lastNovelIndex && streak.refusals > 1;
    const endless = loops && trace.looping.size > 0 && !intermittent.has(key);
    ended.push({ ...streak, endless });
  }
  const storms = ended.filter(isStorm);
  const callOf = ({ first, latest }: Streak) => `${latest.call} ${first.route.about.volume}`;
  // One call for one volume can be refused for two nodes, and the two must not read alike.
  const nodesByCall = rollup(storms, (alike) => new Set(alike.map(({ node }) => node)).size, callOf);
  return storms.map((storm) => stormOf(storm, nodesByCall.get(callOf(storm)) !== 1, run));
}
