import { podName } from '../../model/api-server/pod-identity.ts';
import type { PodFailure } from '../../model/api-server/pod-update.ts';
import type { KubeletError } from '../../model/kubelet/mount-operation.ts';
import { reasonFor, type ProviderError } from '../../model/providers/errors.ts';
import type { Attachment } from '../../model/providers/records.ts';
import { SCHEDULER_CLAIMS } from '../../model/scheduler/refusal.ts';
import { claimsOf } from '../../model/statement.ts';
import type { Hold } from '../../model/workloads/plans.ts';
import { inWords } from '../../scenario/text.ts';

interface InCloud {
  /** The name of the cloud, or of its service. */
  readonly cloud: string;
}

export type OfNode = { readonly node: string };
export type OfVolume = { readonly volume: string };
export type OfPair = OfNode & OfVolume;
export type OfPod = { readonly uid: string };

interface Failing {
  readonly error: ProviderError;
  /** False if the tries fail in different ways, and `error` is only the latest. */
  readonly alike: boolean;
}

const STAGING_ERRORS: Partial<Record<KubeletError, (subject: OfPair) => string>> = {
  'plugin-down': ({ node }) => `the CSI node plugin on ${node} is down`,
  'va-missing': ({ volume }) => `the kubelet finds no VolumeAttachment of ${volume}`,
  'va-not-attached': ({ volume }) =>
    `the kubelet finds the VolumeAttachment of ${volume} not attached, or being deleted`,
  'deadline-exceeded': ({ volume }) => `the kubelet’s call to stage ${volume} has run out of time`,
  'call-in-flight': ({ volume }) => `the node plugin has refused to stage ${volume} beside an earlier call`,
  'wrong-serial': ({ volume }) => `the link for ${volume} leads to another disk`,
};

const HOLDS: Readonly<Record<Hold['reason'], (pod: string) => string>> = {
  ordinal: (pod) => `its StatefulSet goes no further until ${pod} is running and ready`,
  'new-pod-unready': (pod) => `the rolling update keeps the old pod until ${pod} is ready`,
  'old-pod-remains': (pod) => `its Deployment makes no new pod until ${pod} is gone`,
};

const UNMOUNT_ERRORS: Partial<Record<KubeletError, string>> = {
  'plugin-down': ' with the CSI node plugin down',
  'still-referenced': ', because its device has another mount',
  'device-open': ', because its device was still open',
  'call-in-flight': ', because the node plugin was still staging it',
};

function why({ error, alike }: Failing): string {
  return `${alike ? '' : 'the last time '}because ${reasonFor(error)}`;
}

function pods(uids: readonly string[], one: string, many: string): string {
  return `${inWords(uids.map(podName))} ${uids.length > 1 ? many : one}`;
}

