import { asOf, indexOf, isHeard, type Change } from '../../judge/history/history.ts';
import { isBeingDeleted } from '../../model/api-server/pod-update.ts';
import type { ViewOf } from '../../model/components.ts';
import { OVER_LIMIT_STATUS } from '../../model/kubelet/messages.ts';
import { GAP, type LogMessage } from '../../model/log/message.ts';
import { SHUTDOWN_STATUS } from '../../model/outages/messages.ts';
import { noteOf } from '../../model/trace.ts';
import { allPods } from '../../scenario/inventory.ts';
import { profileOf } from '../../versions/profiles.ts';
import { isAmong } from '../../versions/releases.ts';
import { idsOf, NAMESPACE } from '../identities.ts';
import { wasRejected } from '../logs/disruptions/stopping-lines.ts';
import { logsOf } from '../logs/run-logs.ts';
import { ownerOf } from '../owners.ts';
import {
  heldSince,
  soFar,
  timestamp,
  timestampOf,
  unlessEmpty,
  type ApiObject,
  type Moment,
} from './object.ts';

export interface ContainerStatus {
  readonly name: string;
  readonly ready: boolean;
  /** A gap where the model does not count the restarts. */
  readonly restartCount: number | string;
  readonly state: {
    readonly running?: { readonly startedAt: string };
    readonly waiting?: { readonly reason: string };
    readonly terminated?: { readonly exitCode?: number; readonly reason: string };
  };
}

interface Condition {
  readonly type: string;
  readonly status: 'True' | 'False';
  readonly reason?: string;
  readonly message?: string;
}

export interface Pod extends ApiObject {
  readonly spec: {
    readonly nodeName?: string;
    readonly containers: readonly { readonly name: string }[];
    readonly securityContext?: { readonly fsGroup: string };
    readonly terminationGracePeriodSeconds?: number;
    readonly volumes?: readonly {
      readonly name: string;
      readonly persistentVolumeClaim: { readonly claimName: string };
    }[];
  };
  readonly status: {
    readonly phase: 'Pending' | 'Running' | 'Succeeded' | 'Failed';
    readonly reason?: string;
    readonly message?: string;
    readonly conditions?: readonly Condition[];
    readonly containerStatuses?: readonly ContainerStatus[];
  };
}

type Life = readonly Change<'pod'>[];

const CONTAINER = 'app';
const KILLED_EXIT_CODE = 137;

export function condition(type: string, holds: boolean): Condition {
  return { type, status: holds ? 'True' : 'False' };
}

/** `MarkPodsNotReady` changes a pod's Ready condition, and leaves what its kubelet said of its containers. */
export function isNodeReady(node: string, moment: Moment): boolean {
  const changes = soFar(moment.run.history.nodes.get(node), moment);
  return changes.findLast(({ view }) => view.object)?.view.object?.ready ?? false;
}

export function isReady({ running, node }: ViewOf<'pod'>, moment: Moment): boolean {
  return running && isNodeReady(node ?? '', moment);
}

function failureOf({ uid, failure }: ViewOf<'pod'>, { run }: Moment) {
  if (failure === null) return {};
  const { reason, message } =
    failure === 'attach-limit'
      ? OVER_LIMIT_STATUS
      : SHUTDOWN_STATUS[wasRejected(uid, run) ? 'rejected' : 'stopped'];
  const { versions } = profileOf(run.scenario);
  const said = ({ wordings }: LogMessage) =>
    String(wordings.findLast(([releases]) => isAmong(versions, releases))?.[1] ?? GAP);
  return { reason: said(reason), message: said(message) };
}

/** Containers that are not killed are taken to exit with 0. */
function stateOf(life: Life, pod: ViewOf<'pod'>, moment: Moment): ContainerStatus['state'] {
  if (pod.running)
    return {
      running: {
        startedAt: timestampOf(
          moment,
          heldSince(life, ({ view }) => view.running),
        ),
      },
    };
  if (!pod.hasRun) return { waiting: { reason: 'ContainerCreating' } };
  // What a container says after a reboot depends on the runtime.
  if (pod.phase === 'active') return { terminated: { reason: GAP } };
  const wasKilled = moment.run.trace.events.some(
    (event) => event.index <= moment.index && noteOf(event, 'containers-killed')?.uid === pod.uid,
  );
  return {
    terminated: wasKilled
      ? { exitCode: KILLED_EXIT_CODE, reason: 'Error' }
      : { exitCode: 0, reason: 'Completed' },
  };
}

