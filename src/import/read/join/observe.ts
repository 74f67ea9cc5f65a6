import { rollup } from 'd3-array';
import { formatCount } from '../../../scenario/text.ts';
import { commonMinors, type MinorRange } from '../../../versions/releases.ts';
import type {
  Ambiguity,
  ClockOffsets,
  Fact,
  Observations,
  ObservedEvent,
  VersionHints,
} from '../../observations.ts';
import { nodeNames } from '../messages/names.ts';
import { withNames, type Names, type SourceReading } from '../mention.ts';
import { fullClaim, listNodes, listVolumes } from './inventory.ts';
import { lineUp } from './clocks.ts';
import { claimIn, Directory } from './directory.ts';
import { entriesOf, type Entry, type SnapshotEntry, type Timed } from './entries.ts';
import { infer, type Subject } from './infer.ts';
import { linkByWaitingPod } from './links-by-pod.ts';
import { linkByTiming } from './links-by-timing.ts';

/** Only a kubelet's host is the node that its message is about. */
function withHost(entry: Entry): Entry {
  if (entry.component !== 'kubelet' || entry.host === 'localhost') return entry;
  return { ...entry, names: withNames(entry.names, nodeNames(entry.host)) };
}

/** A table of Events that was pasted without the description above it is still of one pod, or of one claim. */
function withSubjectOfTable(entries: readonly Entry[], field: 'pod' | 'claim', kinds: RegExp): Entry[] {
  const tableOf = ({ source, section, medium }: Entry) =>
    medium === 'events' ? `${source} ${section}` : null;
  const subjects = rollup(
    entries.filter(tableOf),
    (rows) => [...new Set(rows.flatMap(({ names }) => names[field] ?? []))],
    tableOf,
  );
  return entries.map((entry) => {
    const [name, ...others] = (tableOf(entry) && subjects.get(tableOf(entry))) || [];
    const isOfIt = name !== undefined && others.length === 0 && kinds.test(entry.kind);
    return isOfIt ? { ...entry, names: withNames(entry.names, { [field]: name }) } : entry;
  });
}

/** The pod's mount and the node's global mount name one volume in two ways, and share its device. */
function namesSharingDevice(snapshots: readonly SnapshotEntry[]): SnapshotEntry[] {
  const keyOf = ({ source, names, body }: SnapshotEntry) =>
    body?.kind === 'mount' ? `${source} ${names.node} ${body.device}` : null;
  const mounted = new Map<string | null, Names>();
  for (const snapshot of snapshots) {
    const { disk, pv } = snapshot.names;
    mounted.set(keyOf(snapshot), withNames({ disk, pv }, mounted.get(keyOf(snapshot))));
  }
  mounted.delete(null);
  return snapshots.map((snapshot) => ({
    ...snapshot,
    names: withNames(snapshot.names, mounted.get(keyOf(snapshot))),
  }));
}

const ANY_ERA: MinorRange = [null, null];

function versionOf(readings: readonly SourceReading[]): VersionHints {
  const [minMinor, maxMinor] = commonMinors(
    readings.flatMap(({ mentions }) => mentions.map(({ era = ANY_ERA }) => era)),
  );
  const stacks = readings.flatMap((reading) => reading.stacks);
  return {
    // A migrated volume keeps its in-tree names.
    stack: stacks.includes('csi') ? 'csi' : (stacks[0] ?? null),
    minMinor,
    maxMinor,
    stated: readings.flatMap(({ versions, report }, source) =>
      versions.map((version) => ({ ...version, source, file: report.name })),
    ),
  };
}

function losses({ report: { name, dropped }, endsEarly }: SourceReading): Ambiguity[] {
  const messages = [
    dropped > 0 &&
      `${name} holds too many events, so ${formatCount(dropped)} were left out, repeats first. Grep it for one volume to see them all.`,
    endsEarly && `${name} is damaged or cut short. Only the part before the damage was read.`,
  ];
  return messages.flatMap((message) => (message ? [{ kind: 'dropped', clocks: [], message } as const] : []));
}

/** All timestamps are one track. So is each table of ages, each watch that lacks some times, and a source's untimed lines. */
function trackFinder(timed: readonly Timed[]): (each: Timed) => string {
  const watchOf = ({ entry: { source, stream } }: Timed) =>
    stream === undefined ? null : `${source}/watch/${stream}`;
  const partlyTimed = new Set(timed.filter(({ entry }) => entry.when.timing === 'ordered').map(watchOf));
  return (each) =>
    (partlyTimed.has(watchOf(each)) ? watchOf(each) : null) ??
    (each.entry.when.timing === 'exact' ? 'exact' : each.clock);
}

