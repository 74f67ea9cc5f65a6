import { to } from '../../model/addresses.ts';
import type { KubeletError, MountOperationEvent } from '../../model/node/mount-operation.ts';
import type { Operation } from '../../model/operation-slot.ts';
import type { NoteOf } from '../../model/trace.ts';
import { isTimer } from '../../model/wiring.ts';
import { allNodes } from '../../model/world.ts';
import { CAUTIONS } from './cautions.ts';
import { kubeletFailure } from './csi/node-lines.ts';
import { GAP, quote, structured } from './go-format.ts';
import {
  hasDetailedMessages,
  hasStructuredLines,
  operationFailure,
  operationsFile,
  phrasesFor,
  podKey,
} from './phrases.ts';
import {
  attachmentOn,
  kubeletSource,
  podRef,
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
  readonly #uid: string;
  readonly #say: ReturnType<typeof phrasesFor>;
  readonly #detailed: boolean;

  constructor(scene: Scene, volume: string, node: string, uid: string) {
    this.#scene = scene;
    this.#volume = volume;
    this.#node = node;
    this.#uid = uid;
    this.#say = phrasesFor(scene, volume, node, uid);
    this.#detailed = hasDetailedMessages(scene);
  }

  started({ operation, device }: NoteOf<'kubelet-started'>): void {
    const { forPod, specAndPod } = this.#say;
    if (operation === 'verify') {
      const message = this.#detailed
        ? forPod('operationExecutor.VerifyControllerAttachedVolume started')
        : `VerifyControllerAttachedVolume operation started for volume ${specAndPod}`;
      this.#reconcile(message, { pod: podKey(this.#uid) });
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

  foundAttachment(): void {
    const name = quote(this.#scene.ids.attachment(this.#volume, this.#node));
    this.#report(
      this.#say.forPod('MountVolume.WaitForAttach succeeded', `DevicePath ${name}`),
      CAUTIONS.attachmentAsPath,
    );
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
        this.#isAt(device)
          ? null
          : this.#scene.csiYear === null
            ? CAUTIONS.falseVerify
            : CAUTIONS.falseStatus,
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

  failed(operation: Operation, error: KubeletError): void {
    const scene = this.#scene;
    const failure =
      scene.csiYear === null ? null : kubeletFailure(scene, this.#volume, this.#node, operation, error);
    if (failure) {
      const { step, text, caution } = failure;
      const podUid = operation === 'unmount' ? scene.ids.podUid(this.#uid) : '';
      const subject = operation === 'mount' || operation === 'unmount' ? this.#say.forPod : this.#say.onNode;
      const detailed = subject(`${step} failed`, `: ${text}`);
      this.#log({ ...operationFailure(scene, to.kubeletSlot, this.#volume, detailed, podUid), caution });
      if (operation !== 'mount') return;
      const message = `${step} failed for volume ${this.#say.pv} : ${text}`;
      scene.post({
        object: podRef(this.#uid),
        type: 'Warning',
        reason: 'FailedMount',
        from: 'kubelet',
        message,
        caution,
      });
      return;
    }
    this.#log(operationFailure(this.#scene, to.kubeletSlot, this.#volume, this.#errorText(error)));
  }

  forgot(device: string): void {
    if (this.#scene.minor < 6) return;
    const message = this.#detailed
      ? this.#say.onNode(
          'Volume detached',
          `DevicePath ${quote(this.#scene.csiYear === null ? device : GAP)}`,
        )
      : `Detached volume ${this.#say.spec} devicePath: ${quote(device)}`;
    this.#reconcile(message, {}, CAUTIONS.kubeletDetached);
  }

  #errorText(error: KubeletError): string {
    const { forPod, specAndPod } = this.#say;
    const stepFailed = (step: string, reason: string) =>
      this.#detailed
        ? forPod(`MountVolume.${step} failed`, `: ${reason}`)
        : `MountVolume.${step} failed for volume ${specAndPod} with: ${reason}`;
    const awsId = quote(this.#scene.ids.awsId(this.#volume));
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
        const text = `not find attached AWS Volume ${awsId}. Timeout waiting for mount paths to be created`;
        return stepFailed('WaitForAttach', this.#scene.minor >= 13 ? `could ${text}` : `Could ${text}.`);
      }
      case 'empty-device-path':
        return stepFailed(
          'WaitForAttach',
          `WaitForAttach failed for AWS Volume ${awsId}: devicePath is empty.`,
        );
      case 'device-vanished':
        return stepFailed('MountDevice', GAP);
      default:
        return GAP;
    }
  }

  #isAt(device: string): boolean {
    const attachment = attachmentOn(this.#scene, this.#volume, this.#node);
    // With CSI the node status carries no path.
    return attachment !== null && (this.#scene.csiYear !== null || attachment.device === device);
  }

  #foundByNvmeLink(): boolean {
    const { config, scenario } = this.#scene.run;
    const hypervisor = allNodes(scenario).find(({ name }) => name === this.#node)?.hypervisor;
    return config.findsNvmeLinks && hypervisor === 'nitro';
  }

  /** In 1.21 the reconciler began to quote its messages, and later it added keys. */
  #reconcile(text: string, fields: Readonly<Record<string, string>>, caution?: string): void {
    const isStructured = hasStructuredLines(this.#scene);
    const isQuoted = isStructured || (this.#scene.csiYear !== null && this.#scene.minor >= 21);
    const message = isQuoted ? structured(text, isStructured ? fields : {}) : text;
    this.#log({ file: isStructured ? 'reconciler_common' : 'reconciler', message, caution });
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

function readsAttached({ message, notes }: Edge): boolean {
  return (
    message.type === 'VA_READ' &&
    !notes.some((note) => note.kind === 'kubelet-finished' && note.error?.startsWith('va-'))
  );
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
    if (readsAttached(edge)) job.foundAttachment();
    if (sentBy(edge, to.volumeManager, 'DEVICE_MOUNTED')) job.passed('MountDevice');
    for (const note of edge.notes) {
      if (note.kind === 'kubelet-started') job.started(note);
      else if (note.kind === 'kubelet-forgot') job.forgot(cachedPath(edge));
      else if (note.kind === 'kubelet-finished' && note.error !== null)
        job.failed(note.operation, note.error);
      else if (note.kind === 'kubelet-finished') job.succeeded(note);
    }
  };
}
