import { to } from '../../model/addresses.ts';
import { noteOf, type NoteOf } from '../../model/trace.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote, structured } from './go-format.ts';
import {
  CONTROLLER_LOGGER,
  hasDetailedMessages,
  hasStructuredLines,
  operationFailure,
  operationsFile,
  phrasesFor,
} from './phrases.ts';
import { wrappedError } from './provider-errors.ts';
import type { Provider } from './provider.ts';
import { attachmentOn, CONTROLLER_SOURCE, nodeFrameOf, type Scene, type Writer } from './scene.ts';

const FORCED =
  'This volume is not safe to detach, but maxWaitForUnmountDuration 6m0s expired, force detaching';

function structuredStart(scene: Scene, { volume, node, forced }: NoteOf<'detach-started'>): string {
  const entry = nodeFrameOf(scene, volume, node)?.asow;
  const start = 'attacherDetacher.DetachVolume started';
  const subject = { node, volumeName: scene.ids.uniqueName(volume) };
  if (!forced) return structured(start, { ...CONTROLLER_LOGGER, ...subject });
  if (entry?.outOfService && entry.unmountWait !== 'expired')
    return structured(`${start}: node has out-of-service taint, force detaching`, {
      ...CONTROLLER_LOGGER,
      ...subject,
    });
  const reason = 'this volume is not safe to detach, but maxWaitForUnmountDuration expired, force detaching';
  return structured(`${start}: ${reason}`, { ...CONTROLLER_LOGGER, duration: '6m0s', ...subject });
}

function started(scene: Scene, note: NoteOf<'detach-started'>): void {
  const { volume, node, forced } = note;
  const entry = nodeFrameOf(scene, volume, node)?.asow;
  const isNeedless = entry?.unmountWait === 'expired' && !entry.mountedByNode;
  const caution = forced ? CAUTIONS[isNeedless ? 'forcedButUnmounted' : 'forceDetach'] : null;
  if (hasStructuredLines(scene)) {
    scene.log(CONTROLLER_SOURCE, { file: 'reconciler', message: structuredStart(scene, note), caution });
    return;
  }
  const say = phrasesFor(scene, volume, node);
  const oldSuffix = scene.minor >= 4 ? `. ${FORCED}` : ' due to maxWaitForUnmountDuration expiry.';
  scene.log(CONTROLLER_SOURCE, {
    file: 'reconciler',
    severity: forced && hasDetailedMessages(scene) ? 'W' : 'I',
    message: hasDetailedMessages(scene)
      ? say.onNode('attacherDetacher.DetachVolume started', forced ? FORCED : '')
      : `Started DetachVolume for volume ${say.unique} from node ${say.node}${forced ? oldSuffix : ''}`,
    caution: scene.minor >= 4 ? caution : null,
  });
}

function report(scene: Scene, prefix: string, volume: string, node: string, caution?: string): void {
  const say = phrasesFor(scene, volume, node);
  scene.log(CONTROLLER_SOURCE, {
    file: operationsFile(scene),
    message: hasDetailedMessages(scene)
      ? say.onNode(prefix)
      : `${prefix} for volume ${say.spec} from node ${say.node}.`,
    caution,
  });
}

/** `checkIfAttachedToNode` logs this whether or not its caller then drops the error. */
function reportFailedCheck(scene: Scene, volume: string): void {
  const { call, detail } = scene.event.route.about;
  const error = noteOf(scene.event, 'ec2-replied')?.answer.error;
  if (!error || call !== 'DescribeVolumes' || !detail?.startsWith('detach-check')) return;
  const message = `Error describing volume ${scene.ids.awsId(volume)} with ${wrappedError(scene, volume, error)}`;
  scene.log(CONTROLLER_SOURCE, { file: 'aws', severity: 'W', message });
}

function succeeded(scene: Scene, { volume, node, skipped }: NoteOf<'detach-succeeded'>): void {
  const state = attachmentOn(scene, volume, node)?.state;
  const untrue = skipped === null ? CAUTIONS.falseDetach : CAUTIONS.unsentDetach;
  const caution = state === undefined ? undefined : untrue;
  reportFailedCheck(scene, volume);
  const askedFirst = scene.event.route.about.detail?.startsWith('detach-check');
  if (skipped !== null && askedFirst && !scene.run.config.on['detach-by-volume-lookup']) {
    const disk = quote(scene.ids.disk(volume));
    const message = `detach operation was successful. volume ${disk} is already detached from node ${quote(node)}.`;
    scene.log(CONTROLLER_SOURCE, { file: 'attacher', message, caution });
  }
  report(scene, 'DetachVolume.Detach succeeded', volume, node, caution);
}

function failureText(
  scene: Scene,
  { volume, node, error: cause }: NoteOf<'detach-failed'>,
  error: string,
): string {
  if (cause === 'still-in-use') return `${GAP} volume is still in use by node, according to Node status`;
  if (cause === 'node-not-found') return GAP;
  const say = phrasesFor(scene, volume, node);
  return hasDetailedMessages(scene)
    ? say.onNode('DetachVolume.Detach failed', `: ${error}`)
    : `DetachVolume.Detach failed for volume ${say.spec} from node ${say.node} with: ${error}`;
}

function failed(scene: Scene, note: NoteOf<'detach-failed'>, provider: Provider): void {
  reportFailedCheck(scene, note.volume);
  const { text, caution } = provider.detachFailed(scene, note);
  scene.log(CONTROLLER_SOURCE, {
    ...operationFailure(scene, to.controllerSlot, note.volume, failureText(scene, note, text)),
    caution,
  });
}

export function detachWriter(provider: Provider): Writer {
  return (scene, _, { notes }) => {
    for (const note of notes) {
      if (note.kind === 'detach-started') started(scene, note);
      else if (note.kind === 'detach-succeeded') succeeded(scene, note);
      else if (note.kind === 'detach-failed') failed(scene, note, provider);
      else if (note.kind === 'safe-to-detach')
        report(scene, 'Verified volume is safe to detach', note.volume, note.node);
    }
  };
}
