// Decides whether a claim is true of a run. It reads the machines' views straight from the trace, and shares nothing with
// the recorder, the findings or the code that made the claim.
import { podName } from '../model/api-server/pod-identity.ts';
import { simulate } from '../model/simulate.ts';
import { World } from '../model/world.ts';
import { allVolumes } from '../scenario/inventory.ts';

const HOUR_MS = 3_600_000;

/** The same run, kept going for an hour past its end by an action that does nothing. It puts every "never" to the test. */
export function prolonged(scenario, trace) {
  const isRunning = new Replay(scenario, trace).at(Infinity).get('controller').running;
  const atMs = (trace.events.at(-1)?.atMs ?? 0) + HOUR_MS;
  return {
    ...scenario,
    actions: [...scenario.actions, { atMs, do: isRunning ? 'start-controller' : 'stop-controller' }],
  };
}

const keyOf = ({ of, by, uid, workload, volume, node }) =>
  JSON.stringify(
    of === 'pod'
      ? [of, uid]
      : of === 'controller-slot'
        ? [of, volume]
        : of === 'eviction'
          ? [of, by, uid]
          : [of, by, workload, volume, node].filter((part) => part !== undefined),
  );

export class Replay {
  #changes = new Map();

  constructor(scenario, trace = simulate(scenario)) {
    Object.assign(this, { scenario, trace, world: new World(scenario), notes: [] });
    for (const { steps, index } of [{ steps: trace.setup, index: -1 }, ...trace.events]) {
      for (const { edge, from } of steps) {
        for (const note of edge?.notes ?? []) this.notes.push({ ...note, index });
        const view = edge ? edge.to.view : from.view;
        if (!view) continue;
        const key = keyOf(view);
        if (!this.#changes.has(key)) this.#changes.set(key, []);
        this.#changes.get(key).push({ index, view: edge ? view : undefined });
      }
    }
  }

  /** The state just after the event `index`. */
  at(index) {
    const viewOf = (changes) => changes?.findLast((change) => change.index <= index)?.view;
    const changesOf = (...key) => this.#changes.get(JSON.stringify(key));
    const get = (...key) => viewOf(changesOf(...key));
    const all = (of) => [...this.#changes.values()].map(viewOf).filter((view) => view?.of === of);
    const notes = (kind, matches = () => true) =>
      this.notes.filter((note) => note.kind === kind && matches(note));
    return {
      replay: this,
      index,
      get,
      all,
      attachment: (volume) => get('volume', volume)?.record.attachment ?? null,
      runs: (uid) => all('host').some(({ containers }) => containers.includes(uid)),
      last: (kind, matches) => notes(kind, matches).findLast((note) => note.index <= index),
      later: (kind, matches) => notes(kind, matches).filter((note) => note.index > index),
      /** True if the view holds now and after every later change to it. */
      always: (key, holds) =>
        holds(get(...key)) &&
        (changesOf(...key) ?? []).every((change) => change.index <= index || holds(change.view)),
    };
  }
}

const on =
  ({ volume, node }) =>
  (note) =>
    note.volume === volume && note.node === node;
const deletes =
  ({ volume }) =>
  ({ request }) =>
    request.call === 'DeleteVolume' && request.volume === volume;
const asow = (state, { volume, node }) => state.get('asow', volume, node)?.entry;
const kubelet = (state, { volume, node }) => state.get('kubelet-volume', volume, node);
const va = (state, { volume, node }) => state.get('va', volume, node)?.va;
const nodeObject = (state, { node }) => state.get('node-object', node)?.object;
const isHere = (state, { volume, node }) => state.attachment(volume)?.node === node;
const isListed = (state, claim) =>
  nodeObject(state, claim)?.volumesAttached.some(({ volume }) => volume === claim.volume);
const isInUse = (state, claim) => nodeObject(state, claim)?.volumesInUse.includes(claim.volume);
const mount = (state, { volume, node }) =>
  state.get('host', node)?.mounts.find((each) => each.volume === volume);
const isDeleting = (pod) => pod.phase === 'terminating' || pod.phase === 'terminated';
const desired = (state, { volume }) => state.get('desired', volume)?.pods ?? [];
const slot = (state, { volume }) => state.get('controller-slot', volume);
const staysOn = (state, { volume, node }, inState = () => true) =>
  state.always(
    ['volume', volume],
    ({ record: { attachment } }) => attachment?.node === node && inState(attachment.state),
  );
const neverRuns = (state, uid) => {
  const { node, phase } = state.get('pod', uid);
  return node === null || phase !== 'active'
    ? state.always(['pod', uid], (pod) => pod.node === node)
    : state.always(['host', node], (host) => !host?.containers.includes(uid));
};

function failsEveryTime(operation, rpc) {
  return (state, claim) => {
    const calls = state.later('rpc-finished', (note) => on(claim)(note) && note.rpc === rpc);
    const tries = calls.length > 0 ? calls : state.later(`${operation}-failed`, on(claim));
    return (
      state.later(`${operation}-succeeded`, on(claim)).length === 0 &&
      tries.length > 0 &&
      tries.every(({ error }) => error !== null && (!claim.alike || error === claim.error))
    );
  };
}

const REJECTIONS = {
  missing: (state, claim) => !nodeObject(state, claim),
  'not-ready': (state, claim) => nodeObject(state, claim)?.ready === false,
  'out-of-service': (state, claim) => nodeObject(state, claim)?.outOfService,
  impaired: (state, claim) => nodeObject(state, claim)?.impaired,
  disrupted: (state, claim) => nodeObject(state, claim)?.disrupted,
  cordoned: (state, claim) => nodeObject(state, claim)?.cordoned,
  'agent-not-ready': (state, claim) => nodeObject(state, claim)?.agentNotReady,
  'not-selected': ({ get }, { uid, node }) =>
    get('pod', uid).volumes.some((volume) => (get('claim', volume)?.selectedNode ?? node) !== node),
  zone: ({ get, replay: { world } }, { uid, node }) =>
    get('pod', uid).volumes.some(
      (volume) =>
        (get('volume', volume)?.creation?.zone ?? world.volumeZone(volume)) !== world.nodeZone(node),
    ),
  full({ get, all }, { uid, node }) {
    const used = all('pod').flatMap((pod) =>
      (pod.node ?? pod.assumedNode) === node && pod.phase !== 'gone' && !pod.finished ? pod.volumes : [],
    );
    const attached = all('va').flatMap((each) => (each.node === node && each.va ? [each.volume] : []));
    const added = get('pod', uid).volumes.filter((volume) => !used.includes(volume));
    return new Set([...used, ...attached]).size + added.length > get('node-object', node).advertisedLimit;
  },
};

const LOSSES = {
  evicted: ({ kind, detail }) => kind === 'evict' || detail === 'evict',
  'force-deleted': ({ detail }) => detail === 'force',
  'failed by its kubelet': ({ kind }) => kind === 'pod-status',
};

/** What holds at a place. */
const STATES = {
  controllerDown: ({ get }) => !get('controller').running,
  kubeletDown: ({ get }, { node }) => get('host', node)?.state !== 'kubeletRunning',
  instanceOff: ({ get }, { node }) => (get('host', node)?.state ?? 'off') === 'off',
  nodeDeleted: (state, claim) => !nodeObject(state, claim),
  cutOff: ({ get }, { node }) => (get('network', node)?.state ?? 'connected') !== 'connected',
  shuttingDown: ({ get }, { node }) => get('shutdown', node).step !== null,
  ownerHolds(state, { workload, reason, uid }) {
    const pod = state.get('pod', uid);
    const isReady = pod.phase === 'active' && pod.running && nodeObject(state, pod)?.ready;
    const isWaitedFor = reason === 'old-pod-remains' ? pod.isOutdated && pod.phase !== 'gone' : !isReady;
    return pod.workload === workload && isWaitedFor;
  },
  podFailed: ({ get }, { uid, failure }) => get('pod', uid).failure === failure,
  podSkipped: (state, claim) =>
    state.replay.world.volume(claim.volume).migrated && STATES.controllerUnaware(state, claim),
  budgetRefuses: (state, { uid, workload }) =>
    state.last('eviction-refused', (note) => note.uid === uid).workload === workload,
  budgetCounts: ({ get }, { workload, healthy, expected }) =>
    get('budget', workload).healthy === healthy && get('budget', workload).expected === expected,
  drainAwaitsPods: ({ get }, { by, node, uids }) =>
    get('drain', by, node).step === 'draining' && uids.every((uid) => get('pod', uid).node === node),
  drainAwaitsDetach: ({ get }, { by, node, volumes }) =>
    get('drain', by, node).step === 'awaiting-detach' && volumes.every((volume) => get('va', volume, node)),
  claimAbsent: ({ get }, { volume }) => (get('claim', volume)?.claim ?? 'absent') === 'absent',
  claimUnbound: ({ get }, { volume }) => get('claim', volume).claim !== 'bound',
  noConsumer: ({ get }, { volume }) => get('claim', volume).selectedNode === null,
  noPv: ({ get }, { volume }) => get('claim', volume).phase === 'none',
  provisioningFailed: (state, { volume, error }) =>
    state.last('provision-finished', (note) => note.volume === volume).error === error,
  changesOwnership: (state, claim) => mount(state, claim).preparing !== undefined,
  drained: ({ replay }, { node, atMs }) =>
    replay.trace.events.some(
      (event) =>
        event.atMs === atMs && event.id.startsWith('kubectl/drained/') && event.route.about.node === node,
    ),
  rolledOut({ replay }, { workload, atMs }) {
    const { all, get } = replay.at(replay.trace.events.findLast((event) => event.atMs === atMs).index);
    const old = all('pod').filter(
      (pod) => pod.workload === workload && pod.isOutdated && pod.phase === 'active',
    );
    return !get('rollout', workload).isProgressing && old.length === 0;
  },
  sidecarDown: ({ get }, { sidecar }) => !get('sidecars')[`${sidecar}Running`],
  evictionsStopped({ all, replay: { scenario, world } }, { node, everywhere }) {
    const nodes = all('node-object').filter(
      (each) => each.object && (everywhere || world.nodeZone(each.node) === world.nodeZone(node)),
    );
    const down = nodes.filter(({ object }) => !object.ready).length;
    return everywhere ? down === nodes.length && scenario.otherNodes === 0 : down > nodes.length / 2;
  },

  neverStart: (state, { uids }) =>
    uids.every((uid) => neverRuns(state, uid) && !state.get('pod', uid).running),
  neverRunAgain: (state, { uids }) =>
    uids.every(
      (uid) =>
        neverRuns(state, uid) && state.later('pod-replaced', ({ pod }) => pod === podName(uid)).length === 0,
    ),
  stayTerminating: (state, { uids }) => uids.every((uid) => state.always(['pod', uid], isDeleting)),
  notRunning: (state, { uids }) => uids.every((uid) => !state.runs(uid)),
  terminating: ({ get }, { uids }) => uids.every((uid) => isDeleting(get('pod', uid))),
  rejected: (state, { uid, nodes, reason }) =>
    state.get('pod', uid).node === null && nodes.every((node) => REJECTIONS[reason](state, { uid, node })),
  podExists(state, claim) {
    const pod = state.get('pod', claim.uid);
    return (
      pod.node === claim.node &&
      pod.volumes.includes(claim.volume) &&
      (claim.terminating ? isDeleting(pod) : pod.phase === 'active')
    );
  },
  podHolds: (state, claim) => STATES.podExists(state, claim) && isHere(state, claim),
  podGone: ({ get }, { uid }) => get('pod', uid).phase === 'gone',
  podUsesClaim: ({ get }, { uid, volume }) =>
    get('pod', uid).phase !== 'gone' && get('pod', uid).volumes.includes(volume),
  allMounted: (state, { uid, node }) =>
    state.get('pod', uid).volumes.every((volume) => mount(state, { volume, node })?.pods.includes(uid)),
  claimLost: ({ get }, { volume }) =>
    get('claim', volume).claim !== 'bound' || get('claim', volume).phase === 'gone',
  pvGone: ({ get }, { volume }) =>
    get('claim', volume).phase === 'gone' && get('volume', volume)?.record.state !== 'deleted',

  attached: isHere,
  notAttached: (state, claim) => !isHere(state, claim),
  absentFrom: (state, claim) => !isHere(state, claim),
  attachedAt: (state, claim) =>
    isHere(state, claim) && state.attachment(claim.volume).device === claim.device,
  inState: (state, claim) => isHere(state, claim) && state.attachment(claim.volume).state === claim.state,
  diskFree: (state, { volume }) => state.attachment(volume) === null,
  detachHangs: (state, claim) => staysOn(state, claim, (each) => each === 'busy'),
  attachHangs: (state, claim) => staysOn(state, claim, (each) => each === 'attaching'),
  hangsOverLimit: (state, claim) => isHere(state, claim) && state.get('volume', claim.volume).isOverLimit,
  neverDetached: staysOn,
  attachNeverFinishes: (state, claim) => state.later('attach-succeeded', on(claim)).length === 0,
  attachesFail: failsEveryTime('attach', 'publish'),
  detachesFail: failsEveryTime('detach', 'unpublish'),
  deleteRefused: (state, claim) => state.last('cloud-served', deletes(claim)).answer.error === claim.error,
  neverDeleted: ({ always }, { volume }) =>
    always(['volume', volume], (view) => view?.record.state !== 'deleted'),
  slotsTaken: (state, { node, volumes }) =>
    volumes.length >= state.get('instance', node).slots &&
    volumes.every((volume) => isHere(state, { volume, node })),

  noRecord: (state, claim) => !asow(state, claim),
  believesAttached: (state, claim) => asow(state, claim)?.confirmed,
  uncertain: (state, claim) => asow(state, claim)?.confirmed === false,
  awaitsUnmount: (state, claim) => asow(state, claim)?.mountedByNode,
  controllerUnaware: (state, claim) => desired(state, claim).every(({ node }) => node !== claim.node),
  operationRuns: (state, claim) =>
    slot(state, claim).state === 'running' &&
    slot(state, claim).operation === claim.operation &&
    slot(state, claim).node === claim.node,
  operationFailed: (state, claim) =>
    state.last(`${claim.operation}-failed`, on(claim))?.error === claim.error,
  slotBacksOff: (state, claim) =>
    slot(state, claim).state === 'backingOff' && slot(state, claim).backoffMs === claim.ms,
  listed: isListed,
  unlisted: (state, claim) => !isListed(state, claim),
  notInUse: (state, claim) => !isInUse(state, claim),
  unmountUnreported: (state, claim) => !mount(state, claim) && isInUse(state, claim),

  vaStays: ({ always }, { volume, node }) => always(['va', volume, node], (view) => view.va !== null),
  vaGone: (state, claim) => !va(state, claim),
  vaSaysAttached: (state, claim) => va(state, claim)?.attached,
  vaDeleting: (state, claim) => va(state, claim)?.deleting,
  attacherCalls: ({ get }, { volume, node, rpc }) => get('attacher', volume, node).state === rpc,
  attacherFailed(state, claim) {
    const last = state.last('rpc-finished', (note) => on(claim)(note) && note.rpc === claim.rpc);
    return last?.error === claim.error;
  },
  attacherBacksOff: ({ get }, { volume, node, ms }) => get('attacher', volume, node).backoffMs === ms,

  kubeletUnaware: (state, claim) => !kubelet(state, claim)?.desired.includes(claim.uid),
  kubeletSkipped: (state, claim) => STATES.kubeletUnaware(state, claim) && !STATES.claimUnbound(state, claim),
  kubeletHasPath: (state, claim) => Boolean(kubelet(state, claim)?.device),
  kubeletHolds: (state, claim) => Boolean(mount(state, claim)) || kubelet(state, claim).desired.length > 0,
  kubeletBacksOff: ({ get }, { volume, node, ms }) => get('kubelet-slot', volume, node).backoffMs === ms,
  staging: (state, claim) =>
    kubelet(state, claim).desired.some((uid) => !kubelet(state, claim).mounted.includes(uid)),
  stagingFailed: (state, claim) => state.last('kubelet-finished', on(claim)).error === claim.error,
  unmountFailed: (state, claim) =>
    Boolean(mount(state, claim) ?? kubelet(state, claim)?.globallyMounted) &&
    state.last('kubelet-finished', on(claim)).error === claim.error,
  deviceMissing: ({ get }, { volume, node }) =>
    ['absent', 'appearing', undefined].includes(get('device', volume, node)?.state),
  pathBlank: (state, claim) => kubelet(state, claim).device === '',
  waitsForPath: (state, claim) => kubelet(state, claim).device === claim.path,

  starts: ({ replay }, { uid, atMs }) =>
    replay.trace.events.some(
      (event) =>
        event.atMs === atMs &&
        replay.at(event.index).get('pod', uid)?.running &&
        !replay.at(event.index - 1).get('pod', uid).running,
    ),
  detached: (state, { volume }) =>
    state.replay.at(-1).attachment(volume) !== null && state.attachment(volume) === null,
  deleted: (state, { volume, wasAttached }) =>
    state.get('volume', volume).record.state === 'deleted' &&
    wasAttached === (state.replay.at(-1).attachment(volume) !== null),
  claimProtected: (state, claim) =>
    state.get('claim', claim.volume).claim === 'terminating' && STATES.podUsesClaim(state, claim),
  pvLost: (state, claim) =>
    state.get('claim', claim.volume).phase === 'gone' && STATES.podUsesClaim(state, claim),
  claimWithoutPv: (state, { volume }) =>
    state.get('claim', volume).phase === 'gone' && state.get('claim', volume).claim !== 'gone',
  runsOn: (state, { uid, node }) => state.get('host', node).containers.includes(uid),
  outage({ replay }, { finding: { fromMs, untilMs, pod } }) {
    const owner = pod.replace(/-r\d+$/, '');
    const serves = ({ all, runs }) =>
      all('pod').some(
        (each) => each.pod.replace(/-r\d+$/, '') === owner && each.phase === 'active' && runs(each.uid),
      );
    const isGivenUp = ({ all }) =>
      all('pod').some((each) => each.pod === pod && each.owner === null && each.phase !== 'active');
    const { events } = replay.trace;
    return (
      events.every(({ atMs, index }) => atMs <= fromMs || atMs >= untilMs || !serves(replay.at(index))) &&
      events.some(
        ({ atMs, index }) => atMs === untilMs && (serves(replay.at(index)) || isGivenUp(replay.at(index))),
      )
    );
  },
  down({ replay }, { outage: { pod, successor, fromMs, untilMs } }) {
    const { events } = replay.trace;
    const serves = (name, index) => {
      const { all, runs } = replay.at(index);
      return all('pod').some((each) => each.pod === name && each.phase === 'active' && runs(each.uid));
    };
    const turns = (name, ms, to) =>
      events.some(
        ({ atMs, index }) => atMs === ms && serves(name, index) === to && serves(name, index - 1) !== to,
      );
    return (
      turns(pod, fromMs, false) &&
      turns(successor, untilMs, true) &&
      events.every(
        ({ atMs, index }) =>
          atMs <= fromMs || atMs >= untilMs || !(serves(pod, index) || serves(successor, index)),
      )
    );
  },
  outages: (state, { outages }) =>
    outages.every(
      (finding) => finding.untilMs - finding.fromMs > 120_000 && STATES.outage(state, { finding }),
    ),
  lost({ replay }, { uid, atMs, how }) {
    const deletion = replay.trace.events.find(
      ({ index }) => (replay.at(index).get('pod', uid)?.phase ?? 'active') !== 'active',
    );
    return (
      deletion.atMs === atMs &&
      LOSSES[how](deletion.route.about) &&
      replay.at(Infinity).get('pod', uid).owner === null
    );
  },
  failed: ({ replay }, { uid, atMs }) =>
    replay.notes.some(
      (note) =>
        note.kind === 'pod-failed' &&
        note.uid === uid &&
        note.failure === 'attach-limit' &&
        replay.trace.events[note.index].atMs <= atMs,
    ),
  meanwhile: ({ replay }, { index, reason }) => reason.claims.every((claim) => isTrue(claim, replay, index)),
  nothingWrong: (state) => wrongAt(state).length === 0,
};

const noteAt = (kinds) => (state, claim) =>
  kinds.some((kind) => state.last(kind, ({ volume }) => volume === claim.volume)?.index === state.index);
const eventOf =
  (...actors) =>
  (state, claim) => {
    const { actor, volume, node } = state.replay.trace.events[state.index].route.about;
    return (
      actors.includes(actor) && volume === claim.volume && (claim.node === undefined || node === claim.node)
    );
  };

/** What comes true at the event that a release names. */
const CHANGES = {
  controllerStarts: (state) => !STATES.controllerDown(state),
  kubeletStarts: (state, claim) => !STATES.kubeletDown(state, claim),
  sidecarLeads: (state, claim) => !STATES.sidecarDown(state, claim),
  nodeRegisters: nodeObject,
  reconnects: (state, claim) => !STATES.cutOff(state, claim),
  powersOff: (state, claim) => !STATES.shuttingDown(state, claim),
  claimBinds: (state, claim) => !STATES.claimUnbound(state, claim),
  podGivesWay: ({ get }, { uid }) => get('pod', uid).phase !== 'active',
  drainMovesOn: ({ get }, { by, node, step }) => get('drain', by, node).step !== step,
  rolloutEnds: ({ get }, { workload }) => !get('rollout', workload).isProgressing,
  podIsBound: ({ get }, { uid }) => get('pod', uid).node !== null,
  podRuns: (state, { uid }) => state.runs(uid),
  podIsRemoved: STATES.podGone,
  kubeletSeesPod: (state, claim) => !STATES.kubeletUnaware(state, claim),
  reportedInUse: (state, claim) => isInUse(state, claim) && kubelet(state, claim)?.reportedInUse,
  mounted: (state, claim) => kubelet(state, claim)?.mounted.includes(claim.uid),
  unmounted: (state, claim) => !mount(state, claim) && !kubelet(state, claim)?.desired.length,
  controllerSeesPod: (state, claim) => !STATES.controllerUnaware(state, claim),
  controllerDropsPod: (state, claim) => desired(state, claim).every(({ uid }) => uid !== claim.uid),
  controllerLearns: asow,
  controllerForgets: (state, claim) => !asow(state, claim)?.confirmed,
  controllerSeesUnmount: (state, claim) => asow(state, claim)?.mountedByNode === false,
  timerRunsOut: (state, claim) => asow(state, claim)?.unmountWait === 'expired',
  listedInStatus: isListed,
  cloudFinishes: (state, { volume }) => (state.attachment(volume)?.state ?? 'attached') === 'attached',
  slotComesFree: (state, { node, volumes }) => volumes.some((volume) => !isHere(state, { volume, node })),
  claimGoes: ({ get }, { volume }) => get('claim', volume).claim === 'gone',
  diskGoes: ({ get }, { volume }) => get('volume', volume).record.state === 'deleted',
};

/** What the event that a release names does. */
const STEPS = {
  operationStarts: noteAt(['attach-started', 'detach-started']),
  operationEnds: noteAt(['attach-succeeded', 'attach-failed', 'detach-succeeded', 'detach-failed']),
  callEnds: (state, claim) =>
    noteAt(['rpc-finished'])(state, claim) || STATES.sidecarDown(state, { sidecar: 'attacher' }),
  deleteIsCalled: (state, claim) => state.last('cloud-served', deletes(claim))?.index === state.index,
  kubeletActs: eventOf('kubelet'),
  attacherActs: eventOf('attacher'),
  deleterActs: eventOf('pv-controller', 'provisioner'),
};

export const CHECKED_KINDS = [...Object.keys(STATES), ...Object.keys(CHANGES), ...Object.keys(STEPS)];

/** Whether a claim that is made just after the event `index` is true. A release without an event says "never". */
export function isTrue(claim, replay, index) {
  const { kind, event } = claim;
  if (kind in STATES) return Boolean(STATES[kind](replay.at(index), claim));
  if (!event) return kind in STEPS || !CHANGES[kind](replay.at(Infinity), claim);
  const { id, atMs } = replay.trace.events[event.index];
  if (event.index <= index || id !== event.id || atMs !== event.atMs) return false;
  if (kind in STEPS) return Boolean(STEPS[kind](replay.at(event.index), claim));
  return (
    Boolean(CHANGES[kind](replay.at(event.index), claim)) && !CHANGES[kind](replay.at(event.index - 1), claim)
  );
}

/** All that an operator would find wrong in a state: each is a pod's name or a volume's. */
export function wrongAt(state) {
  const pods = state.all('pod');
  const existing = pods.filter(({ phase }) => phase !== 'gone');
  const isWanted = (volume, node) =>
    existing.some((pod) => pod.phase !== 'failed' && pod.node === node && pod.volumes.includes(volume));
  const lastOfLine = (line) =>
    pods.findLast((pod) => pod.line === line && pod.phase === 'active') ??
    pods.findLast((pod) => pod.line === line);
  const badPods = pods.filter((pod) =>
    pod.phase === 'gone' || pod.phase === 'failed'
      ? pod.owner === null
        ? pod.phase === 'failed' && !pod.hasRun
        : lastOfLine(pod.line) === pod
      : pod.phase !== 'active' || !state.runs(pod.uid),
  );
  const badVolumes = allVolumes(state.replay.scenario).filter(({ name: volume, reclaimPolicy }) => {
    const attachment = state.attachment(volume);
    const { claim = 'bound', phase } = state.get('claim', volume) ?? {};
    const users = existing.filter(({ volumes }) => volumes.includes(volume));
    const isLeaked =
      claim === 'gone' &&
      reclaimPolicy === 'Delete' &&
      !['absent', 'deleted'].includes(
        state.get('volume', volume)?.record.state ?? (phase === 'none' ? 'absent' : ''),
      );
    return (
      (attachment && (attachment.state !== 'attached' || !isWanted(volume, attachment.node))) ||
      state.all('va').some((each) => each.volume === volume && each.va && !isWanted(volume, each.node)) ||
      (claim === 'terminating' && users.length === 0) ||
      phase === 'Failed' ||
      isLeaked
    );
  });
  return [
    ...badPods.map(({ pod, volumes }) => ({ pod, volumes })),
    ...badVolumes.map(({ name }) => ({ volumes: [name] })),
  ];
}
