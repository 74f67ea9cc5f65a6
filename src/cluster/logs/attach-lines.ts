import { to } from '../../model/addresses.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { NoteOf } from '../../model/trace.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, structured } from './go-format.ts';
import {
  CONTROLLER_LOGGER,
  hasDetailedMessages,
  hasStructuredLines,
  operationFailure,
  operationsFile,
  phrasesFor,
  podKey,
} from './phrases.ts';
import type { Failure, Provider } from './provider.ts';
import {
  attachmentOn,
  CONTROLLER_SOURCE,
  frameOf,
  podRef,
  wantedBy,
  type Scene,
  type Writer,
} from './scene.ts';
import type { Posting } from './types.ts';

function postOnPods(
  scene: Scene,
  { volume, node }: { readonly volume: string; readonly node: string },
  posting: Pick<Posting, 'type' | 'reason' | 'message' | 'caution'>,
): void {
  for (const uid of wantedBy(scene, volume, node))
    scene.post({ ...posting, object: podRef(uid), from: 'attachdetach-controller' });
}

function started(scene: Scene, { volume, node }: NoteOf<'attach-started'>): void {
  if (hasStructuredLines(scene)) {
    const message = structured('attacherDetacher.AttachVolume started', {
      ...CONTROLLER_LOGGER,
      volumeName: scene.ids.uniqueName(volume),
      nodeName: node,
      scheduledPods: wantedBy(scene, volume, node).map(podKey),
    });
    scene.log(CONTROLLER_SOURCE, { file: 'reconciler', message });
    return;
  }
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

function failed(scene: Scene, note: NoteOf<'attach-failed'>, { text: error, caution }: Failure): void {
  const { volume, node } = note;
  const say = phrasesFor(scene, volume, node);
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

const EXCLUSIVE = {
  'Multi-Attach error': {
    logged: "exclusively attached and can't be attached to another node",
    posted: "exclusively attached to one node and can't be attached to another",
  },
  'Waiting for detach': {
    logged: 'exclusively attached, waiting on detach before it can be attached to another node',
    posted: 'exclusively attached to one node, waiting on detach before it can be attached to another node',
  },
};

function heldBack(scene: Scene, note: NoteOf<'multi-attach'>): void {
  const say = phrasesFor(scene, note.volume, note.node);
  const holders =
    frameOf(scene, note.volume)
      ?.nodes.filter(({ asow }) => asow?.confirmed)
      .map(({ node }) => node) ?? [];
  const users = holders.flatMap((node) => wantedBy(scene, note.volume, node));
  const namesPods = scene.minor >= 9 && users.length > 0;
  const prefix = scene.run.config.on['waiting-for-detach-wording']
    ? 'Waiting for detach'
    : 'Multi-Attach error';
  const { logged, posted } = namesPods
    ? { logged: 'used by pods', posted: `used by pod(s) ${users.map(podName).join(', ')}` }
    : EXCLUSIVE[prefix];
  const fields = {
    ...CONTROLLER_LOGGER,
    ...(namesPods && { pods: users.map(podKey) }),
    attachedTo: holders,
    volume: GAP,
  };
  scene.log(
    CONTROLLER_SOURCE,
    hasStructuredLines(scene)
      ? {
          file: 'reconciler',
          message: structured(
            `${prefix}: volume is ${namesPods && prefix === 'Waiting for detach' ? 'in use by pods' : `already ${logged}`}`,
            fields,
          ),
        }
      : {
          file: 'reconciler',
          severity: 'W',
          message: say.fromNode(
            prefix,
            `Volume is already ${namesPods ? logged : 'exclusively attached to'} ${GAP}`,
          ),
          caution: CAUTIONS.attachFromNode,
        },
  );
  const message = `${prefix} for volume ${say.pv} Volume is already ${posted}`;
  postOnPods(scene, note, {
    type: 'Warning',
    reason: 'FailedAttachVolume',
    message,
    caution: CAUTIONS.multiAttach,
  });
}

export function attachWriter(provider: Provider): Writer {
  return (scene, _, { notes }) => {
    for (const note of notes) {
      if (note.kind === 'attach-started') started(scene, { ...note, kind: note.kind });
      else if (note.kind === 'multi-attach') heldBack(scene, { ...note, kind: note.kind });
      else if (note.kind === 'attach-succeeded') succeeded(scene, note);
      else if (note.kind === 'attach-failed') failed(scene, note, provider.attachFailed(scene, note));
    }
  };
}