/** What holds at one place in a run. Those that say "never" or "every" also speak of all that follows. */
export const that = claimsOf({
  controllerDown: () => 'the controller is down',
  kubeletDown: ({ node, justNamed }: OfNode & { justNamed?: true }) =>
    justNamed ? 'whose kubelet is down' : `the kubelet on ${node} is down`,
  cutOff: ({ node, justNamed }: OfNode & { justNamed?: true }) =>
    justNamed ? 'which is cut off' : `${node} is cut off from the API server`,
  sidecarDown: ({ sidecar }: { sidecar: 'attacher' | 'provisioner' }) => `the ${sidecar} is down`,
  instanceOff: ({ node }: OfNode) => `the instance ${node} is off`,
  nodeDeleted: ({ node }: OfNode) => `the Node ${node} is deleted`,
  evictionsStopped: ({ everywhere }: OfNode & { everywhere: boolean }) =>
    `${everywhere ? 'no node is Ready' : 'most of its zone is NotReady'}, so nothing is evicted`,

  neverStart: ({ uids }: { uids: readonly string[] }) => pods(uids, 'never starts', 'never start'),
  neverRunAgain: ({ uids }: { uids: readonly string[] }) =>
    pods(uids, 'is down for good', 'are down for good'),
  stayTerminating: ({ uids }: { uids: readonly string[] }) =>
    pods(uids, 'stays Terminating', 'stay Terminating'),
  notRunning: ({ uids }: { uids: readonly string[] }) => pods(uids, 'is not running', 'are not running'),
  terminating: ({ uids }: { uids: readonly string[] }) => pods(uids, 'is Terminating', 'are Terminating'),
  ...SCHEDULER_CLAIMS,
  podHolds: ({ uid, volume, node, terminating }: OfPod & OfPair & { terminating: boolean }) =>
    `${podName(uid)}${terminating ? ', which stays Terminating,' : ''} still holds volume ${volume} on ${node}`,
  ownerHolds: ({ reason, uid }: Hold & { workload: string }) => HOLDS[reason](podName(uid)),
  podFailed: ({ failure }: OfPod & { failure: PodFailure }) =>
    `its kubelet has failed it, ${failure === 'shutdown' ? 'for a shutdown of the node' : 'for lack of an attachment slot'}`,
  podSkipped: ({ volume, node }: OfPair) =>
    `the controller passes over the pods on ${node} that use the migrated volume ${volume}, because that node had no driver`,
  provisioningFailed: ({ error }: OfVolume & { error: ProviderError }) =>
    `the last try to provision it failed, because ${reasonFor(error)}`,
  noConsumer: ({ volume }: OfVolume) => `the claim ${volume} waits for the scheduler to pick a node`,
  noPv: ({ volume }: OfVolume) => `no PV was made for ${volume}`,
  pvGone: ({ volume }: OfVolume) => `the PV of ${volume} went first`,

  attached: ({ volume, node }: OfPair) => `volume ${volume} is still attached to ${node}`,
  notAttached: ({ volume, node, cloud }: OfPair & InCloud) =>
    `in ${cloud} ${volume} is not attached to ${node}`,
  inState: ({ volume, state, cloud }: OfPair & InCloud & Pick<Attachment, 'state'>) =>
    `in ${cloud} ${volume} is ${state}`,
  detachHangs: ({ volume, node }: OfPair) =>
    `the detach of ${volume} hangs, because ${node} never lets go of it`,
  attachHangs: ({ volume }: OfPair) => `${volume} hangs in the state attaching`,
  hangsOverLimit: ({ volume, node }: OfPair) =>
    `EC2 has accepted an attach of ${volume} for which ${node} had no slot, and does not finish it`,
  neverDetached: ({ volume, node }: OfPair) => `volume ${volume} is never detached from ${node}`,
  attachNeverFinishes: ({ volume, node }: OfPair) => `no attach of ${volume} to ${node} ever succeeds`,
  detachesFail: (subject: OfPair & Failing) =>
    `every detach of ${subject.volume} from ${subject.node} fails, ${why(subject)}`,
  attachesFail: (subject: OfPair & Failing) => `every attach of ${subject.volume} fails, ${why(subject)}`,
  neverDeleted: ({ volume, named }: OfVolume & { named: boolean }) =>
    `the disk${named ? ` of ${volume}` : ''} is never deleted`,
  deleteRefused: ({ error, cloud }: OfVolume & InCloud & { error: ProviderError }) =>
    `${cloud} refused the last try to delete it, because ${reasonFor(error)}`,
  vaStays: ({ volume }: OfPair) => `the VolumeAttachment of ${volume} never goes away`,

  noRecord: (_: OfPair) => 'the controller has no record of that',
  believesAttached: ({ volume, node }: OfPair) =>
    `the controller believes that ${volume} is attached to ${node}`,
  awaitsUnmount: ({ volume, node }: OfPair) =>
    `the controller has not seen that ${node} no longer uses ${volume}`,
  unlisted: ({ volume, node }: OfPair) => `the status of ${node} does not list ${volume}`,
  listed: ({ volume }: OfPair) => `node status lists ${volume}`,
  vaGone: (_: OfPair) => 'its VolumeAttachment is gone',
  vaSaysAttached: ({ volume }: OfPair) => `the VolumeAttachment says that ${volume} is attached`,

  staging: ({ volume }: OfPair) => `the kubelet is staging ${volume}`,
  stagingFailed: (subject: OfPair & { error: KubeletError }) =>
    STAGING_ERRORS[subject.error]?.(subject) ?? `the kubelet does not find the device of ${subject.volume}`,
  deviceMissing: ({ volume }: OfPair) => `the device of ${volume} has not appeared in the guest`,
  unmountFailed: ({ volume, error }: OfPair & { error: KubeletError }) =>
    `the last unmount of ${volume} failed${UNMOUNT_ERRORS[error] ?? ''}`,
  pathBlank: (_: OfPair) => 'the kubelet has blanked its device path and never reads it again',
  waitsForPath: ({ path }: OfPair & { path: string }) => `the kubelet waits for ${path}`,
  attachedAt: ({ device }: OfPair & { device: string }) => `the volume is at ${device}`,
  absentFrom: ({ node }: OfPair) => `the volume is not attached to ${node}`,
});
