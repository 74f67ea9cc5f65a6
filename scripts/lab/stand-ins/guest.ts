import { setTimeout as sleep } from 'node:timers/promises';
import { status as codes } from '@grpc/grpc-js';
import { eventId } from '../../../src/engine/event-id.ts';
import type { KindAt } from '../../../src/model/components.ts';
import { volumesLimit } from '../../../src/model/csi/node-plugin.ts';
import { flexible, type Subject } from '../../../src/model/events.ts';
import { toKubelet } from '../../../src/model/kubelet/addresses.ts';
import { tell } from '../../../src/model/wiring.ts';
import type { FaultWindow } from '../../../src/scenario/types.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Workloads } from '../cluster/workloads.ts';
import type { MountWork } from './node-plugin.ts';
import type { ContainerWork } from './runtime.ts';
import { STAND_IN_ERROR } from '../shapes.ts';
import type { Surroundings } from './surroundings.ts';

/** The work that a real kubelet asks of one node. It takes the scenario's times, and meets its faults and edits. */
export function guestWork(
  { scenario, config, names, world, clock }: Cluster,
  node: string,
  surroundings: Surroundings,
  workloads: Workloads,
): MountWork & ContainerWork {
  const occurrences = new Map<string, number>();
  const { ms } = config;
  const staged = new Set(scenario.pods.flatMap((pod) => (pod.node === node ? pod.volumes : [])));
  /** The stages in flight. A plugin that stops loses them. */
  let staging = new Set<string>();
  let slots: number | undefined;

  /** Takes as long as the model's event of the same id, and gives the edits of that event. */
  async function step(kind: KindAt<'kubelet'>, subject: Subject, takesMs: number) {
    if (clock.nowMs < 0) return [];
    const { series } = flexible({ actor: 'kubelet', kind, node, ...subject });
    const occurrence = (occurrences.get(series) ?? 0) + 1;
    occurrences.set(series, occurrence);
    const edits = scenario.edits.filter(({ event }) => event === eventId(series, occurrence));
    await sleep(Math.max(0, takesMs + (edits.find((edit) => 'shiftMs' in edit)?.shiftMs ?? 0)));
    return edits;
  }

  function striking<Kind extends FaultWindow['kind']>(kind: Kind, volume: string) {
    return scenario.faults.filter(
      (fault): fault is FaultWindow & { kind: Kind } =>
        fault.kind === kind &&
        (fault.volume ?? volume) === volume &&
        (fault.node ?? node) === node &&
        fault.fromMs <= clock.nowMs &&
        clock.nowMs < (fault.untilMs ?? Infinity),
    );
  }

  function failIfStruck(kind: 'unmount-fails' | 'node-plugin-down', volume: string): void {
    if (striking(kind, volume).length > 0) throw new Error(STAND_IN_ERROR + kind);
  }

  /** The driver answers Aborted while a stage is in flight, which leaves the kubelet uncertain of the mount. */
  function failIfStaging(volume: string): void {
    if (staging.has(volume))
      throw Object.assign(new Error(`${STAND_IN_ERROR}call-in-flight`), { code: codes.ABORTED });
  }

  async function unmount(kind: 'unmount' | 'unmount-device', volume: string) {
    const edits = await step(kind, { volume }, ms.unmount);
    failIfStruck('node-plugin-down', volume);
    failIfStruck('unmount-fails', volume);
    if (edits.some((edit) => 'fault' in edit)) throw new Error(`${STAND_IN_ERROR}unmount-fails`);
  }

  surroundings.follow((view) => {
    if (view.of === 'host' && view.node === node && view.state === 'off') staged.clear();
    if (view.of === 'node-plugin' && view.node === node && !view.registered) staging = new Set();
    if (view.of === 'instance' && view.node === node) slots = view.slots;
  });
  const podOf = (uid: string) => ({ pod: workloads.pods.get(uid)?.name });
  return {
    start: (uid) => step('containers-started', podOf(uid), ms.containerStart),
    stop(uid, withinMs) {
      const takesMs = workloads.pods.get(uid)?.order.stopTakesMs ?? ms.containerStop;
      return step('containers-stopped', podOf(uid), Math.min(takesMs, withinMs));
    },
    info: () => ({
      instance: names.ids.instance(node),
      limit: volumesLimit(world.node(node), slots, config),
    }),
    hasExtraMount: (disk) =>
      striking('extra-mount', names.volumeOf(disk)).some((fault) => fault.in === 'host'),
    async stage(disk, device) {
      const volume = names.volumeOf(disk);
      failIfStruck('node-plugin-down', volume);
      failIfStaging(volume);
      const slowMs = staged.has(volume) ? undefined : striking('slow-mount', volume)[0]?.takesMs;
      const calls = staging.add(volume);
      await step('mount', { volume }, slowMs ?? ms.mount);
      calls.delete(volume);
      if (calls !== staging) throw new Error(`${STAND_IN_ERROR}node-plugin-down`);
      if (staged.has(volume)) return;
      const views = surroundings.tell([tell(toKubelet.host(node), { type: 'MOUNT_DEVICE', volume, device })]);
      if (!views.some((view) => view.of === 'host')) throw new Error(`${STAND_IN_ERROR}no-device`);
      staged.add(volume);
    },
    publish: (disk) => failIfStruck('node-plugin-down', names.volumeOf(disk)),
    unpublish: (disk) => unmount('unmount', names.volumeOf(disk)),
    async unstage(disk) {
      const volume = names.volumeOf(disk);
      failIfStaging(volume);
      await unmount('unmount-device', volume);
      staged.delete(volume);
      surroundings.tell([tell(toKubelet.host(node), { type: 'UNMOUNT_DEVICE', volume })]);
    },
  };
}
