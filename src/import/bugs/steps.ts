import type { EventKind } from '../../model/log/meanings.ts';
import { otherDeviceName } from '../causes/devices.ts';
import type { Evidence } from '../causes/evidence.ts';
import { endsTopic, LONG_MS, precedes } from '../causes/streaks.ts';
import { areDifferentNodes } from '../comparable.ts';
import type { Fact, ObservedEvent } from '../observations.ts';

// The steps by which the library's entries say how their bugs show in logs.

type Lines = readonly (ObservedEvent | Fact)[] | undefined;
type Test = (event: ObservedEvent) => boolean;
/** `refused` has, for each volume whose attach EC2 goes on refusing, one such line. */
type Finder = (evidence: Evidence, refused: readonly ObservedEvent[]) => Lines;

/** A failure that is taken for a success is followed by that success at once. */
const AT_ONCE_MS = 2000;
/** EC2's answers can be out of date for a while, but hardly for this long. */
const SETTLED_MS = 60_000;
const MANY_VOLUMES = 4;

const is =
  (...kinds: EventKind[]): Test =>
  ({ kind }) =>
    kinds.includes(kind);
const failsWith =
  (kind: EventKind, ...errors: ObservedEvent['error'][]): Test =>
  (event) =>
    event.kind === kind && errors.includes(event.error);
const isHeld: Test = ({ error }) => error === 'VolumeInUse' || error === 'dangling';
const isRefusal: Test = (event) => event.kind === 'attach-failed' && isHeld(event);
const isDetach = is('detach-started', 'force-detach');
const isSilence = is(
  'node-not-ready',
  'node-deleted',
  'kubelet-stopped',
  'instance-stopped',
  'instance-terminated',
);

const only = (line: ObservedEvent | Fact | undefined): Lines => line && [line];
const any =
  (test: Test): Finder =>
  ({ events }) =>
    only(events.find(test));

interface Between {
  readonly withinMs?: number;
  readonly afterMs?: number;
  /** An event in between that parts the two. */
  readonly without?: Test;
  readonly nodes?: 'same' | 'different';
}

/** Two events in that order. Only timestamps are trusted for it. */
function inOrder(
  first: Test,
  then: Test,
  { withinMs = Infinity, afterMs = 0, without, nodes }: Between = {},
): Finder {
  return ({ events }) => {
    let earlier: ObservedEvent | undefined;
    for (const event of events.filter(({ timing }) => timing === 'exact')) {
      const gapMs = event.atMs - (earlier?.atMs ?? NaN);
      const isApart = areDifferentNodes(event.node, earlier?.node ?? null);
      if (
        earlier &&
        then(event) &&
        gapMs <= withinMs &&
        gapMs >= afterMs &&
        (!nodes || isApart === (nodes === 'different'))
      )
        return [earlier, event];
      if (without?.(event)) earlier = undefined;
      if (first(event)) earlier = event;
    }
    return undefined;
  };
}

export function openRefusal(evidence: Evidence): ObservedEvent | undefined {
  return evidence
    .open('attach')
    .flatMap(({ events }) => events)
    .findLast(failsWith('attach-failed', 'VolumeInUse'));
}

function refusedForMinutes(evidence: Evidence): Lines {
  const refusal = openRefusal(evidence);
  const long = [...evidence.open('attach'), ...evidence.open('mount')].find(
    ({ lastedMs, last }) => Math.max(lastedMs, last.backoffMs ?? 0) >= LONG_MS,
  );
  return refusal && long && [...new Set([refusal, long.last])];
}

function holderKnown(evidence: Evidence): Lines {
  const wanted = openRefusal(evidence)?.node ?? null;
  const holdings = [
    ...evidence.events.filter(is('believed-attached', 'detach-blocked')),
    ...evidence.facts('mount'),
    ...evidence.facts('volumes-in-use'),
  ];
  return only(
    holdings.find(({ node }) => areDifferentNodes(node, wanted)) ??
      evidence.events.find(is('multi-attach-blocked')),
  );
}

/** That no detach is logged shows something only if the controller's log goes on. */
function noDetachAfterUnmount({ events }: Evidence): Lines {
  const unmount = events.findLast(is('device-unmounted'));
  const later = events.filter((event) => unmount?.timing === 'exact' && precedes(unmount, event));
  const isResumed: Test = ({ kind, node }) =>
    kind.includes('detach') || (node === unmount?.node && /^(?:verify-|mount-succeeded)/.test(kind));
  const witness = later.find(
    ({ kind, component, atMs }) =>
      component === 'controller' && (kind === 'controller-started' || atMs - (unmount?.atMs ?? 0) >= LONG_MS),
  );
  return unmount && witness && !later.some(isResumed) ? [unmount, witness] : undefined;
}

