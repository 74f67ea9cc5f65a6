import type { Config } from '../config.ts';
import { admits, type Slot } from '../operation-slot.ts';
import type { AsowEntry } from './asow-entry.ts';

/** What a reconciler pass reads about one volume. */
export interface Caches {
  readonly wanted: readonly string[];
  readonly entries: readonly AsowEntry[];
  readonly slot: Slot;
  /** The nodes for which the Multi-Attach error has been reported. */
  readonly warned: readonly string[];
}

export interface PlannedStep {
  readonly step: 'await-unmount' | 'withdraw' | 'detach' | 'touch' | 'multi-attach' | 'attach';
  readonly node: string;
}

function hasTimedOut(entry: AsowEntry, { on }: Config): boolean {
  return entry.unmountWait === 'expired' && !on['disable-force-detach-on-timeout'];
}

function unmountWaitIsOver(entry: AsowEntry, config: Config): boolean {
  return hasTimedOut(entry, config) && !(config.on['force-detach-unhealthy-only'] && entry.nodeReady);
}

function isOutOfService(entry: AsowEntry, { on }: Config): boolean {
  return on['out-of-service-taint'] && entry.outOfService;
}

export function waitsForUnmount(entry: AsowEntry, config: Config): boolean {
  return entry.mountedByNode && !unmountWaitIsOver(entry, config) && !isOutOfService(entry, config);
}

/** "Force detach" only means skipping the live look at `volumesInUse`. EC2's Force flag is never sent. */
export function skipsSafetyCheck(entry: AsowEntry, config: Config): boolean {
  const timedOut = hasTimedOut(entry, config) && (config.on['unreport-after-unmount'] || entry.mountedByNode);
  return timedOut || isOutOfService(entry, config);
}

function detachStep(entry: AsowEntry, { slot }: Caches, config: Config): PlannedStep['step'] | null {
  const { on } = config;
  if (on['multi-attach-guard'] && slot.state === 'running') return null;
  const admitted = admits(slot, 'detach', on['backoff-per-operation']);
  if (on['keep-report-in-detach-backoff'] && !admitted) return null;
  const waits = waitsForUnmount(entry, config);
  if (!waits && admitted) return 'detach';
  // Up to 1.22 the status entry goes even if the operation table then refuses the detach: kubernetes#104526.
  if (entry.reported && (!waits || !on['unreport-after-unmount'])) return 'withdraw';
  return entry.unmountWait === 'notStarted' ? 'await-unmount' : null;
}

function attachStep(
  node: string,
  { entries, slot, warned }: Caches,
  { on }: Config,
): PlannedStep['step'] | null {
  const entry = entries.find((each) => each.node === node);
  if (entry?.confirmed) {
    const restoresReport = !entry.reported && !on['unreport-after-unmount'];
    return entry.unmountWait !== 'notStarted' || restoresReport ? 'touch' : null;
  }
  if (on['multi-attach-guard']) {
    if (slot.state === 'running') return null;
    // Uncertain nodes do not count, so after a failed detach only EC2 keeps the volume on one node.
    if (entries.some((other) => other.confirmed || (on['uncertain-blocks-attach'] && other.node !== node)))
      return warned.includes(node) ? null : 'multi-attach';
  }
  return admits(slot, 'attach', on['backoff-per-operation']) ? 'attach' : null;
}

/** Upstream walks Go maps, in random order. Putting the node that failed last at the back starves none either. */
function fairly<Item>(items: readonly Item[], nodeOf: (item: Item) => string, slot: Slot): Item[] {
  return items.toSorted((a, b) => Number(nodeOf(a) === slot.node) - Number(nodeOf(b) === slot.node));
}

/** The next thing that `reconciler.reconcile` would do for this volume: detaches first, then attaches. */
export function planStep(caches: Caches, config: Config): PlannedStep | null {
  for (const entry of fairly(caches.entries, ({ node }) => node, caches.slot)) {
    const step = caches.wanted.includes(entry.node) ? null : detachStep(entry, caches, config);
    if (step) return { step, node: entry.node };
  }
  for (const node of fairly(caches.wanted, (name) => name, caches.slot)) {
    const step = attachStep(node, caches, config);
    if (step) return { step, node };
  }
  return null;
}
