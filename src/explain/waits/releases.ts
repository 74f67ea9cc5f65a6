import { least } from 'd3-array';
import {
  indexOf,
  keyOf,
  nodeIn,
  type Change,
  type Frame,
  type History,
  type NodeFrame,
  type Since,
} from '../../judge/history/history.ts';
import { isDeleteOf } from '../../judge/summary/blockers.ts';
import type { OfNode, OfPair, OfPod, OfVolume } from '../../judge/summary/state-claims.ts';
import type { Note, PartyName, View, ViewOf } from '../../model/components.ts';
import { noteOf, notesOf, type TraceEvent } from '../../model/trace.ts';
import type { Release } from './wait.ts';

type Drain = Pick<ViewOf<'drain'>, 'by' | 'node'>;
type Next = Release['next'];
type Finder<Subject> = (subject: Subject) => Next;

// A wait ends when the state changes, so most of these look for the state and not for an event that tends to change it.

function whenFirst<Moment extends Since>(
  momentsOf: (history: History) => readonly Moment[] | undefined,
  holds: (moment: Moment) => boolean,
): Next {
  return ({ analysis, index }) => {
    const found = momentsOf(analysis.run.history)?.find((moment) => indexOf(moment) > index && holds(moment));
    return analysis.events[found?.event?.index ?? -1];
  };
}

function ofVolume<Subject extends OfVolume = OfVolume>(
  holds: (frame: Frame, subject: Subject) => boolean,
): Finder<Subject> {
  return (subject) =>
    whenFirst(
      ({ frames }) => frames.get(subject.volume),
      (frame) => holds(frame, subject),
    );
}

function onNode<Subject extends OfPair = OfPair>(
  holds: (at: NodeFrame, subject: Subject, frame: Frame) => boolean | undefined,
): Finder<Subject> {
  return ofVolume((frame, subject) => {
    const at = nodeIn(frame, subject.node);
    return (at && holds(at, subject, frame)) ?? false;
  });
}

function inViews<Subject, Of extends View['of']>(
  changesOf: (history: History, subject: Subject) => readonly Change<Of>[] | undefined,
) {
  return <Own extends Subject = Subject>(holds: (view: ViewOf<Of>, subject: Own) => boolean): Finder<Own> =>
    (subject) =>
      whenFirst(
        (history) => changesOf(history, subject),
        ({ view }) => holds(view, subject),
      );
}

const ofPod = inViews<OfPod, 'pod'>(({ pods }, { uid }) => pods.get(uid));
const ofHost = inViews<OfNode, 'host'>(({ hosts }, { node }) => hosts.get(node));
const ofNetwork = inViews<OfNode, 'network'>(({ networks }, { node }) => networks.get(node));
const ofShutdown = inViews<OfNode, 'shutdown'>(({ shutdowns }, { node }) => shutdowns.get(node));
const ofRollout = inViews<{ workload: string }, 'rollout'>(({ rollouts }, { workload }) =>
  rollouts.get(workload),
);
const ofDrain = inViews<Drain, 'drain'>(({ drains }, { by, node }) => drains.get(keyOf(by, node)));
const ofController = inViews<object | void, 'controller'>(({ controller }) => controller);
const ofSidecars = inViews<{ sidecar: 'attacher' | 'provisioner' }, 'sidecars'>(({ sidecars }) => sidecars);

function nextEvent<Subject = OfVolume>(
  matches: (event: TraceEvent, subject: Subject) => boolean,
): Finder<Subject> {
  return (subject) =>
    ({ analysis, index }) =>
      analysis.events[
        analysis.run.trace.events.findIndex((event) => event.index > index && matches(event, subject))
      ];
}

function eventOf<Subject extends OfVolume & Partial<OfNode>>(...parties: PartyName[]): Finder<Subject> {
  return nextEvent(
    ({ route: { about } }, { volume, node = about.node }) =>
      parties.includes(about.actor) && about.volume === volume && about.node === node,
  );
}

function noted(...kinds: Extract<Note, OfVolume>['kind'][]): Finder<OfVolume> {
  return nextEvent((event, { volume }) =>
    notesOf(event).some(
      (note) => kinds.some((kind) => kind === note.kind) && 'volume' in note && note.volume === volume,
    ),
  );
}

const firstToLeave: Finder<OfNode & { volumes: readonly string[] }> =
  ({ node, volumes }) =>
  (view) => {
    const leaves = ofVolume(({ cloud }) => cloud.attachment?.node !== node);
    return least(
      volumes.flatMap((volume) => leaves({ volume })(view) ?? []),
      ({ index }) => index,
    );
  };