/** A Deployment's pod is called after it, the hash of its template and five letters of its own. */
function heldByPreviousRevision(evidence: Evidence): Lines {
  const revisionOf = (pod: string | null) =>
    /^(.+)-([a-z0-9]{6,10})-[a-z0-9]{5}$/.exec(pod ?? '')?.slice(1) ?? [];
  const areRevisions = (a: string | null, b: string | null) => {
    const [[name, hash], [otherName, otherHash]] = [revisionOf(a), revisionOf(b)];
    return name !== undefined && name === otherName && hash !== otherHash;
  };
  const guard = evidence.open('guard').find(({ last }) => areRevisions(last.pod, last.otherPod));
  const { waitingPod } = evidence;
  const old = evidence
    .facts('pod')
    .find(
      ({ pod, node }) =>
        areRevisions(pod, waitingPod?.pod ?? null) && areDifferentNodes(node, waitingPod?.node ?? null),
    );
  return only(guard?.last) ?? (old && waitingPod && [old, waitingPod]);
}

function oldPodStopping(evidence: Evidence): Lines {
  const holders = new Set(evidence.open('guard').map(({ last }) => last.otherPod));
  return only(
    evidence.facts('pod').find(({ phase }) => phase === 'Terminating') ??
      evidence.events.find(
        (event) => event.pod !== null && holders.has(event.pod) && is('pod-deleted', 'pod-evicted')(event),
      ),
  );
}

/** Cinder lists an attachment only once it is complete. A later success has found it, and so ends the trouble. */
function unlistedAttach({ events }: Evidence): Lines {
  const failure = events.findLast(failsWith('attach-failed', 'not-listed'));
  const isFound = events.some((event) => failure && endsTopic('attach', event) && !precedes(event, failure));
  return isFound ? undefined : only(failure);
}

function failedWith(kind: EventKind, ...errors: ObservedEvent['error'][]): Finder {
  return (evidence) =>
    any(failsWith(kind, ...errors))(evidence, []) ??
    only(evidence.facts('volume-attachment').find((fact) => fact.deleting && errors.includes(fact.error)));
}

