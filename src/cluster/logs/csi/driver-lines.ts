import { to } from '../../../model/addresses.ts';
import type { ProviderError } from '../../../model/controller/operation-results.ts';
import type { DriverWaiterEvent } from '../../../model/csi/driver/waiter.ts';
import type { ProvisionerEvent } from '../../../model/csi/provisioner.ts';
import { noteOf, type NoteOf } from '../../../model/trace.ts';
import { CAUTIONS } from '../cautions.ts';
import { GAP, quote, structured } from '../go-format.ts';
import { hasModernDriver } from '../phrases.ts';
import { sdkError } from '../provider-errors.ts';
import type { Failure } from '../provider.ts';
import {
  attachmentOn,
  DRIVER_SOURCE,
  sentBy,
  type Edge,
  type Entry,
  type Scene,
  type Writer,
} from '../scene.ts';
import { driverError, internalError, type Call, type ErrorTexts } from './rpc-errors.ts';

const METHODS = { publish: 'ControllerPublishVolume', unpublish: 'ControllerUnpublishVolume' };

/** The interceptor that sees every error which the driver returns, on the controller or on a node. */
export function grpcError(scene: Scene, { text, caution }: Failure): Entry {
  const message = hasModernDriver(scene) ? structured('GRPC error', { err: text }) : `GRPC error: ${text}`;
  return { file: 'driver', severity: 'E', message, caution };
}

function called(scene: Scene, rpc: keyof typeof METHODS, volume: string, node: string): void {
  const [volumeID, nodeID] = [scene.ids.disk(volume), scene.ids.instance(node)];
  const message = hasModernDriver(scene)
    ? structured(`${METHODS[rpc]}: ${rpc === 'publish' ? 'attaching' : 'detaching'}`, { volumeID, nodeID })
    : `${METHODS[rpc]}: called with args {VolumeId:${volumeID} NodeId:${nodeID} ${GAP}}`;
  scene.log(DRIVER_SOURCE, { file: 'controller', message });
}

function succeeded(scene: Scene, { rpc, volume, node, device, skipped }: NoteOf<'driver-finished'>): void {
  const [volumeID, nodeID] = [scene.ids.disk(volume), scene.ids.instance(node)];
  const isThere = attachmentOn(scene, volume, node) !== null;
  const say = (message: string, caution: string | null) =>
    scene.log(DRIVER_SOURCE, { file: 'controller', message, caution });
  if (rpc === 'publish') {
    say(
      hasModernDriver(scene)
        ? structured(`${METHODS[rpc]}: attached`, { volumeID, nodeID, devicePath: device })
        : `${METHODS[rpc]}: volume ${volumeID} attached to node ${nodeID} through device ${device}`,
      isThere ? null : CAUTIONS.falseAttachment,
    );
    return;
  }
  const caution = isThere ? CAUTIONS.falseUnpublish : null;
  if (hasModernDriver(scene))
    say(
      structured(`${METHODS[rpc]}: ${skipped ? 'attachment not found' : 'detached'}`, { volumeID, nodeID }),
      caution,
    );
  else if (!skipped) say(`${METHODS[rpc]}: volume ${volumeID} detached from node ${nodeID}`, caution);
}

/** Today's SDK handler, which sees every try of every call. */
function reportRefusal(scene: Scene, { answer: { error } }: NoteOf<'ec2-replied'>): void {
  const err = error && hasModernDriver(scene) && sdkError(scene, scene.event.route.about.volume ?? '', error);
  if (!err) return;
  const kind = error === 'RequestLimitExceeded' ? 'Throttle error' : 'Error';
  const message = structured(`${kind} from AWS API`, {
    err: err.replace(/^.*, api error /, `${GAP} api error `),
  });
  scene.log(DRIVER_SOURCE, { file: 'handlers', message });
}

/** One wait of `WaitForAttachmentState`. */
interface Wait {
  readonly device: string;
  readonly stateSeen?: string;
}

