import { Differ, listed, type Change, type Fields, type ObjectKind, type ObjectState } from '../changes.ts';
import type { ApiObject, Resource } from '../cluster/api.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { SELECTED_NODE } from '../cluster/storage.ts';
import { AGENT_NOT_READY, OUT_OF_SERVICE } from '../cluster/taints.ts';
import type { Workloads } from '../cluster/workloads.ts';
import { STAND_IN_ERROR } from '../shapes.ts';

type Reader = (
  object: ApiObject,
  isGone: boolean,
) => readonly [names: readonly (string | undefined)[], Fields | null];

function readersOf(
  { names }: Cluster,
  workloads: Workloads,
): Readonly<Record<Exclude<ObjectKind, 'drain'>, readonly [Resource, Reader]>> {
  const node = (real = '') => names.nodes.own(real);
  const isDeleting = ({ deletionTimestamp }: ApiObject['metadata']) => deletionTimestamp !== undefined;
  const errorOf = (error?: { message: string }) => error?.message.slice(STAND_IN_ERROR.length) ?? false;
  const volumes = (ids: readonly string[] = []) => ids.map((id) => names.volumeOf(id));
  const pod: Reader = (object, isGone) => [
    [workloads.see(object, isGone).name],
    {
      node: node(object.spec?.nodeName) ?? false,
      running: object.status?.containerStatuses?.some(({ state }) => state.running) ?? false,
      // A deletion with no grace period is stored in two steps, of which the first is this with a period of 0.
      deleting: (object.metadata.deletionGracePeriodSeconds ?? 0) > 0,
      // A pod that ends for its deletion may pass through the same phase, but with no reason.
      failed: object.status?.phase === 'Failed' && object.status.reason !== undefined,
    },
  ];
  const nodeObject: Reader = ({ metadata, spec, status }) => [
    [node(metadata.name)],
    {
      ready: status?.conditions?.some((each) => each.type === 'Ready' && each.status === 'True') ?? false,
      outOfService: spec?.taints?.some(({ key }) => key === OUT_OF_SERVICE.key) ?? false,
      agentNotReady: spec?.taints?.some(({ key }) => key === AGENT_NOT_READY.key) ?? false,
      cordoned: spec?.unschedulable ?? false,
      ...listed('volumesInUse', volumes(status?.volumesInUse)),
      ...listed('volumesAttached', volumes(status?.volumesAttached?.map(({ name }) => name))),
    },
  ];
  const attachment: Reader = ({ metadata, spec, status }) => [
    [names.volumeOf(spec?.source?.persistentVolumeName ?? ''), node(spec?.nodeName)],
    {
      finalizer: Boolean(metadata.finalizers?.length),
      deleting: isDeleting(metadata),
      attached: status?.attached ?? false,
      attachError: errorOf(status?.attachError),
      detachError: errorOf(status?.detachError),
    },
  ];
  const pv: Reader = ({ metadata, status }) => [
    [names.volumeOf(metadata.name)],
    { phase: status?.phase ?? false, deleting: isDeleting(metadata) },
  ];
  const csiNode: Reader = ({ metadata, spec }) => {
    const [driver] = spec?.drivers ?? [];
    return [[node(metadata.name)], driver ? { limit: String(driver.allocatable?.count) } : null];
  };
  const claim: Reader = ({ metadata, status }) => [
    [names.volumes.own(metadata.name)],
    {
      deleting: isDeleting(metadata),
      pending: status?.phase === 'Pending' && !isDeleting(metadata),
      selectedNode: node(metadata.annotations?.[SELECTED_NODE]) ?? false,
    },
  ];
  return {
    pod: ['pods', pod],
    node: ['nodes', nodeObject],
    csinode: ['csinodes', csiNode],
    volumeattachment: ['attachments', attachment],
    claim: ['claims', claim],
    pv: ['pvs', pv],
  };
}

/** Watches the real objects, and keeps their changes under the scenario's names. */
export class Observer {
  readonly #seen: { readonly change: Change; readonly revision: number }[] = [];
  readonly #states = new Map<string, ObjectState>();

  async start(cluster: Cluster, workloads: Workloads, onChange: (change: Change) => void): Promise<void> {
    const differ = new Differ();
    for (const [kind, [resource, read]] of Object.entries(readersOf(cluster, workloads))) {
      await cluster.api.watch(resource, (object, isGone) => {
        const [names, fields] = read(object, isGone);
        if (!names.every((name) => name !== undefined)) return;
        const state = [kind as ObjectKind, names, isGone ? null : fields] as const;
        // A pod that was being deleted still is, when its grace period is cut to nothing.
        const wasDeleting = this.fieldsOf(state[0], ...names)?.deleting;
        const kept = [
          state[0],
          names,
          state[2] && { ...state[2], ...(wasDeleting && { deleting: true }) },
        ] as const;
        this.#states.set(JSON.stringify([kind, names]), kept);
        for (const change of differ.changesTo(kept, cluster.clock.nowMs)) {
          this.#seen.push({ change, revision: Number(object.metadata.resourceVersion) });
          onChange(change);
        }
      });
    }
  }

  /** A drain has no revision in etcd, so it is ordered after every change seen so far. */
  seeDrain(node: string, isRunning: boolean, atMs: number): void {
    const revision = Math.max(...this.#seen.map((each) => each.revision));
    this.#seen.push({ change: [atMs, 'drain', [node], 'exists', isRunning], revision });
  }

  fieldsOf(kind: ObjectKind, ...names: string[]): Fields | null {
    return this.#states.get(JSON.stringify([kind, names]))?.[2] ?? null;
  }

  /** From time 0, in the order in which etcd stored them. Separate watches may deliver them in another. */
  get changes(): Change[] {
    return this.#seen
      .filter(({ change }) => change[0] >= 0)
      .toSorted((a, b) => a.revision - b.revision)
      .map(({ change }) => change);
  }
}
