import { to } from '../../../model/addresses.ts';
import type { ProviderError } from '../../../model/controller/operation-results.ts';
import type { NoteOf } from '../../../model/trace.ts';
import { DRIVER_NAME } from '../../identities.ts';
import { CAUTIONS } from '../cautions.ts';
import { GAP, quote, structured } from '../go-format.ts';
import { hasModernDriver } from '../phrases.ts';
import type { Failure } from '../provider.ts';
import {
  ATTACHER_SOURCE,
  attachmentOn,
  frameOf,
  PROVISIONER_SOURCE,
  pvRef,
  type Scene,
  type Writer,
} from '../scene.ts';
import { rpcError, type Call, type ErrorTexts } from './rpc-errors.ts';

/** The errors that arise in a sidecar, and that the driver never sees. */
function ownError(scene: Scene, { volume, node }: Call, error: ProviderError): Failure | null {
  const pv = scene.ids.pv(volume);
  const plain = (text: string) => ({ text, caution: null });
  switch (error) {
    case 'deadline-exceeded':
      return rpcError('DeadlineExceeded', 'context deadline exceeded', CAUTIONS.callDeadline);
    case 'driver-unavailable':
      return rpcError('Unavailable', GAP);
    case 'pv-deleted':
      return plain(
        frameOf(scene, volume)?.phase === 'gone'
          ? GAP
          : `PersistentVolume ${quote(pv)} is marked for deletion`,
      );
    case 'no-csi-node':
      return plain(scene.csiYear === 2019 ? GAP : `CSINode ${node} does not contain driver ${DRIVER_NAME}`);
    case 'va-exists': {
      const holder = frameOf(scene, volume)?.nodes.find(({ va }) => va !== null)?.node ?? GAP;
      return plain(`persistentvolume ${pv} is still attached to node ${holder}`);
    }
    default:
      return null;
  }
}

function sayOfAttachment(
  scene: Scene,
  { volume, node }: Call,
  verb: string,
  caution: string | null = null,
  err?: string,
): void {
  const name = scene.ids.attachment(volume, node);
  const joint = verb === 'Detached' ? ' with error ' : ': ';
  const message = hasModernDriver(scene)
    ? structured(verb, { VolumeAttachment: name, ...(err !== undefined && { err }) })
    : `${verb} ${quote(name)}${err === undefined ? '' : joint + err}`;
  scene.log(ATTACHER_SOURCE, { file: 'csi_handler', message, caution });
}

function succeeded(scene: Scene, call: Call): void {
  const isThere = attachmentOn(scene, call.volume, call.node) !== null;
  if (call.rpc === 'publish')
    sayOfAttachment(scene, call, 'Attached', isThere ? null : CAUTIONS.falseAttachment);
  else sayOfAttachment(scene, call, 'Detached', isThere ? CAUTIONS.falseUnpublish : null);
}

/** The external-attacher. It keeps what it saves in a VolumeAttachment in `saved`. */
export function attacherWriter(returned: ErrorTexts, saved: ErrorTexts): Writer {
  function failed(scene: Scene, note: NoteOf<'rpc-finished'>, error: ProviderError): void {
    if (error === 'pv-deleted' || error === 'no-csi-node') sayOfAttachment(scene, note, 'Attaching');
    const { text, caution } = saved.keep(
      note,
      error,
      ownError(scene, note, error) ?? returned.recall(note, error),
    );
    const verb = note.rpc === 'publish' ? 'attach' : 'detach';
    if (note.takenAsDetached) sayOfAttachment(scene, note, 'Detached', CAUTIONS.detachedWithError, text);
    else sayOfAttachment(scene, note, 'Error processing', caution, `failed to ${verb}: ${text}`);
  }

  return (scene, _, { notes }) => {
    for (const note of notes) {
      if (note.kind === 'rpc-started')
        sayOfAttachment(scene, note, note.rpc === 'publish' ? 'Attaching' : 'Detaching');
      else if (note.kind === 'rpc-finished' && note.error !== null) failed(scene, note, note.error);
      else if (note.kind === 'rpc-finished') succeeded(scene, note);
    }
  };
}

/** The delete path of the external-provisioner. */
export function provisionerWriter(returned: ErrorTexts): Writer {
  function finished(scene: Scene, { volume, error }: NoteOf<'delete-finished'>): void {
    const PV = scene.ids.pv(volume);
    const isModern = hasModernDriver(scene);
    if (error === null) {
      if (isModern)
        scene.log(PROVISIONER_SOURCE, { file: 'controller', message: structured('Volume deleted', { PV }) });
      return;
    }
    const call = { rpc: 'delete', volume, node: '' } as const;
    const { text: err, caution } = ownError(scene, call, error) ?? returned.recall(call, error);
    const message = isModern
      ? structured('Volume deletion failed', { err, PV })
      : `delete ${quote(PV)}: volume deletion failed: ${err}`;
    scene.log(PROVISIONER_SOURCE, { file: 'controller', severity: 'E', message, caution });
    scene.post({
      object: pvRef(scene.ids, volume),
      from: `${DRIVER_NAME}_${GAP}`,
      type: 'Warning',
      reason: 'VolumeFailedDelete',
      message: err,
      caution,
    });
  }

  return (scene, { kind }, { notes }) => {
    if (kind !== to.provisioner.kind) return;
    for (const note of notes) if (note.kind === 'delete-finished') finished(scene, note);
  };
}