/** Logs a poll after which the wait goes on, and gives the state that it saw. The wording of 2019 is not known. */
function polled(
  scene: Scene,
  [volume = '', node = '', desired = '']: readonly string[],
  wait: Wait,
  edge: Edge,
) {
  const answer = noteOf(scene.event, 'ec2-replied')?.answer;
  const listed = answer?.volume?.attachment;
  const attachment = listed?.node === node ? listed : undefined;
  const actual = attachment?.state ?? 'detached';
  const volumeID = scene.ids.disk(volume);
  const say = (text: string, fields: Readonly<Record<string, string>>, old: string) => {
    if (hasModernDriver(scene))
      scene.log(DRIVER_SOURCE, { file: 'cloud', message: structured(text, fields) });
    else if (scene.csiYear !== 2019) scene.log(DRIVER_SOURCE, { file: 'cloud', message: old });
  };
  if (edge.to.snapshot.matches('aborting')) {
    const fields = { volumeID, instanceID: scene.ids.instance(node), attachTime: GAP };
    const message = structured(
      'WaitForAttachmentState: attachment stuck in attaching state, detaching',
      fields,
    );
    scene.log(DRIVER_SOURCE, { file: 'cloud', message });
  }
  if (!edge.to.snapshot.matches('polling')) return actual;
  if (answer?.error) {
    const err = sdkError(scene, volume, answer.error) ?? GAP;
    const ignoring = 'Ignoring error from describe volume';
    say(
      `${ignoring}, will retry`,
      { volumeID, err },
      `${ignoring} for volume ${quote(volumeID)}; will retry: ${quote(err)}`,
    );
  } else if (desired === 'attached' && attachment && attachment.device !== wait.device) {
    const { device } = attachment;
    const old = `Expected device ${wait.device} ${desired} for volume ${volumeID}, but found device ${device} ${actual}`;
    say(
      'WaitForAttachmentState: device mismatch',
      { device, expectedDevice: wait.device, attachment: GAP },
      old,
    );
  } else {
    const old = `Waiting for volume ${quote(volumeID)} state: actual=${actual}, desired=${desired}`;
    say('Waiting for volume state', { volumeID, actual, desired }, old);
  }
  return actual;
}

/** The EBS driver's controller. It keeps the errors that it returns in `returned`. */
export function driverWriter(returned: ErrorTexts): Writer {
  const waits = new Map<string, Wait>();

  function failed(scene: Scene, call: Call, error: ProviderError): void {
    const stateSeen = waits.get(JSON.stringify([call.volume, call.node, 'attached']))?.stateSeen;
    scene.log(
      DRIVER_SOURCE,
      grpcError(scene, returned.keep(call, error, driverError(scene, call, error, stateSeen))),
    );
  }

  function followWaiter(scene: Scene, names: readonly string[], edge: Edge): void {
    const key = JSON.stringify(names);
    const wait = waits.get(key);
    if (wait && edge.message.type === 'ANSWER' && edge.from.snapshot.matches('polling'))
      waits.set(key, { ...wait, stateSeen: polled(scene, names, wait, edge) });
  }

  function followCall(scene: Scene, call: Call & { rpc: keyof typeof METHODS }, edge: Edge): void {
    const wait = sentBy<DriverWaiterEvent & { type: 'WAIT' }>(edge, to.driverWaiter, 'WAIT');
    if (wait) waits.set(JSON.stringify(wait.names), { device: wait.message.device });
    const isRefused = edge.notes.some(({ kind }) => kind === 'driver-finished');
    if (edge.message.type === 'CALL' && !isRefused) called(scene, call.rpc, call.volume, call.node);
    if (edge.message.type === 'CALLER_GONE' && sentBy(edge, to.driverWaiter, 'CANCEL'))
      scene.log(
        DRIVER_SOURCE,
        grpcError(scene, internalError(scene, call, 'context canceled', CAUTIONS.callDeadline)),
      );
  }

  return (scene, { kind, names }, edge) => {
    const [volume = '', node = ''] = names;
    if (kind === to.driverWaiter.kind) followWaiter(scene, names, edge);
    else if (kind === to.driverPublish.kind) followCall(scene, { rpc: 'publish', volume, node }, edge);
    else if (kind === to.driverUnpublish.kind) followCall(scene, { rpc: 'unpublish', volume, node }, edge);
    const deleted = sentBy<ProvisionerEvent & { type: 'RPC_DONE' }>(edge, to.provisioner, 'RPC_DONE');
    if (deleted?.message.error) failed(scene, { rpc: 'delete', volume, node: '' }, deleted.message.error);
    for (const note of edge.notes) {
      if (note.kind === 'ec2-replied') reportRefusal(scene, note);
      else if (note.kind === 'driver-finished' && note.error !== null) failed(scene, note, note.error);
      else if (note.kind === 'driver-finished') succeeded(scene, note);
    }
  };
}
