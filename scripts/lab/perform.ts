import { setTimeout as sleep } from 'node:timers/promises';
import { groups } from 'd3-array';
import type { View } from '../../src/model/components.ts';
import { configOf } from '../../src/model/config.ts';
import { World } from '../../src/model/world.ts';
import { workloadOf } from '../../src/scenario/inventory.ts';
import type { Change } from './changes.ts';
import { perform } from './cluster/actions.ts';
import { Clock, type Cluster } from './cluster/cluster.ts';
import { startControllerManager, startControlPlane } from './cluster/control-plane.ts';
import { Names } from './cluster/names.ts';
import { Programs, until } from './cluster/programs.ts';
import { realNode } from './cluster/real-node.ts';
import { createStorage } from './cluster/storage.ts';
import { Workloads } from './cluster/workloads.ts';
import type { Order } from './jobs.ts';
import { Observer } from './record/observer.ts';
import { Recorder, type Observations } from './record/recorder.ts';
import { startVolraceRecord, startWatches } from './record/volrace-record.ts';
import { hasRealKubelet } from './releases.ts';
import { CLOUD_CHECK_PERIOD_MS, CloudController } from './stand-ins/cloud-controller.ts';
import { addOtherNodes } from './stand-ins/empty-node.ts';
import { StandInKubelets } from './stand-ins/kubelet.ts';
import { forSidecars } from './stand-ins/mirror.ts';
import { provide } from './stand-ins/provisioner.ts';
import { sidecarWriter } from './stand-ins/sidecars.ts';
import { StartupTaints } from './stand-ins/startup-taint.ts';
import { Surroundings } from './stand-ins/surroundings.ts';

export interface Job extends Order {
  /** The folder of the real programs. */
  readonly bin: string;
}

/** Time for the last steps of the set-up, which change no API object, to end. */
const SETTLING_MS = 3000;
/** Evidence is collected at the end, and at a look that is at least this much earlier. */
const SAME_LOOK_MS = 10_000;

/** Brings the real cluster to the scenario's time 0. `show` has the stand-ins carry out their part of that state. */
async function setUp(
  cluster: Cluster,
  workloads: Workloads,
  observer: Observer,
  show: (of: View['of']) => void,
) {
  const { scenario } = cluster;
  const mounts = scenario.pods.flatMap(({ node, volumes }) =>
    volumes.map((volume) => [volume, node] as const),
  );
  await workloads.start();
  await createStorage(cluster);
  await addOtherNodes(cluster);
  startControllerManager(cluster.programs, scenario, cluster.config);
  for (const of of ['host', 'node-plugin', 'node-object'] as const) show(of);
  await until('the nodes', () =>
    scenario.nodes.every(
      ({ name }) => observer.fieldsOf('node', name)?.ready && observer.fieldsOf('csinode', name),
    ),
  );
  // The claim is bound after its PV, sometimes by a whole resync.
  for (const { name } of scenario.volumes)
    await until(`the claim ${name}`, async () => {
      const claim = await cluster.api.get('claims', cluster.names.volumes.real(name));
      return claim?.status?.phase === 'Bound';
    });
  for (const [, pods] of groups(scenario.pods, (pod) => workloadOf(pod) ?? Symbol()))
    await workloads.create(pods);
  await until('the VolumeAttachments', () =>
    mounts.every((pair) => observer.fieldsOf('volumeattachment', ...pair)),
  );
  show('va');
  show('pod');
  await until(
    'the pods',
    () =>
      scenario.pods.every(({ name }) => observer.fieldsOf('pod', name)?.running) &&
      mounts.every(([volume, node]) => observer.fieldsOf('node', node)?.[`volumesAttached/${volume}`]),
  );
  // A new Node is tainted as not ready until the node controller has seen it.
  for (const { name } of scenario.nodes)
    await until(`the taints to leave ${name}`, async () => {
      const node = await cluster.api.get('nodes', cluster.names.nodes.real(name));
      return !node?.spec?.taints?.length;
    });
  await sleep(SETTLING_MS);
}

/** The last state of each actor at time 0. */
function latest(views: readonly View[]): View[] {
  const nameOf = (view: View) =>
    ['of', 'volume', 'node', 'pod'].map((key) => Reflect.get(view, key) as unknown);
  return [...new Map(views.map((view) => [JSON.stringify(nameOf(view)), view])).values()];
}

/** Performs a scenario on a cluster of its own. It runs inside the sandbox. */
export async function performJob(job: Job): Promise<Observations> {
  const { scenario, durationMs, release, bin, output, volrace } = job;
  const programs = new Programs(bin, output);
  const clock = new Clock();
  const config = configOf(scenario);
  const cluster: Cluster = {
    scenario,
    config,
    world: new World(scenario),
    names: new Names(scenario),
    api: await startControlPlane(programs, config),
    programs,
    clock,
  };
  const workloads = new Workloads(cluster);
  const surroundings = new Surroundings(cluster, durationMs, hasRealKubelet(release));
  const cloudController = new CloudController(cluster);
  const startupTaints = new StartupTaints(cluster);
  const kubelets = hasRealKubelet(release) ? null : new StandInKubelets(cluster, workloads);
  const nodes = kubelets
    ? [kubelets.follow]
    : cluster.world.nodeNames.map((node) => realNode(cluster, node, surroundings, workloads));
  const followers = [sidecarWriter(cluster), cloudController.follow, startupTaints.follow, ...nodes];
  for (const follower of followers) surroundings.follow(follower);

  const passOn = (change: Change) => {
    const outputs = [...forSidecars(change), ...(kubelets?.forKubelets(change) ?? [])];
    startupTaints.see(change);
    if (clock.nowMs < 0) return;
    cloudController.see(change);
    if (change[1] === 'csinode' && change[3] === 'exists') surroundings.seeCsiNode(change);
    if (outputs.length > 0) surroundings.tell(outputs);
  };
  const observer = new Observer();
  const recorder = new Recorder(cluster, workloads);
  await observer.start(cluster, workloads, passOn);
  await recorder.start();
  await provide(cluster, surroundings);
  const lookAtMs = recorder.bestTimeToLook(durationMs);
  await setUp(cluster, workloads, observer, (of) => {
    for (const view of latest(surroundings.atTimeZero).filter((each) => each.of === of))
      for (const follower of followers) follower(view, null);
  });

  if (volrace) startWatches(programs);
  const stopVolraceRecord = volrace ? await startVolraceRecord(volrace, bin, output) : null;
  clock.zeroMs = Date.now();
  const at = (atMs: number) => sleep(Math.max(0, atMs - clock.nowMs));
  surroundings.advance();
  void (async () => {
    for (let atMs = 0; ; atMs += CLOUD_CHECK_PERIOD_MS) await at(atMs).then(() => cloudController.check());
  })();
  const looked = at(lookAtMs).then(async () => {
    await recorder.look();
    if (durationMs - lookAtMs > SAME_LOOK_MS) await recorder.collect();
  });
  const onDrain = (node: string, isRunning: boolean) => observer.seeDrain(node, isRunning, clock.nowMs);
  for (const action of scenario.actions.filter(({ atMs }) => atMs < durationMs)) {
    await at(action.atMs);
    await perform(action, { ...cluster, workloads, onDrain });
  }
  await at(durationMs);
  const changes = [...observer.changes];
  await stopVolraceRecord?.();
  await looked;
  await recorder.collect();
  await recorder.look(job.typed);
  return recorder.observations(changes);
}
