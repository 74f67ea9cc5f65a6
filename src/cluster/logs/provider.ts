import type { NoteOf } from '../../model/trace.ts';
import { quote } from './go-format.ts';
import { hasDetailedMessages } from './phrases.ts';
import { attachError, danglingCaution, wrappedError } from './provider-errors.ts';
import { deviceNameWriter, pollWriter, throttleWriter } from './provider-lines.ts';
import { reclaimWriter } from './reclaim-lines.ts';
import { CONTROLLER_SOURCE, type Scene, type Writer } from './scene.ts';

/** An error's text, and why it misleads if it does. */
export interface Failure {
  readonly text: string;
  readonly caution: string | null;
}

/** One side of the controller's seam: what it logs itself, and the errors that it hands to the controller. */
export interface Provider {
  readonly writers: readonly Writer[];
  attachFailed(scene: Scene, note: NoteOf<'attach-failed'>): Failure;
  detachFailed(scene: Scene, note: NoteOf<'detach-failed'>): Failure;
}

export function inTreeProvider(): Provider {
  return {
    writers: [throttleWriter(), deviceNameWriter(), pollWriter(), reclaimWriter()],
    attachFailed(scene, { volume, node, error }) {
      const text = attachError(scene, volume, node, error);
      const caution = danglingCaution(scene, volume, error);
      const target = hasDetailedMessages(scene) ? ` to node ${quote(node)}` : '';
      const message = `Error attaching volume ${quote(scene.ids.awsId(volume))}${target}: ${text}`;
      scene.log(CONTROLLER_SOURCE, { file: 'attacher', severity: 'E', message, caution });
      return { text, caution };
    },
    detachFailed: (scene, { volume, error }) => ({ text: wrappedError(scene, volume, error), caution: null }),
  };
}
