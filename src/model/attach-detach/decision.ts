import { rememberLast } from '../../engine/remember.ts';
import type { Config } from '../config.ts';
import { admits, type Operation, type Slot } from '../operation-slot.ts';
import type { AsowEntry } from './asow-entry.ts';

/** What a reconciler pass reads about one volume. */
export interface Caches {
  readonly wanted: readonly string[];
  readonly entries: readonly AsowEntry[];
  readonly slot: Slot;
  /** The nodes for which the Multi-Attach error has been reported. */
  readonly warned: readonly string[];
}

function hasTimedOut(entry: AsowEntry, { on }: Config): boolean {
  return entry.unmountWait === 'expired' && !on['disable-force-detach-on-timeout'];
}

function unmountWaitIsOver(entry: AsowEntry, config: Config): boolean {
  return hasTimedOut(entry, config) && !(config.on['force-detach-unhealthy-only'] && entry.nodeReady);
}

export function isOutOfService(entry: AsowEntry, { on }: Config): boolean {
  return on['out-of-service-taint'] && entry.outOfService;
}

/** "Force detach" only means skipping the live look at `volumesInUse`. EC2's Force flag is never sent. */
export function skipsSafetyCheck(entry: AsowEntry, config: Config): boolean {
  const timedOut = hasTimedOut(entry, config) && (config.on['unreport-after-unmount'] || entry.mountedByNode);
  return timedOut || isOutOfService(entry, config);
}

export type ReconcilerStep = 'await-unmount' | 'withdraw' | 'detach' | 'touch' | 'multi-attach' | 'attach';

/** What a pass of `reconciler.reconcile` would do about one volume on one node. */
export interface Decision {
  readonly node: string;
  readonly step: ReconcilerStep | null;
  /** Why it neither attaches nor detaches. Null if it does. */
  readonly reason: 'still-mounted' | 'attached' | 'multi-attach' | 'operation-pending' | 'backing-off' | null;
  /** For a wanted volume, the other nodes that the Multi-Attach guard counts, the confirmed ones first. */
  readonly blockedBy: readonly string[];
  /** The other nodes that the guard does not count, because they are only uncertain. */
  readonly passedOver: readonly string[];
}

/** The decisions of a pass while they are being made. `at` is the one that the chart is at. */
export interface Walk {
  readonly open: readonly Decision[];
  readonly at: number;
}

export const NO_WALK: Walk = { open: [], at: 0 };

/**
 * The nodes that a pass looks at: detaches first, then attaches. Upstream walks Go maps, in random order. Putting the
 * node that failed last at the back starves none either.
 */
export function startWalk({ wanted, entries, slot }: Caches, { on }: Config): Walk {
  const fairly = (nodes: readonly string[]) =>
    nodes.toSorted((a, b) => Number(a === slot.node) - Number(b === slot.node));
  const unwanted = entries.map(({ node }) => node).filter((node) => !wanted.includes(node));
  const open = [...fairly(unwanted), ...fairly(wanted)].map((node) => {
    const others =
      on['multi-attach-guard'] && wanted.includes(node) ? entries.filter((entry) => entry.node !== node) : [];
    const nodesThatAre = (confirmed: boolean) =>
      others.filter((entry) => entry.confirmed === confirmed).map((entry) => entry.node);
    // Where uncertain nodes do not count, only the cloud keeps the volume on one node after a failed detach.
    const [counted, passedOver] = on['uncertain-blocks-attach']
      ? [nodesThatAre(false), []]
      : [[], nodesThatAre(false)];
    return { node, step: null, reason: null, blockedBy: [...nodesThatAre(true), ...counted], passedOver };
  });
  return { open, at: 0 };
}

export function decide({ open, at }: Walk, change: Partial<Decision>): Walk {
  return { open: open.map((each, index) => (index === at ? { ...each, ...change } : each)), at };
}

/** The questions that `reconcile` asks about the node that the walk is at. */
export function decisionGuards(config: Config) {
  const { on } = config;
  type Asked = Caches & { readonly node: string; readonly entry?: AsowEntry; readonly decision?: Decision };
  // One pass asks many questions of one context.
  const askedOf = rememberLast((context: Caches & { walk: Walk }): Asked => {
    const decision = context.walk.open[context.walk.at];
    const entry = context.entries.find(({ node }) => node === decision?.node);
    return Object.assign({ node: decision?.node ?? '', entry, decision }, context);
  });
  const ask =
    (question: (asked: Asked) => boolean | undefined) =>
    ({ context }: { context: Caches & { walk: Walk } }) =>
      question(askedOf(context)) ?? false;
  const refuses = (slot: Slot, operation: Operation) => !admits(slot, operation, on['backoff-per-operation']);
  return {
    noNodeLeft: ask(({ decision }) => !decision),
    inDesiredState: ask(({ wanted, node }) => wanted.includes(node)),
    mountedByNode: ask(
      ({ entry }) =>
        entry?.mountedByNode && !unmountWaitIsOver(entry, config) && !isOutOfService(entry, config),
    ),
    isOperationPending: ask(({ slot }) => slot.state === 'running'),
    detachBacksOff: ask(({ slot }) => refuses(slot, 'detach')),
    attachBacksOff: ask(({ slot }) => refuses(slot, 'attach')),
    skipsBusyVolume: ask(
      ({ slot }) =>
        (on['multi-attach-guard'] && slot.state === 'running') ||
        (on['keep-report-in-detach-backoff'] && refuses(slot, 'detach')),
    ),
    // Up to 1.22 the status entry goes even if the operation table then refuses the detach: kubernetes#104526.
    unreportsFirst: ask(
      ({ entry, decision }) =>
        entry?.reported && (decision?.reason !== 'still-mounted' || !on['unreport-after-unmount']),
    ),
    detachNotYetRequested: ask(({ entry }) => entry?.unmountWait === 'notStarted'),
    attachedConfirmed: ask(({ entry }) => entry?.confirmed),
    detachWasRequested: ask(
      ({ entry }) =>
        entry && (entry.unmountWait !== 'notStarted' || (!entry.reported && !on['unreport-after-unmount'])),
    ),
    attachedElsewhere: ask(({ decision }) => Boolean(decision?.blockedBy.length)),
    errorIsUnreported: ask(({ warned, node, slot }) => slot.state !== 'running' && !warned.includes(node)),
  };
}
