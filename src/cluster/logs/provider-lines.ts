import { to } from '../../model/addresses.ts';
import type { Attachment, Ec2Answer } from '../../model/cloud/records.ts';
import type { DeviceNamesEvent } from '../../model/controller/aws/device-names.ts';
import { noteOf, type NoteOf } from '../../model/trace.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, goDuration, quote } from './go-format.ts';
import { answeredCall } from './provider-errors.ts';
import { CONTROLLER_SOURCE, sentBy, type Edge, type Scene, type Writer } from './scene.ts';

function say(scene: Scene, message: string, caution?: string): void {
  scene.log(CONTROLLER_SOURCE, { file: 'aws', message, caution });
}

function letters(device: string): string {
  return device.slice(-2);
}

/** The SDK's handlers, which see every try of every call. */
export function throttleWriter(): Writer {
  return (scene, _, { notes }) => {
    if (scene.minor < 9) return;
    const request = `AWS request (ec2::${scene.event.route.about.call})`;
    const warn = (message: string, gist = message) =>
      scene.log(CONTROLLER_SOURCE, { file: 'retry_handler', severity: 'W', message, gist });
    for (const note of notes) {
      if (note.kind === 'ec2-replied' && note.answer.error === 'RequestLimitExceeded') {
        warn(`Got RequestLimitExceeded error on ${request}`);
      } else if (note.kind === 'request-held-back') {
        const gist = `Inserting delay before ${request} to avoid RequestLimitExceeded`;
        warn(`${gist}: ${goDuration(note.delayMs)}`, gist);
      }
    }
  };
}

/** `getMountDevice` and `endAttaching`. */
export function deviceNameWriter(): Writer {
  const reserved = new Map<string, string>();

  function assigned(scene: Scene, { volume, node, device, alreadyAttached }: NoteOf<'device-assigned'>) {
    const disk = scene.ids.disk(volume);
    if (alreadyAttached) {
      const status = scene.minor >= 17 ? `, volume status: ${GAP}` : '';
      const message = `Got assignment call for already-assigned volume: ${letters(device)}@${disk}${status}`;
      scene.log(CONTROLLER_SOURCE, { file: 'aws', severity: 'W', message });
      return;
    }
    reserved.set(JSON.stringify([volume, node]), device);
    const message = `Assigned mount device ${letters(device)} -> volume ${disk}`;
    scene.log(CONTROLLER_SOURCE, { file: 'aws', message, gist: `Assigned ${disk}` });
  }

  function released(scene: Scene, volume: string, node: string | undefined) {
    const key = JSON.stringify([volume, node]);
    const device = reserved.get(key);
    if (device === undefined) return;
    reserved.delete(key);
    const what = scene.minor >= 4 ? 'in-process attachment entry' : 'mount device mapping';
    const disk = scene.ids.disk(volume);
    const message = `Releasing ${what}: ${letters(device)} -> volume ${disk}`;
    scene.log(CONTROLLER_SOURCE, { file: 'aws', message, gist: `Releasing ${disk}` });
  }

  return (scene, _, edge) => {
    if (edge.to.view?.of === 'controller' && !edge.to.view.running) reserved.clear();
    for (const note of edge.notes) if (note.kind === 'device-assigned') assigned(scene, note);
    const release = sentBy<DeviceNamesEvent & { type: 'RELEASE' }>(edge, to.deviceNames, 'RELEASE');
    if (release) released(scene, release.message.volume, release.names[0]);
  };
}

function sayWaiting(scene: Scene, volume: string, actual: string, desired: string): void {
  const states = `state: actual=${actual}, desired=${desired}`;
  if (scene.minor <= 4) say(scene, `Waiting for volume ${states}`);
  else if (scene.minor >= 13) say(scene, `Waiting for volume ${quote(scene.ids.disk(volume))} ${states}`);
}

function pollAnswer(scene: Scene, { message }: Edge): Ec2Answer | undefined {
  const answer = message.type === 'ANSWER' ? noteOf(scene.event, 'ec2-replied')?.answer : undefined;
  return answer?.error === null && answeredCall(scene) ? answer : undefined;
}

/** `waitForAttachmentStatus`. */
export function pollWriter(): Writer {
  /** Upstream's variable, which a poll that lists no attachment leaves as it was. */
  const lastSeen = new Map<string, Attachment>();
  return (scene, { kind, names: [volume = ''] }, edge) => {
    if (kind !== to.attachmentPoll.kind) return;
    if (edge.message.type === 'WAIT') lastSeen.delete(volume);
    const answer = pollAnswer(scene, edge);
    if (!answer) return;
    const attachment = answer.volume?.attachment;
    if (attachment) lastSeen.set(volume, attachment);
    const desired = scene.event.route.about.detail?.startsWith('attach') ? 'attached' : 'detached';
    const actual = attachment?.state ?? 'detached';
    const leftOver = lastSeen.get(volume);
    if (actual !== desired) {
      if (noteOf(scene.event, 'attach-failed')?.error !== 'already-listed')
        sayWaiting(scene, volume, actual, desired);
    } else if (desired === 'detached' && leftOver && scene.minor >= 13) {
      const dump = `{\n  ${GAP}\n  State: ${quote(leftOver.state)},\n  ${GAP}\n}`;
      const message = `waitForAttachmentStatus returned non-nil attachment with state=detached: ${dump}`;
      say(scene, message, CAUTIONS.oldPollDump);
    }
  };
}