function eventOf(
  { entry, clock, atMs, at }: Timed,
  { volume, node, pod }: Subject,
  directory: Directory,
  guessed: ReadonlySet<string>,
  { index, track }: Pick<ObservedEvent, 'index' | 'track'>,
): ObservedEvent {
  const { source, file, line, text, kind, component, device, error, state, call, backoffMs, caution, names } =
    entry;
  const isGuessed = (name: string | undefined) => name !== undefined && guessed.has(name);
  const inferred: ('volume' | 'node')[] = [];
  if (volume && (!directory.volume(names) || isGuessed(names.attachment))) inferred.push('volume');
  if (node && (!directory.node(names) || [names.attachment, names.instance].some(isGuessed)))
    inferred.push('node');
  return {
    index,
    track,
    source,
    file,
    line,
    text,
    kind,
    atMs,
    timing: entry.when.timing,
    at,
    clock,
    component,
    volume,
    node,
    inferred,
    pod,
    device,
    error,
    state,
    call,
    backoffMs,
    caution,
    namespace: claimIn(names)[0] || null,
    claim: claimIn(names)[1] || null,
    reason: entry.reason ?? null,
    ageMs: entry.when.timing === 'relative' ? entry.when.ageMs : null,
    isPosted: entry.medium === 'events',
    era: entry.era ?? ANY_ERA,
    otherPod:
      entry.otherPod === undefined
        ? null
        : directory.pod({ pod: entry.otherPod, namespace: names.namespace }),
    otherNode: directory.node(nodeNames(entry.otherNode ?? undefined)),
    count: entry.count ?? 1,
    spanMs: entry.spanMs ?? 0,
  };
}

function factOf(
  { source, file, line, text, body, names }: SnapshotEntry,
  { volume, node, pod }: Subject,
): Fact[] {
  if (body === null) return [];
  const [namespace, claim] = claimIn(names);
  const origin = { source, file, line, text, ...(namespace && { namespace }) };
  if (body.kind === 'claim') return [{ ...origin, ...body, claim, volume }];
  if (body.kind === 'pod') return pod ? [{ ...origin, ...body, pod, node, volume }] : [];
  if (body.kind === 'node' || body.kind === 'no-plugin') return node ? [{ ...origin, ...body, node }] : [];
  if (volume === null) return [];
  if (body.kind === 'pv') return [{ ...origin, ...body, volume }];
  return [
    body.kind === 'mount' ? { ...origin, ...body, volume, node, pod } : { ...origin, ...body, volume, node },
  ];
}

/** Joins names and puts events in order. It is cheap, so call it again whenever an offset changes. */
export function observe(readings: readonly SourceReading[], offsets: ClockOffsets = {}): Observations {
  const found = entriesOf(readings);
  const version = versionOf(readings);
  // An older CSI driver words its polls as the in-tree provider does.
  const isDriverPoll = ({ kind, source }: Entry) =>
    kind === 'attachment-polled' && version.stack === 'csi' && !readings[source]?.stacks.includes('in-tree');
  const ofPods = withSubjectOfTable(
    found.entries,
    'pod',
    /^(?:attach|multi|mount|pod-prepared|pod-started|schedule-|ownership-|claim-unready)/,
  );
  const entries = withSubjectOfTable(ofPods, 'claim', /^(?:provision|consumer|resize)-/).map((entry) =>
    withHost(isDriverPoll(entry) ? { ...entry, component: 'driver' } : entry),
  );
  const snapshots = namesSharingDevice(found.snapshots);
  const records = [
    ...[...entries, ...snapshots].map(({ names }) => names),
    ...entries.filter(({ otherNode }) => otherNode).map(({ otherNode }) => nodeNames(otherNode ?? undefined)),
  ];
  const directory = new Directory(records);
  const { timed, clocks, ambiguities } = lineUp(entries, directory, offsets);
  const guessed = new Set([
    ...linkByTiming(timed, directory),
    ...linkByWaitingPod(entries, snapshots, directory),
  ]);

  const subjectOf = ({ source, order, names }: Entry | SnapshotEntry) => ({
    source,
    order,
    hasClaim: names.claim !== undefined,
    volume: directory.volume(names),
    node: directory.node(names),
    pod: directory.pod(names),
  });
  const ofEvents = timed.map((each) => {
    const { entry, clock } = each;
    const { kind, component } = entry;
    return Object.assign(subjectOf(entry), {
      timed: each,
      kind,
      component,
      clock,
      isWaiting: kind === 'mount-failed',
    });
  });
  const ofSnapshots = snapshots.map((snapshot) => {
    const { body } = snapshot;
    const isWaiting = body?.kind === 'pod' && /^(?:ContainerCreating|Init:)/.test(body.phase);
    return {
      snapshot,
      ...subjectOf(snapshot),
      kind: 'snapshot',
      component: null,
      clock: null,
      isWaiting,
    } as const;
  });
  infer([...ofEvents, ...ofSnapshots]);

  const trackOf = trackFinder(timed);
  const events = ofEvents.map((each, index) =>
    eventOf(each.timed, each, directory, guessed, { index, track: trackOf(each.timed) }),
  );
  const facts = ofSnapshots.flatMap((each) => factOf(each.snapshot, each));
  return {
    volumes: listVolumes(records, directory, [...events, ...facts]),
    nodes: listNodes(records, directory, [...events, ...facts]),
    podClaims: snapshots.flatMap(({ names }) => {
      const pod = directory.pod(names);
      return pod && names.claim ? { pod, claim: fullClaim(names) } : [];
    }),
    events,
    facts,
    objects: readings.flatMap(({ objects }) => objects),
    version,
    platforms: readings.map(({ platform }) => platform),
    sources: readings.map(({ report }, source) => ({
      ...report,
      foreignFailure: found.foreignFailures.get(source),
    })),
    clocks,
    ambiguities: [...ambiguities, ...readings.flatMap(losses)],
  };
}