/** The things that release a wait: the words, and how to find the event at which it next happens. */
const RELEASES = {
  controllerStarts: ['It starts again', ofController(({ running }) => running)],
  kubeletStarts: ['It is back', ofHost(({ state }) => state === 'kubeletRunning')],
  sidecarLeads: ['A new one takes over', ofSidecars((view, { sidecar }) => view[`${sidecar}Running`])],
  reconnects: ['It is back', ofNetwork(({ state }) => state === 'connected')],
  powersOff: ['That is over', ofShutdown(({ step }) => step === null)],
  claimBinds: ['It is bound', ofVolume(({ claim }) => claim === 'bound')],
  podGivesWay: ['The pod is told to go', ofPod(({ phase }) => phase !== 'active')],
  drainMovesOn: [
    'It moves on',
    ofDrain<Drain & Pick<ViewOf<'drain'>, 'step'>>((view, { step }) => view.step !== step),
  ],
  rolloutEnds: ['It is complete', ofRollout(({ isProgressing }) => !isProgressing)],
  nodeRegisters: ['It registers again', onNode(({ nodeState }) => nodeState !== 'missing')],
  podIsBound: ['It gets one', ofPod(({ node }) => node !== null)],
  podRuns: ['They run', ofHost<OfPod & OfNode>(({ containers }, { uid }) => containers.includes(uid))],
  podIsRemoved: ['It is removed', ofPod(({ phase }) => phase === 'gone')],
  kubeletSeesPod: [
    'Its watch delivers it',
    onNode<OfPair & OfPod>(({ kubelet }, { uid }) => kubelet?.desired.includes(uid)),
  ],
  reportedInUse: ['Its periodic status update is written', onNode(({ kubelet }) => kubelet?.reportedInUse)],
  mounted: ['It mounts', onNode<OfPair & OfPod>(({ kubelet }, { uid }) => kubelet?.mounted.includes(uid))],
  unmounted: ['It lets go', onNode(({ mount, kubelet }) => !mount && !kubelet?.desired.length)],
  kubeletActs: ['It looks again', eventOf<OfPair>('kubelet')],
  controllerSeesPod: [
    'It sees it',
    ofVolume<OfPair>(({ desired }, { node }) => desired.some((pod) => pod.node === node)),
  ],
  controllerDropsPod: [
    'The controller drops it',
    ofVolume<OfVolume & OfPod>(({ desired }, { uid }) => desired.every((pod) => pod.uid !== uid)),
  ],
  controllerLearns: ['It finds out', onNode(({ asow }) => asow !== null)],
  controllerForgets: ['It drops that belief', onNode(({ asow }) => !asow?.confirmed)],
  controllerSeesUnmount: ['The controller hears of it', onNode(({ asow }) => asow?.mountedByNode === false)],
  listedInStatus: ['It is written', onNode(({ published }) => published !== null)],
  operationEnds: ['It ends', noted('attach-succeeded', 'attach-failed', 'detach-succeeded', 'detach-failed')],
  operationStarts: ['The next operation starts', noted('attach-started', 'detach-started')],
  cloudFinishes: [
    'finishes',
    ofVolume(({ cloud }) => !cloud.attachment || cloud.attachment.state === 'attached'),
  ],
  slotComesFree: ['One comes free', firstToLeave],
  callEnds: [
    'The call ends',
    onNode(
      ({ attacher }, { node }, { event }) =>
        !attacher || (event !== null && noteOf(event, 'rpc-finished')?.node === node),
    ),
  ],
  attacherActs: ['Its next step comes', eventOf<OfPair>('attacher')],
  claimGoes: ['It comes off', ofVolume(({ claim }) => claim === 'gone')],
  diskGoes: ['It is gone', ofVolume(({ cloud }) => cloud.state === 'deleted')],
  deleteIsCalled: [
    'gets the next try',
    nextEvent((event, { volume }) => isDeleteOf(volume, noteOf(event, 'cloud-served'))),
  ],
  deleterActs: ['Its next step comes', eventOf<OfVolume>('pv-controller', 'provisioner')],
} as const;

/** `who` begins the words of a release that the cloud brings about. */
export const once = Object.fromEntries(
  Object.entries(RELEASES).map(([kind, [text, find]]) => [
    kind,
    (subject?: object, who?: string): Release => ({
      text: who ? `${who} ${text}` : text,
      claims: [{ ...subject, kind }],
      next: find(subject as never),
    }),
  ]),
) as {
  readonly [Kind in keyof typeof RELEASES]: (
    ...subject: [...Parameters<(typeof RELEASES)[Kind][1]>, who?: string]
  ) => Release;
};
