import { to } from '../../model/addresses.ts';
import type { NodeObjectEvent } from '../../model/api-server/node-object.ts';
import type { Mapping } from '../../model/cloud/records.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote } from './go-format.ts';
import { hasStructuredLines, operationsFile, phrasesFor } from './phrases.ts';
import { attachmentOn, CONTROLLER_SOURCE, sentBy, type Scene, type Writer } from './scene.ts';

function writtenText({ ids, minor }: Scene, node: string, written: readonly Mapping[]): string | null {
  if (minor <= 3) return `Updating status for node ${quote(node)} succeeded. patchBytes: ${GAP}`;
  if (minor < 13) return null;
  const list = written.map(({ volume, device }) => `{${ids.uniqueName(volume)} ${device}}`).join(' ');
  return `Updating status "${GAP}" for node ${quote(node)} succeeded. VolumesAttached: [${list}]`;
}

/** The controller's writes of `volumesAttached`. */
export function statusWriter(): Writer {
  const patches = new Map<string, readonly Mapping[]>();
  return (scene, { kind, names: [node = ''] }, edge) => {
    if (kind !== to.statusUpdater.kind || hasStructuredLines(scene)) return;
    if (edge.message.type === 'WRITTEN' && 'ok' in edge.message && edge.message.ok) {
      const message = writtenText(scene, node, patches.get(node) ?? []);
      if (message !== null) scene.log(CONTROLLER_SOURCE, { file: 'node_status_updater', message });
    }
    const patch = sentBy<NodeObjectEvent & { type: 'PATCH_ATTACHED' }>(edge, to.nodeObject, 'PATCH_ATTACHED');
    if (patch) patches.set(node, patch.message.volumesAttached);
  };
}

/** `VerifyVolumesAreAttached`, which for the in-tree code is known in its bulk form only. */
export function syncWriter(): Writer {
  return (scene, _, { notes }) => {
    for (const note of notes) {
      if (note.kind !== 'sync-dropped') continue;
      if (scene.csiYear !== null) {
        const say = phrasesFor(scene, note.volume, note.node);
        const finding = `volume ${say.spec} is no longer attached to node ${say.node}`;
        const message = `VerifyVolumesAreAttached determined ${finding}, therefore it was marked as detached.`;
        scene.log(CONTROLLER_SOURCE, { file: operationsFile(scene), message });
      }
      if (scene.csiYear !== null || !scene.run.config.on['bulk-attachment-sync']) continue;
      const subject = `node ${quote(note.node)} and volume ${quote(scene.ids.pv(note.volume))}`;
      scene.log(CONTROLLER_SOURCE, {
        file: operationsFile(scene),
        message: `VerifyVolumesAreAttached.BulkVerifyVolumes failed for ${subject}`,
        caution: attachmentOn(scene, note.volume, note.node) ? CAUTIONS.syncMistake : CAUTIONS.syncRepair,
      });
    }
  };
}
