import { bisectRight, group, least } from 'd3-array';
import type { EventKind, Speaker } from '../../../model/log/meanings.ts';
import { directionOf, majority } from './links-by-timing.ts';

/** An event or a snapshot, whose volume and node are filled in where the records around it tell them. */
export interface Subject {
  readonly kind: EventKind | 'snapshot';
  readonly component: Speaker | null;
  readonly clock: string | null;
  readonly source: number;
  readonly order: number;
  readonly pod: string | null;
  /** It is waiting for a volume, or may be holding one. */
  readonly isStuck: boolean;
  volume: string | null;
  node: string | null;
}

type Field = 'volume' | 'node';

/** In a text about more volumes than this, standing near one of them means nothing. */
const FEW_VOLUMES = 4;

/** Fills a field from the last subject before with the same key that has it, or else from the first after. */
function fill(
  subjects: readonly Subject[],
  field: Field,
  gives: (subject: Subject) => readonly unknown[],
  takes: (subject: Subject, isFromBefore: boolean) => unknown,
): void {
  const filled = new Map<Subject, string>();
  for (const sequence of [subjects, subjects.toReversed()]) {
    const known = new Map<unknown, string>();
    for (const subject of sequence) {
      const value = subject[field];
      if (value !== null) for (const key of gives(subject)) known.set(key, value);
      const key = value === null && !filled.has(subject) && takes(subject, sequence === subjects);
      const found = key ? known.get(key) : undefined;
      if (found) filled.set(subject, found);
    }
  }
  for (const [subject, value] of filled) subject[field] = value;
}

const podOf = ({ pod }: Subject) => pod;

/** The pods of one Deployment share its claim. Those of a StatefulSet, which end in a number, do not. */
function familyOf({ pod }: Subject): string | undefined {
  return /^(.+?)(?:-(?:\d+|[a-z0-9]{8,10}))?-[a-z0-9]{5}$/.exec(pod ?? '')?.[1];
}

function volumesFromText(subjects: readonly Subject[]): void {
  const everywhere = new Set(subjects.flatMap(({ volume }) => volume ?? []));
  for (const inSource of group(subjects, ({ source }) => source).values()) {
    const named = inSource.filter(({ volume }) => volume !== null).sort((a, b) => a.order - b.order);
    if (new Set(named.map(({ volume }) => volume)).size > FEW_VOLUMES) continue;
    const orders = named.map(({ order }) => order);
    for (const subject of inSource) {
      if (subject.volume !== null || !subject.isStuck) continue;
      const before = named[Math.max(0, bisectRight(orders, subject.order) - 1)];
      subject.volume = before?.volume ?? (everywhere.size === 1 ? (least(everywhere) ?? null) : null);
    }
  }
}

function inferVolumes(subjects: readonly Subject[]): void {
  const byPod = () => fill(subjects, 'volume', (subject) => [podOf(subject)], podOf);
  const isPartOfOperation = ({ kind, component }: Subject) =>
    kind === 'attachment-polled' ||
    (component !== 'kubelet' && /^(?:attach|detach|delete)-failed$/.test(kind));
  byPod();
  fill(
    subjects,
    'volume',
    (subject) => (subject.component === 'kubelet' ? [] : [subject.clock]),
    (subject) => isPartOfOperation(subject) && subject.clock,
  );
  volumesFromText(subjects);
  byPod();
  fill(subjects, 'volume', (subject) => [familyOf(subject)], familyOf);
}

/** A kubelet's log is of one node: the one that it names, or else the one on which the controller has its volumes. */
function nodesOfKubelets(subjects: readonly Subject[]): void {
  const attachedTo = new Map<string | null, string>();
  const leaving = new Map<string | null, Subject[]>();
  const votes = new Map<Subject, string>();
  for (const subject of subjects) {
    const { kind, volume, node } = subject;
    if (kind === 'attach-succeeded' && node) attachedTo.set(volume, node);
    if (kind === 'device-unmounted' || kind === 'unmount-succeeded')
      leaving.set(volume, [...(leaving.get(volume) ?? []).slice(-3), subject]);
    if (kind === 'detach-started' && node)
      for (const unmount of leaving.get(volume)?.splice(0) ?? []) votes.set(unmount, node);
    const holder = attachedTo.get(volume);
    if (holder && (kind === 'verify-attached-succeeded' || kind === 'mount-succeeded'))
      votes.set(subject, holder);
  }
  const logged = subjects.filter(
    ({ component, clock }) => component === 'kubelet' && clock?.includes('/kubelet/'),
  );
  for (const log of group(logged, ({ clock }) => clock).values()) {
    const node =
      majority(log.flatMap((subject) => subject.node ?? [])) ??
      majority(log.flatMap((subject) => votes.get(subject) ?? []));
    for (const subject of log) subject.node ??= node ?? null;
  }
}

function inferNodes(subjects: readonly Subject[]): void {
  const isOnNode = ({ kind }: Subject) =>
    !/^(?:delete-|pv-|claim-|throttled|controller-|snapshot|node-|kubelet-st|instance-)/.test(kind);
  const isOperation = ({ kind }: Subject) =>
    kind !== 'believed-attached' && kind !== 'detach-blocked' && kind !== 'node-status-written';
  const operationOf = ({ kind, volume, component }: Subject) => {
    const isMounting = component === 'kubelet' && !/unmount|forgot/.test(kind);
    const implied = isMounting || kind === 'multi-attach-blocked' ? 'attach' : null;
    const direction = kind === 'snapshot' ? null : (implied ?? directionOf(kind));
    return volume && `${volume} ${direction ?? 'any'}`;
  };
  nodesOfKubelets(subjects);
  // A StatefulSet gives a deleted pod's name to its successor, which may be on another node.
  const isSamePod = ({ kind }: Subject, isFromBefore: boolean) =>
    isFromBefore || !/^pod-(?:deleted|evicted)/.test(kind);
  fill(
    subjects,
    'node',
    ({ pod }) => [pod],
    (subject, isFromBefore) => isOnNode(subject) && isSamePod(subject, isFromBefore) && subject.pod,
  );
  // A command that stops or starts a kubelet is taken to run on the node that the text last named.
  fill(
    subjects.toSorted((a, b) => a.source - b.source || a.order - b.order),
    'node',
    ({ source }) => [`${source}`],
    ({ kind, source }, isFromBefore) => kind.startsWith('kubelet-st') && isFromBefore && `${source}`,
  );
  fill(
    subjects,
    'node',
    (subject) =>
      subject.kind !== 'snapshot' && isOperation(subject) && subject.component !== 'kubelet'
        ? [operationOf(subject), `${subject.volume} any`]
        : [],
    (subject) => isOnNode(subject) && !/^pod-|^multi-/.test(subject.kind) && operationOf(subject),
  );
  // A pod that waits, or an attach that is refused, is on the node where a kubelet waits for the volume.
  fill(
    subjects,
    'node',
    ({ kind, volume }) => (/^verify-|^mount-failed|^pod-scheduled|^attach-/.test(kind) ? [volume] : []),
    ({ kind, volume }) => /^multi-|^attach-|^device-(?:assigned|released)/.test(kind) && volume,
  );
}

/** `subjects` are in time order, with the snapshots last. */
export function infer(subjects: readonly Subject[]): void {
  inferVolumes(subjects);
  inferNodes(subjects);
}
