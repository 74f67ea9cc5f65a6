import { to } from '../../model/addresses.ts';
import type { ClaimEvent } from '../../model/api-server/claim.ts';
import type { NoteOf } from '../../model/trace.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote } from './go-format.ts';
import { danglingCaution, deleteError } from './provider-errors.ts';
import { CONTROLLER_SOURCE, pvRef, sentBy, type Edge, type Scene, type Writer } from './scene.ts';

function phaseRequested(edge: Edge) {
  return sentBy<ClaimEvent & { type: 'SET_PHASE' }>(edge, to.claim, 'SET_PHASE')?.message.phase;
}

/** Our sources give these for 1.3 alone. */
function reportPhases(scene: Scene, volume: string, edge: Edge): void {
  const pv = scene.ids.pv(volume);
  const say = (message: string, caution?: string) =>
    scene.log(CONTROLLER_SOURCE, { file: 'controller', message, caution });
  if (phaseRequested(edge) === 'Released') {
    const policy = scene.run.scenario.volumes.find(({ name }) => name === volume)?.reclaimPolicy;
    say(`volume ${quote(pv)} is released and reclaim policy "${policy}" will be executed`);
  }
  const { message } = edge;
  if (message.type !== 'API_REPLY' || !('phase' in message) || message.phase === 'gone') return;
  const phase = String(message.phase);
  if (scene.event.route.about.kind === 'pv-read') say(`isVolumeReleased[${pv}]: volume is released`);
  else
    say(`volume ${quote(pv)} entered phase "${phase}"`, phase === 'Failed' ? CAUTIONS.failedPv : undefined);
}

function failureEventText({ minor, ids }: Scene, volume: string, error: string): string {
  if (minor <= 3) return `Delete of volume ${quote(ids.pv(volume))} failed: ${error}`;
  return minor >= 13 || error.startsWith(GAP) ? error : `${GAP} ${error}`;
}

function finished(scene: Scene, note: NoteOf<'delete-finished'>, edge: Edge): void {
  const { volume } = note;
  const awsId = scene.ids.awsId(volume);
  if (note.error === null) {
    scene.log(CONTROLLER_SOURCE, {
      file: 'aws_util',
      message: `Successfully deleted EBS Disk volume ${awsId}`,
    });
    return;
  }
  const error = deleteError(scene, volume, note.error);
  const caution = danglingCaution(scene, volume, note.error);
  const message = `Error deleting EBS Disk volume ${awsId}: ${error}`;
  scene.log(CONTROLLER_SOURCE, { file: 'aws_util', message, caution });

  const about = { object: pvRef(scene.ids, volume), from: 'persistentvolume-controller' };
  if (note.staysReleased) {
    scene.post({ ...about, type: 'Normal', reason: 'VolumeDelete', message: error, caution });
  } else if (phaseRequested(edge) === 'Failed') {
    scene.post({
      ...about,
      type: 'Warning',
      reason: 'VolumeFailedDelete',
      message: failureEventText(scene, volume, error),
      caution: CAUTIONS.failedPv,
    });
  }
}

export function reclaimWriter(): Writer {
  return (scene, { kind, names: [volume = ''] }, edge) => {
    if (kind !== to.reclaim.kind) return;
    if (scene.minor <= 3) reportPhases(scene, volume, edge);
    for (const note of edge.notes) if (note.kind === 'delete-finished') finished(scene, note, edge);
  };
}
