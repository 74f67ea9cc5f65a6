import { toApi } from '../../../src/model/api-server/addresses.ts';
import type { ViewOf } from '../../../src/model/components.ts';
import { tell, type Output } from '../../../src/model/wiring.ts';
import type { Change } from '../changes.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { IN_TREE_PLUGIN } from '../cluster/storage.ts';
import type { Workloads } from '../cluster/workloads.ts';
import { DRIVER_NAME } from '../releases.ts';
import { LEASE_PERIOD_MS, registerNode, renewLease } from './empty-node.ts';
import { inTurn } from './in-turn.ts';
import type { Follower } from './surroundings.ts';
import { templateOf } from '../../../src/scenario/pod-template.ts';

/** Where the real kubelet cannot run, the model's kubelets take its place before the real control plane. */
export class StandInKubelets {
  readonly #cluster: Cluster;
  readonly #workloads: Workloads;
  readonly #queue = inTurn();
  readonly #leases = new Map<string, NodeJS.Timeout>();
  readonly #hasCsiNode = new Map<string, boolean>();
  readonly #attached = new Map<string, Set<string>>();

  constructor(cluster: Cluster, workloads: Workloads) {
    this.#cluster = cluster;
    this.#workloads = workloads;
  }

  /** What the model's kubelets must learn of a change to a real object. */
  forKubelets([, kind, [name = ''], field, value]: Change): Output[] {
    if (kind === 'node' && field.startsWith('volumesAttached/')) {
      const volumes = this.#attached.get(name) ?? new Set();
      volumes[value ? 'add' : 'delete'](field.slice('volumesAttached/'.length));
      this.#attached.set(name, volumes);
      const volumesAttached = [...volumes].toSorted().map((volume) => ({ volume, device: '' }));
      return [tell(toApi.nodeObject(name), { type: 'PATCH_ATTACHED', volumesAttached })];
    }
    const isGone = field === 'exists' && value === false;
    if (kind === 'node' && isGone) {
      this.#attached.delete(name);
      return [tell(toApi.nodeObject(name), { type: 'DELETE' })];
    }
    if (kind !== 'pod') return [];
    if (isGone || field === 'deleting')
      return [tell(toApi.pod(name), { type: 'DELETE', uid: null, force: isGone })];
    if (field !== 'node' || typeof value !== 'string') return [];
    const { volumes = [], gracePeriodMs, stopTakesMs } = this.#workloads.living(name)?.order ?? {};
    const template = templateOf({ name, volumes, gracePeriodMs, stopTakesMs, node: value });
    return [
      tell(toApi.pod(name), { type: 'CREATE', template }),
      tell(toApi.pod(name), { type: 'BIND', node: value }),
    ];
  }

  readonly follow: Follower = (view, about) => {
    if (view.of === 'host' && view.state !== 'kubeletRunning') clearInterval(this.#leases.get(view.node));
    if (view.of === 'node-object') {
      if (!about || about.kind === 'register-node') this.#register(view.node);
      if (!about || about.kind === 'volumes-in-use') this.#writeInUse(view);
      if (view.hasCsiNode !== this.#hasCsiNode.get(view.node)) this.#writeCsiNode(view);
    }
    if (view.of === 'pod' && (!about || about.kind === 'pod-status' || about.kind === 'delete-pod'))
      this.#writePod(view);
  };

  #register(node: string): void {
    const name = this.#cluster.names.nodes.real(node);
    this.#queue(() => registerNode(this.#cluster, name, this.#cluster.world.nodeZone(node)));
    clearInterval(this.#leases.get(node));
    this.#leases.set(
      node,
      setInterval(() => void renewLease(this.#cluster, name), LEASE_PERIOD_MS),
    );
  }

  #writeInUse({ node, object }: ViewOf<'node-object'>): void {
    const { api, names } = this.#cluster;
    const volumesInUse = object?.volumesInUse.map((volume) => names.ids.uniqueName(volume));
    this.#queue(() => api.patch('nodes', `${names.nodes.real(node)}/status`, { status: { volumesInUse } }));
  }

  #writeCsiNode({ node, hasCsiNode }: ViewOf<'node-object'>): void {
    const { api, names, world, config } = this.#cluster;
    const name = names.nodes.real(node);
    const allocatable = { count: config.cloud.attachLimit(world.node(node)) };
    const drivers = hasCsiNode ? [{ name: DRIVER_NAME, nodeID: names.ids.instance(node), allocatable }] : [];
    const annotations = { 'storage.alpha.kubernetes.io/migrated-plugins': IN_TREE_PLUGIN };
    const csiNode = { metadata: { name, annotations }, spec: { drivers } };
    this.#hasCsiNode.set(node, hasCsiNode);
    this.#queue(async () => (await api.patch('csinodes', name, csiNode)) ?? api.create('csinodes', csiNode));
  }

  #writePod({ pod, phase, running }: ViewOf<'pod'>): void {
    const { api } = this.#cluster;
    const real = this.#workloads.living(pod)?.real;
    if (!real) return;
    const state = running ? { running: {} } : { terminated: { exitCode: 0 } };
    const status = {
      ...(running && { phase: 'Running' }),
      conditions: [{ type: 'Ready', status: running ? 'True' : 'False' }],
      containerStatuses: [
        { name: 'app', image: 'app:1', imageID: 'app', ready: running, restartCount: 0, state },
      ],
    };
    this.#queue(() =>
      phase === 'gone'
        ? api.delete('pods', real.name, { gracePeriodSeconds: 0, preconditions: { uid: real.uid } })
        : api.patch('pods', `${real.name}/status`, { status }),
    );
  }
}
