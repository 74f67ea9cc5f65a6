import type { Config } from '../config.ts';
import { admits, type Operation, type Slot } from '../operation-slot.ts';

/** One volume in a kubelet's desired and actual state. */
export interface KubeletCaches {
  /** The UIDs of the pods that want it. */
  readonly desired: readonly string[];
  readonly reportedInUse: boolean;
  /** The kubelet's cached Node lists it in `volumesAttached`. Only late kubelets look. */
  readonly listedInCache: boolean;
  /** The cached device path, or null if the actual state has no entry. It is read from node status only once. */
  readonly device: string | null;
  readonly globallyMounted: boolean;
  readonly mounted: readonly string[];
  /** Pods whose mounts an earlier kubelet left on disk. */
  readonly leftover: readonly string[];
  readonly slot: Slot;
}

export interface KubeletStep {
  readonly step: Operation | 'forget';
  readonly uid: string;
}

/** The next thing that the kubelet's `reconciler.reconcile` would do for this volume. */
export function planKubeletStep(caches: KubeletCaches, config: Config): KubeletStep | null {
  const { desired, device, globallyMounted, mounted, leftover, slot } = caches;
  const start = (step: Operation, uid = '') =>
    admits(slot, step, config.kubeletBackoffPerOperation) ? { step, uid } : null;
  const unwanted = [...mounted, ...leftover].find((uid) => !desired.includes(uid));
  const unmount = unwanted === undefined ? null : start('unmount', unwanted);
  if (unmount) return unmount;
  const waiting = desired.find((uid) => !mounted.includes(uid));
  if (waiting !== undefined && device !== null) return start('mount', waiting);
  const mayVerify = !config.kubeletWaitsOnCache || (caches.reportedInUse && caches.listedInCache);
  if (waiting !== undefined) return mayVerify ? start('verify', waiting) : null;
  if (desired.length > 0 || unwanted !== undefined) return null;
  if (globallyMounted) return start('unmount-device');
  const mustWait = slot.state === 'running' && config.on['keep-asow-while-mounting'];
  return device === null || mustWait ? null : { step: 'forget', uid: '' };
}

/** `GetVolumesInUse`. */
export function countsAsInUse({ desired, globallyMounted, device }: KubeletCaches, { on }: Config): boolean {
  return desired.length > 0 || globallyMounted || (device !== null && on['in-use-covers-pending-mount']);
}
