import { to } from '../../model/addresses.ts';
import type { KubeletError, MountOperationEvent } from '../../model/node/mount-operation.ts';
import { isTimer } from '../../model/wiring.ts';
import { allNodes } from '../../model/world.ts';
import type { NoteOf } from '../run-record.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote } from './go-format.ts';
import { hasDetailedMessages, operationFailure, operationsFile, phrasesFor } from './phrases.ts';
import {
  attachmentOn,
  kubeletSource,
  sentBy,
  type Edge,
  type Entry,
  type Scene,
  type Writer,
} from './scene.ts';

/** One operation of one kubelet. */
class Job {
  readonly #scene: Scene;
  readonly #volume: string;
  readonly #node: string;
  readonly #say: ReturnType<typeof phrasesFor>;
  readonly #detailed: boolean;

  constructor(scene: Scene, volume: string, node: string, uid: string) {
    this.#scene = scene;
    this.#volume = volume;
    this.#node = node;
    this.#say = phrasesFor(scene, volume, node, uid);
    this.#detailed = hasDetailedMessages(scene);
  }

  started({ operation, device }: NoteOf<'kubelet-started'>): void {
    const { forPod, specAndPod } = this.#say;
    if (operation === 'verify') {
      const message = this.#detailed
        ? forPod('operationExecutor.VerifyControllerAttachedVolume started')
        : `VerifyControllerAttachedVolume operation started for volume ${specAndPod}`;
      this.#log({ file: 'reconciler', message });
    } else if (operation === 'mount') {
      this.#report(
        this.#detailed
          ? forPod('MountVolume.WaitForAttach entering', `DevicePath ${quote(device)}`)
          : `Entering MountVolume.WaitForAttach for volume ${specAndPod} DevicePath: ${quote(device)}`,
      );
    }
  }

  foundDevice(device: string): void {
    this.#log({
      file: 'attacher',
      message: `Successfully found attached AWS Volume ${quote(this.#scene.ids.awsId(this.#volume))}.`,
      caution: this.#isAt(device) || this.#foundByNvmeLink() ? null : CAUTIONS.wrongDisk,
    });
    this.passed('WaitForAttach');
  }

  passed(step: 'WaitForAttach' | 'MountDevice' | 'SetUp'): void {
    const prefix = `MountVolume.${step} succeeded`;
    this.#report(this.#detailed ? this.#say.forPod(prefix) : `${prefix} for volume ${this.#say.specAndPod}.`);
  }

  succeeded({ operation, device }: NoteOf<'kubelet-finished'>): void {
    const { forPod, specAndPod, unique, pod, pv, spec } = this.#say;
    if (operation === 'verify') {
      this.#report(
        this.#detailed
          ? forPod('Controller attach succeeded', `device path: ${quote(device)}`)
          : `Controller successfully attached volume ${specAndPod} devicePath: ${quote(device)}`,
        this.#isAt(device) ? null : CAUTIONS.falseVerify,
      );
    } else if (operation === 'mount') {
      this.passed('SetUp');
    } else if (operation === 'unmount') {
      const outerName = `(OuterVolumeSpecName: ${quote(this.#volume)})`;
      this.#report(`UnmountVolume.TearDown succeeded for volume ${unique} ${outerName} ${pod}. ${GAP}`);
    } else {
      this.#report(`UnmountDevice succeeded for volume ${this.#detailed ? `${pv} ${GAP}` : `${spec}.`}`);
    }
  }

  failed(error: KubeletError): void {
    this.#log(operationFailure(this.#scene, to.kubeletSlot, this.#volume, this.#errorText(error)));
  }

  forgot(device: string): void {
    if (this.#scene.minor < 6) return;
    const message = this.#detailed
      ? this.#say.onNode('Volume detached', `DevicePath ${quote(device)}`)
      : `Detached volume ${this.#say.spec} devicePath: ${quote(device)}`;
    this.#log({ file: 'reconciler', message, caution: CAUTIONS.kubeletDetached });
  }

  #errorText(error: KubeletError): string {
    const { forPod, specAndPod } = this.#say;
    const stepFailed = (step: string, reason: string) =>
      this.#detailed
        ? forPod(`MountVolume.${step} failed`, `: ${reason}`)
        : `MountVolume.${step} failed for volume ${specAndPod} with: ${reason}`;
    const inUseList = "added to the list of VolumesInUse in the node's volume status";
    switch (error) {
      case 'not-reported-in-use':
        return this.#detailed
          ? forPod(`Volume has not been ${inUseList}`)
          : `Volume ${specAndPod} has not yet been ${inUseList}.`;
      case 'not-in-node-status':
        return this.#detailed
          ? forPod('Volume not attached according to node status')
          : `Volume ${specAndPod} is not yet attached according to node status.`;
      case 'device-timeout': {
        const awsId = quote(this.#scene.ids.awsId(this.#volume));
        const text = `not find attached AWS Volume ${awsId}. Timeout waiting for mount paths to be created`;
        return stepFailed('WaitForAttach', this.#scene.minor >= 13 ? `could ${text}` : `Could ${text}.`);
      }
      case 'empty-device-path':
        return stepFailed('WaitForAttach', GAP);
      case 'device-vanished':
        return stepFailed('MountDevice', GAP);
      default:
        return GAP;
    }
  }

  #isAt(device: string): boolean {
    return attachmentOn(this.#scene, this.#volume, this.#node)?.device === device;
  }

  #foundByNvmeLink(): boolean {
    const { config, scenario } = this.#scene.run;
    const hypervisor = allNodes(scenario).find(({ name }) => name === this.#node)?.hypervisor;
    return config.findsNvmeLinks && hypervisor === 'nitro';
  }

  #report(message: string, caution?: string | null): void {
    this.#log({ file: operationsFile(this.#scene), message, caution });
  }

  #log(entry: Entry): void {
    this.#scene.log(kubeletSource(this.#node), entry);
  }
}

function cachedPath({ from: { view } }: Edge): string {
  return (view?.of === 'kubelet-volume' ? view.device : null) ?? '';
}

/** The kubelet's volume manager and its operations. */
export function mountWriter(): Writer {
  /** Notes name a pod, but only the job tells apart two lives of one name. */
  const running = new Map<string, { readonly uid: string; readonly device: string }>();
  return (scene, { kind, names }, edge) => {
    if (kind !== to.volumeManager.kind && kind !== to.mountOperation.kind) return;
    const key = JSON.stringify(names);
    const start = sentBy<MountOperationEvent & { type: 'START' }>(edge, to.mountOperation, 'START');
    if (start) running.set(key, start.message.job);
    const [volume = '', node = ''] = names;
    const { uid = '', device = '' } = running.get(key) ?? {};
    const job = new Job(scene, volume, node, uid);
    if (isTimer(edge.message, 'deviceCheck')) job.foundDevice(device);
    if (sentBy(edge, to.volumeManager, 'DEVICE_MOUNTED')) job.passed('MountDevice');
    for (const note of edge.notes) {
      if (note.kind === 'kubelet-started') job.started(note);
      else if (note.kind === 'kubelet-forgot') job.forgot(cachedPath(edge));
      else if (note.kind === 'kubelet-finished' && note.error !== null) job.failed(note.error);
      else if (note.kind === 'kubelet-finished') job.succeeded(note);
    }
  };
}