/** For each step, a clause that tells of it, and how to find its lines. */
export const STEPS: Readonly<Record<string, readonly [clause: string, Finder]>> = {
  'refused-on-own-node': [
    'an attach is refused because EC2 has the volume on that very node',
    any((event) => isRefusal(event) && event.node !== null && event.node === event.otherNode),
  ],
  'refused-in-use': [
    'EC2 refuses an attach with VolumeInUse, and none succeeds',
    (evidence) => only(openRefusal(evidence)),
  ],
  'refused-for-minutes': [
    'EC2 refuses the attach with VolumeInUse, and the wait has lasted minutes',
    refusedForMinutes,
  ],
  'many-refused': [
    'EC2 refuses the attaches of many volumes with VolumeInUse',
    (_, refused) => (refused.length >= MANY_VOLUMES ? refused.slice(0, MANY_VOLUMES) : undefined),
  ],
  'refused-during-failed-detach': [
    'an attach to another node is refused after a detach has timed out, and before it is done',
    inOrder(failsWith('detach-failed', 'timeout', 'va-timeout', 'deadline-exceeded'), isRefusal, {
      without: is('detach-succeeded'),
    }),
  ],
  'refused-after-detach': [
    'EC2 still has the volume attached, over a minute after the detach was reported done',
    inOrder(is('detach-succeeded'), isHeld, { afterMs: SETTLED_MS, without: is('attach-succeeded') }),
  ],
  'attach-throttled': [
    'EC2 throttles an attach',
    any(
      (event) =>
        failsWith('attach-failed', 'RequestLimitExceeded')(event) ||
        (event.kind === 'throttled' && event.call === 'AttachVolume'),
    ),
  ],
  'attach-never-begins': [
    'the driver waits for an attach that EC2 has not begun',
    any(failsWith('attach-failed', 'still-detached')),
  ],
  'attach-not-listed': [
    'an attach fails because Cinder lists no attachment yet, and none succeeds',
    unlistedAttach,
  ],
  'retry-refused': [
    'Nova refuses another try, since the volume is no longer available',
    any(failsWith('attach-failed', 'wrong-status')),
  ],
  'holder-known': ['Kubernetes has the volume on another node', holderKnown],
  'held-by-previous-revision': [
    'the pod that has the volume is of another revision of the same Deployment',
    heldByPreviousRevision,
  ],
  'old-pod-running': [
    'a snapshot shows the old pod Running',
    (evidence) => only(evidence.facts('pod').find(({ phase }) => phase === 'Running')),
  ],
  'old-pod-stopping': ['the old pod has been told to stop', oldPodStopping],
  panic: [
    'the controller recovers from a panic',
    any((event) => event.kind === 'panic' && event.volume !== null),
  ],
  'controller-restart': ['the controller restarts', any(is('controller-started'))],
  'pod-skipped': ['the controller passes over the pod of a migrated volume', any(is('pod-skipped'))],
  'sync-drops-volume': [
    'the periodic sync does not find the volume on its node',
    any(is('sync-found-missing')),
  ],

  'path-read-before-attach': [
    'the kubelet takes a device path from node status before the attach has succeeded',
    inOrder(is('attach-started', 'attach-failed'), is('verify-attached-succeeded'), {
      without: is('attach-succeeded'),
      nodes: 'same',
    }),
  ],
  'path-read-after-failed-detach': [
    'the kubelet finds the volume in node status after a detach has failed',
    inOrder(is('detach-failed'), is('verify-attached-succeeded'), {
      without: is('attach-succeeded'),
      nodes: 'same',
    }),
  ],
  'mounted-during-detach': [
    'a pod gets its mount while the volume is being detached',
    inOrder(isDetach, is('mount-succeeded'), {
      without: is('detach-succeeded', 'detach-failed'),
      nodes: 'same',
    }),
  ],
  'other-device-name': ['the node uses one device name, and the attach another', otherDeviceName],
  'device-not-found': [
    'the kubelet does not find the device',
    any(failsWith('mount-failed', 'device-not-found')),
  ],
  'empty-device-path': [
    'the kubelet has an empty device path',
    any(failsWith('mount-failed', 'empty-device-path')),
  ],
  'attachment-missing': [
    'the kubelet finds no VolumeAttachment',
    any(failsWith('mount-failed', 'va-missing')),
  ],
  'long-ownership-change': [
    'the kubelet changes the owner of the files for minutes',
    ({ streaks }) =>
      only(
        streaks
          .filter(({ lastedMs }) => lastedMs >= LONG_MS)
          .flatMap(({ events }) => events)
          .find(is('ownership-slow')),
      ),
  ],

  'unmount-fails': ['an unmount fails', any(is('unmount-failed'))],
  'unmount-after-forced-detach': [
    'the kubelet unmounts only after the detach was forced',
    inOrder(is('force-detach'), is('unmount-succeeded'), { without: is('detach-succeeded'), nodes: 'same' }),
  ],
  'no-detach-after-unmount': ['the volume is unmounted, and no detach follows', noDetachAfterUnmount],
  'detach-tried': [
    'a detach is tried',
    any(is('detach-started', 'force-detach', 'detach-failed', 'detach-succeeded')),
  ],
  'detach-without-unstage': [
    'a detach starts after a pod’s mount is removed, with no unmount of the device',
    inOrder(is('unmount-succeeded'), is('detach-started'), {
      without: is('device-unmounted', 'detach-succeeded'),
      nodes: 'same',
    }),
  ],
  'forced-detach': [
    'the controller stops waiting for the unmount',
    ({ streaks }) =>
      only(streaks.map(({ first }) => first).find(failsWith('force-detach', 'unmount-wait-expired'))),
  ],
  busy: [
    'EC2 shows the attachment as busy',
    (evidence) =>
      only([...evidence.events, ...evidence.facts('ec2-attachment')].find(({ state }) => state === 'busy')),
  ],
  'nothing-to-detach': ['a detach finds nothing to do', any(is('already-detached'))],
  'done-after-throttle': [
    'a detach is reported done straight after a call for it was throttled',
    inOrder(
      (event) => event.kind !== 'throttled' && event.error === 'RequestLimitExceeded',
      is('detach-succeeded'),
      { withinMs: AT_ONCE_MS, without: is('attachment-polled', 'detach-started') },
    ),
  ],
  'detach-of-deleted-disk': [
    'a detach fails because the disk is gone',
    failedWith('detach-failed', 'InvalidVolume.NotFound', 'no-such-volume'),
  ],
  'detach-without-pv': ['a detach fails because the PV is gone', failedWith('detach-failed', 'pv-deleted')],

  'delete-refused': [
    'EC2 refuses to delete the disk, since it is attached',
    any(failsWith('delete-failed', 'VolumeInUse', 'dangling', 'wrong-status')),
  ],
  'refused-on-release': [
    'the delete is refused as soon as the claim is released',
    inOrder(is('claim-released'), is('delete-failed'), { withinMs: SETTLED_MS }),
  ],
  'pv-failed': [
    'the PV is in phase Failed',
    (evidence) =>
      only(
        evidence.events.find(({ state }) => state === 'Failed') ??
          evidence.facts('pv').find(({ phase }) => phase === 'Failed'),
      ),
  ],
  'token-refused': [
    'EC2 refuses a create for its client token',
    any(failsWith('provision-failed', 'IdempotentParameterMismatch')),
  ],

  'node-silent': [
    'a node of the volume goes silent',
    (evidence) =>
      only(
        evidence
          .open('silence')
          .map(({ first }) => first)
          .find(({ pod, inferred }) => pod !== null || !inferred.includes('node')) ??
          evidence.facts('node').find(({ ready }) => !ready),
      ),
  ],
  'node-lost-after-delete': [
    'the node goes within two minutes of its pod’s deletion',
    inOrder((event) => is('pod-deleted', 'pod-evicted')(event) && event.state === null, isSilence, {
      withinMs: LONG_MS,
      nodes: 'same',
    }),
  ],
  'kubelet-restart': ['the kubelet restarts', any(is('kubelet-started'))],
  drain: [
    'the node is cordoned or drained',
    any((event) => event.kind === 'node-draining' || (event.kind === 'pod-evicted' && event.state === null)),
  ],
  'spot-notice': ['the instance gets its spot notice', any(is('spot-notice'))],
  shutdown: ['the node shuts down', any(is('node-shutdown'))],
};
