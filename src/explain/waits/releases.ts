import { nodeIn, type Frame, type History, type NodeFrame, type Since } from '../../judge/history/history.ts';
import { isDeleteOf } from '../../judge/summary/blockers.ts';
import type { OfNode, OfPair, OfPod, OfVolume } from '../../judge/summary/state-claims.ts';
import type { ViewOf } from '../../model/components.ts';
import type { About } from '../../model/events.ts';
import { noteOf, type TraceEvent } from '../../model/trace.ts';
import type { Release } from './wait.ts';

type Next = Release['next'];

function release(kind: string, subject: object, text: string, next: Next): Release {
  return { text, claims: [{ ...subject, kind }], next };
}

// A wait ends when the state changes, so most of these look for the state and not for an event that tends to change it.
function whenFirst<Moment extends Since>(
  momentsOf: (history: History) => readonly Moment[] | undefined,
  holds: (moment: Moment) => boolean,
): Next {
  return ({ analysis, index }) => {
    const found = momentsOf(analysis.run.history)?.find(
      (moment) => (moment.event?.index ?? -1) > index && holds(moment),
    );
    return analysis.events[found?.event?.index ?? -1];
  };
}

function ofVolume({ volume }: OfVolume, holds: (frame: Frame) => boolean): Next {
  return whenFirst(({ frames }) => frames.get(volume), holds);
}

function onNode(pair: OfPair, holds: (at: NodeFrame, frame: Frame) => boolean): Next {
  return ofVolume(pair, (frame) => {
    const at = nodeIn(frame, pair.node);
    return at !== undefined && holds(at, frame);
  });
}

function ofPod({ uid }: OfPod, holds: (pod: ViewOf<'pod'>) => boolean): Next {
  return whenFirst(
    ({ pods }) => pods.get(uid),
    ({ view }) => holds(view),
  );
}

function nextEvent(matches: (about: About, event: TraceEvent) => boolean): Next {
  return ({ analysis, index }) =>
    analysis.events[
      analysis.run.trace.events.findIndex((event) => event.index > index && matches(event.route.about, event))
    ];
}

