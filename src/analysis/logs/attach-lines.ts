import { to } from '../../model/addresses.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { NoteOf } from '../run-record.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote } from './go-format.ts';
import { hasDetailedMessages, operationFailure, operationsFile, phrasesFor } from './phrases.ts';
import { attachError, danglingCaution } from './provider-errors.ts';
import { attachmentOn, CONTROLLER_SOURCE, frameOf, podRef, type Scene, type Writer } from './scene.ts';
import type { Posting } from './types.ts';

function postOnPods(
  scene: Scene,
  { volume, node }: { readonly volume: string; readonly node: string },
  posting: Pick<Posting, 'type' | 'reason' | 'message' | 'caution'>,
): void {
  for (const pod of frameOf(scene, volume)?.desired ?? []) {
    if (pod.node === node)
      scene.post({ ...posting, object: podRef(pod.uid), from: 'attachdetach-controller' });
  }
}

function started(scene: Scene, { volume, node }: NoteOf<'attach-started'>): void {
  const say = phrasesFor(scene, volume, node);
  scene.log(CONTROLLER_SOURCE, {
    file: 'reconciler',
    ...(hasDetailedMessages(scene)
      ? { message: say.fromNode('attacherDetacher.AttachVolume started'), caution: CAUTIONS.attachFromNode }
      : { message: `Started AttachVolume for volume ${say.unique} to node ${say.node}` }),
  });
}

function succeeded(scene: Scene, note: NoteOf<'attach-succeeded'>): void {
  const say = phrasesFor(scene, note.volume, note.node);
  const done = 'AttachVolume.Attach succeeded';
  const untrue = attachmentOn(scene, note.volume, note.node) ? null : CAUTIONS.falseAttach;
  scene.log(CONTROLLER_SOURCE, {
    file: operationsFile(scene),
    message: hasDetailedMessages(scene)
      ? say.fromNode(done)
      : `${done} for volume ${say.spec} from node ${say.node}.`,
    caution: untrue ?? CAUTIONS.attachFromNode,
  });
  if (scene.minor < 10) return;
  const message = `${done} for volume ${say.pv}`;
  postOnPods(scene, note, { type: 'Normal', reason: 'SuccessfulAttachVolume', message, caution: untrue });
}

function failureText(scene: Scene, say: ReturnType<typeof phrasesFor>, error: string): string {
  if (hasDetailedMessages(scene)) return say.fromNode('AttachVolume.Attach failed', `: ${error}`);
  return scene.minor >= 4
    ? `Failed to attach volume ${say.pv} on node ${say.node} with: ${error}`
    : `AttachVolume.Attach failed for volume ${say.spec} from node ${say.node} with: ${error}`;
}

function failed(scene: Scene, note: NoteOf<'attach-failed'>): void {
  const { volume, node } = note;
  const say = phrasesFor(scene, volume, node);
  const error = attachError(scene, volume, node, note.error);
  const caution = danglingCaution(scene, volume, note.error);
  const target = hasDetailedMessages(scene) ? ` to node ${say.node}` : '';
  scene.log(CONTROLLER_SOURCE, {
    file: 'attacher',
    severity: 'E',
    message: `Error attaching volume ${quote(scene.ids.awsId(volume))}${target}: ${error}`,
    caution,
  });

  const panicked = note.event === 'panicked';
  const text = panicked
    ? `recovered from panic "${GAP}". (err=<nil>) Call stack:\n${GAP}`
    : failureText(scene, say, error);
  scene.log(CONTROLLER_SOURCE, {
    ...operationFailure(scene, to.controllerSlot, volume, text),
    caution: panicked
      ? CAUTIONS.panic
      : (caution ?? (text.includes(' from node ') ? CAUTIONS.attachFromNode : null)),
  });

  if (note.event !== 'posted') return;
  postOnPods(scene, note, {
    type: 'Warning',
    reason: scene.minor >= 9 ? 'FailedAttachVolume' : 'FailedMount',
    message: hasDetailedMessages(scene) ? `AttachVolume.Attach failed for volume ${say.pv} : ${error}` : text,
    caution,
  });
}

function heldBack(scene: Scene, note: NoteOf<'multi-attach'>): void {
  const say = phrasesFor(scene, note.volume, note.node);
  const frame = frameOf(scene, note.volume);
  const holders = frame?.nodes.filter(({ asow }) => asow?.confirmed).map(({ node }) => node) ?? [];
  const users =
    frame?.desired.filter(({ node }) => holders.includes(node)).map(({ uid }) => podName(uid)) ?? [];
  const namesPods = scene.minor >= 9 && users.length > 0;
  const [logged, posted] = namesPods
    ? [`used by pods ${GAP}`, `used by pod(s) ${users.join(', ')}`]
    : [`exclusively attached to ${GAP}`, "exclusively attached to one node and can't be attached to another"];
  scene.log(CONTROLLER_SOURCE, {
    file: 'reconciler',
    severity: 'W',
    message: say.fromNode('Multi-Attach error', `Volume is already ${logged}`),
    caution: CAUTIONS.attachFromNode,
  });
  const message = `Multi-Attach error for volume ${say.pv} Volume is already ${posted}`;
  postOnPods(scene, note, { type: 'Warning', reason: 'FailedAttachVolume', message, caution: null });
}

export function attachWriter(): Writer {
  return (scene, _, { notes }) => {
    for (const note of notes) {
      if (note.kind === 'attach-started') started(scene, { ...note, kind: note.kind });
      else if (note.kind === 'multi-attach') heldBack(scene, { ...note, kind: note.kind });
      else if (note.kind === 'attach-succeeded') succeeded(scene, note);
      else if (note.kind === 'attach-failed') failed(scene, note);
    }
  };
}