function unscheduledStatus({ uid }: ViewOf<'pod'>, { run, index }: Moment): Pod['status'] {
  const refusal = logsOf(run).postings.findLast(
    ({ eventIndex, object, reason }) =>
      eventIndex <= index && object.key === uid && reason === 'FailedScheduling',
  );
  return {
    phase: 'Pending',
    conditions: refusal && [
      { ...condition('PodScheduled', false), reason: 'Unschedulable', message: refusal.message },
    ],
  };
}

/** A pod has no more status than the scheduler gave it until a kubelet has seen it. */
function wasSeen(life: Life, node: string, moment: Moment): boolean {
  const { history } = moment.run;
  const bound = life.find(({ view }) => view.node !== null);
  const changes = [...soFar(history.hosts.get(node), moment), ...soFar(history.networks.get(node), moment)];
  const from = bound ? indexOf(bound) : moment.index;
  return [from, ...changes.map(indexOf)].some((index) => index >= from && isHeard(node, history, index));
}

function statusOf(life: Life, pod: ViewOf<'pod'>, moment: Moment): Pod['status'] {
  if (pod.node === null) return unscheduledStatus(pod, moment);
  const scheduled = condition('PodScheduled', true);
  // The scheduler never sees a pod that names its node.
  const isPinned =
    pod.line === pod.uid && allPods(moment.run.scenario).some(({ name, node }) => name === pod.pod && node);
  if (!wasSeen(life, pod.node, moment))
    return { phase: 'Pending', conditions: isPinned ? undefined : [scheduled] };
  const state = stateOf(life, pod, moment);
  const starts = life.filter(({ view }, place) => view.running && !life[place - 1]?.view.running).length;
  const ending = pod.failure === null && state.terminated?.exitCode === 0 ? 'Succeeded' : 'Failed';
  return {
    phase: pod.finished ? ending : pod.hasRun ? 'Running' : 'Pending',
    ...failureOf(pod, moment),
    conditions: [
      condition('Ready', isReady(pod, moment)),
      condition('ContainersReady', pod.running),
      scheduled,
    ],
    containerStatuses: [
      { name: CONTAINER, ready: pod.running, restartCount: Math.max(0, starts - 1), state },
    ],
  };
}

/** The model knows of an fsGroup only where a fault makes its change of ownership slow. */
function hasFsGroup({ volumes }: ViewOf<'pod'>, { run }: Moment): boolean {
  return run.scenario.faults.some(
    (fault) =>
      fault.kind === 'slow-mount' &&
      fault.step !== 'stage' &&
      volumes.some((volume) => (fault.volume ?? volume) === volume),
  );
}

function podObject(life: Life, pod: ViewOf<'pod'>, moment: Moment): Pod {
  const owner = ownerOf(pod.uid, moment.run);
  const deleted = life.find(({ view }) => isBeingDeleted(view));
  const graceSeconds = Math.ceil(pod.gracePeriodMs / 1000);
  return {
    metadata: {
      name: pod.pod,
      namespace: NAMESPACE,
      uid: idsOf(moment.run).podUid(pod.uid),
      creationTimestamp: timestampOf(moment, life[0]),
      deletionTimestamp: deleted && timestamp(moment, deleted.atMs + pod.gracePeriodMs),
      deletionGracePeriodSeconds: deleted && graceSeconds,
      labels: { app: pod.workload ?? pod.pod },
      ownerReferences: owner ? [{ controller: true, ...owner }] : undefined,
    },
    spec: {
      nodeName: pod.node ?? undefined,
      containers: [{ name: CONTAINER }],
      securityContext: hasFsGroup(pod, moment) ? { fsGroup: GAP } : undefined,
      terminationGracePeriodSeconds: graceSeconds,
      volumes: unlessEmpty(pod.volumes.map((name) => ({ name, persistentVolumeClaim: { claimName: name } }))),
    },
    status: statusOf(life, pod, moment),
  };
}

/** Every pod that has been made so far, as it is now. */
export function podViews({ run, index }: Moment): ViewOf<'pod'>[] {
  return [...run.history.pods.values()].flatMap((life) => asOf(life, index)?.view ?? []);
}

/** The scenario's pods. */
export function userPods(moment: Moment): Pod[] {
  return podViews(moment)
    .filter(({ phase }) => phase !== 'gone')
    .map((pod) => podObject(soFar(moment.run.history.pods.get(pod.uid), moment), pod, moment));
}