/** The things that release a wait. */
export const once = {
  controllerStarts: () =>
    release(
      'controllerStarts',
      {},
      'It starts again',
      whenFirst(
        ({ controller }) => controller,
        ({ view }) => view.running,
      ),
    ),
  kubeletStarts: (subject: OfNode) =>
    release(
      'kubeletStarts',
      subject,
      'It is back',
      whenFirst(
        ({ hosts }) => hosts.get(subject.node),
        ({ view }) => view.state === 'kubeletRunning',
      ),
    ),
  sidecarLeads: (subject: { sidecar: 'attacher' | 'provisioner' }) =>
    release(
      'sidecarLeads',
      subject,
      'A new one takes over',
      whenFirst(
        ({ sidecars }) => sidecars,
        ({ view }) => view[`${subject.sidecar}Running`],
      ),
    ),
  nodeRegisters: (pair: OfPair) =>
    release(
      'nodeRegisters',
      pair,
      'It registers again',
      onNode(pair, ({ nodeState }) => nodeState !== 'missing'),
    ),

  podIsBound: (pod: OfPod) =>
    release(
      'podIsBound',
      pod,
      'It gets one',
      ofPod(pod, ({ node }) => node !== null),
    ),
  podRuns: (pod: OfPod & OfNode) =>
    release(
      'podRuns',
      pod,
      'They run',
      whenFirst(
        ({ hosts }) => hosts.get(pod.node),
        ({ view }) => view.containers.includes(pod.uid),
      ),
    ),
  podIsRemoved: (pod: OfPod) =>
    release(
      'podIsRemoved',
      pod,
      'It is removed',
      ofPod(pod, ({ phase }) => phase === 'gone'),
    ),

  kubeletSeesPod: (subject: OfPair & OfPod) =>
    release(
      'kubeletSeesPod',
      subject,
      'Its watch delivers it',
      onNode(subject, ({ kubelet }) => kubelet?.desired.includes(subject.uid) === true),
    ),
  reportedInUse: (pair: OfPair) =>
    release(
      'reportedInUse',
      pair,
      'Its periodic status update is written',
      onNode(pair, ({ kubelet }) => kubelet?.reportedInUse === true),
    ),
  mounted: (subject: OfPair & OfPod) =>
    release(
      'mounted',
      subject,
      'It mounts',
      onNode(subject, ({ kubelet }) => kubelet?.mounted.includes(subject.uid) === true),
    ),
  unmounted: (pair: OfPair) =>
    release(
      'unmounted',
      pair,
      'It lets go',
      onNode(pair, ({ mount, kubelet }) => !mount && !kubelet?.desired.length),
    ),
  kubeletActs: (pair: OfPair) =>
    release(
      'kubeletActs',
      pair,
      'It looks again',
      nextEvent(
        ({ actor, volume, node }) => actor === 'kubelet' && volume === pair.volume && node === pair.node,
      ),
    ),

  controllerSeesPod: (pair: OfPair) =>
    release(
      'controllerSeesPod',
      pair,
      'It sees it',
      ofVolume(pair, ({ desired }) => desired.some(({ node }) => node === pair.node)),
    ),
  controllerDropsPod: (subject: OfVolume & OfPod) =>
    release(
      'controllerDropsPod',
      subject,
      'The controller drops it',
      ofVolume(subject, ({ desired }) => desired.every(({ uid }) => uid !== subject.uid)),
    ),
  controllerLearns: (pair: OfPair) =>
    release(
      'controllerLearns',
      pair,
      'It finds out',
      onNode(pair, ({ asow }) => asow !== null),
    ),
  controllerForgets: (pair: OfPair) =>
    release(
      'controllerForgets',
      pair,
      'It drops that belief',
      onNode(pair, ({ asow }) => !asow?.confirmed),
    ),
  controllerSeesUnmount: (pair: OfPair) =>
    release(
      'controllerSeesUnmount',
      pair,
      'The controller hears of it',
      onNode(pair, ({ asow }) => asow?.mountedByNode === false),
    ),
  listedInStatus: (pair: OfPair) =>
    release(
      'listedInStatus',
      pair,
      'It is written',
      onNode(pair, ({ published }) => published !== null),
    ),
  operationEnds: (subject: OfVolume) =>
    release(
      'operationEnds',
      subject,
      'It ends',
      nextEvent((_, event) =>
        (['attach-succeeded', 'attach-failed', 'detach-succeeded', 'detach-failed'] as const).some(
          (kind) => noteOf(event, kind)?.volume === subject.volume,
        ),
      ),
    ),
  operationStarts: (subject: OfVolume) =>
    release(
      'operationStarts',
      subject,
      'The next operation starts',
      nextEvent((_, event) =>
        (['attach-started', 'detach-started'] as const).some(
          (kind) => noteOf(event, kind)?.volume === subject.volume,
        ),
      ),
    ),

  ec2Finishes: (subject: OfVolume) =>
    release(
      'ec2Finishes',
      subject,
      'EC2 finishes',
      ofVolume(subject, ({ aws }) => !aws.attachment || aws.attachment.state === 'attached'),
    ),
  slotComesFree: (subject: OfNode & { volumes: readonly string[] }) =>
    release(
      'slotComesFree',
      subject,
      'One comes free',
      (view) =>
        subject.volumes
          .flatMap(
            (volume) => ofVolume({ volume }, ({ aws }) => aws.attachment?.node !== subject.node)(view) ?? [],
          )
          .toSorted((a, b) => a.index - b.index)[0],
    ),
  callEnds: (pair: OfPair) =>
    release(
      'callEnds',
      pair,
      'The call ends',
      onNode(
        pair,
        ({ attacher }, { event }) =>
          !attacher || (event !== null && noteOf(event, 'rpc-finished')?.node === pair.node),
      ),
    ),
  attacherActs: (pair: OfPair) =>
    release(
      'attacherActs',
      pair,
      'Its next step comes',
      nextEvent(
        ({ actor, volume, node }) => actor === 'attacher' && volume === pair.volume && node === pair.node,
      ),
    ),

  claimGoes: (subject: OfVolume) =>
    release(
      'claimGoes',
      subject,
      'It comes off',
      ofVolume(subject, ({ claim }) => claim === 'gone'),
    ),
  diskGoes: (subject: OfVolume) =>
    release(
      'diskGoes',
      subject,
      'It is gone',
      ofVolume(subject, ({ aws }) => aws.state === 'deleted'),
    ),
  deleteIsCalled: (subject: OfVolume) =>
    release(
      'deleteIsCalled',
      subject,
      'EC2 gets the next try',
      nextEvent((_, event) => isDeleteOf(subject.volume, noteOf(event, 'cloud-served'))),
    ),
  deleterActs: (subject: OfVolume) =>
    release(
      'deleterActs',
      subject,
      'Its next step comes',
      nextEvent(
        ({ actor, volume }) =>
          (actor === 'pv-controller' || actor === 'provisioner') && volume === subject.volume,
      ),
    ),
};
