import type { Message } from '../../engine/outputs.ts';
import { nodeIn, type Frame, type NodeFrame } from '../../judge/history/history.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { Attachment } from '../../model/cloud/records.ts';
import type { Step, TraceEvent } from '../../model/trace.ts';
import type { Identities } from '../identities.ts';
import type { LogLine, ObjectRef, Posting } from './types.ts';

export const CONTROLLER_SOURCE = 'controller-manager';
export const ATTACHER_SOURCE = 'csi-attacher';
export const PROVISIONER_SOURCE = 'csi-provisioner';
export const DRIVER_SOURCE = 'ebs-plugin';

export function nodePluginSource(node: string): string {
  return `${DRIVER_SOURCE} on ${node}`;
}

export function kubeletSource(node: string): string {
  return `kubelet on ${node}`;
}

export interface Entry
  extends Pick<LogLine, 'message'>, Partial<Pick<LogLine, 'severity' | 'gist' | 'caution'>> {
  /** The upstream source file, without `.go`. */
  readonly file: string;
}

/** One event of a run, as those who write its log lines see it. */
export interface Scene {
  readonly run: RunRecord;
  readonly event: TraceEvent;
  /** The N of Kubernetes 1.N. */
  readonly minor: number;
  /** The year of the sidecars and the driver. Null for the in-tree code. */
  readonly csiYear: number | null;
  readonly ids: Identities;
  log(source: string, entry: Entry): void;
  post(posting: Omit<Posting, 'eventId' | 'eventIndex' | 'atMs'>): void;
}

export type Edge = NonNullable<Step['edge']>;

/** Writes what one delivery to one actor would log. It sees every delivery of a run, in order. */
export type Writer = (scene: Scene, actor: Step['actor'], edge: Edge) => void;

/** The last of a volume's frames or a pod's changes up to an event. */
export function asOf<Item extends Pick<Frame, 'event'>>(
  items: readonly Item[] | undefined,
  eventIndex: number,
): Item | undefined {
  let [low, high] = [0, items?.length ?? 0];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items?.[middle]?.event?.index ?? -1) <= eventIndex) low = middle + 1;
    else high = middle;
  }
  return items?.[low - 1];
}

export function frameOf({ run, event }: Scene, volume: string, at: TraceEvent = event): Frame | undefined {
  return asOf(run.history.frames.get(volume), at.index);
}

export function nodeFrameOf(scene: Scene, volume: string, node: string): NodeFrame | undefined {
  const frame = frameOf(scene, volume);
  return frame && nodeIn(frame, node);
}

/** The volume's true attachment, if it is on this node. */
export function attachmentOn(scene: Scene, volume: string, node: string): Attachment | null {
  const attachment = frameOf(scene, volume)?.aws.attachment;
  return attachment?.node === node ? attachment : null;
}

/** The message of this type, if the delivery sends or tells one to that kind of actor. */
export function sentBy<Sent extends Message>(edge: Edge, to: { kind: string }, type: Sent['type']) {
  for (const effect of edge.effects) {
    const isLetter = effect.do === 'tell' || effect.do === 'send';
    if (isLetter && effect.to.kind === to.kind && effect.message.type === type)
      return { names: effect.to.names, message: effect.message as Sent };
  }
  return undefined;
}

/** The pods that want the volume on this node, as the controller knows them. */
export function wantedBy(scene: Scene, volume: string, node: string): string[] {
  return (frameOf(scene, volume)?.desired ?? []).filter((pod) => pod.node === node).map(({ uid }) => uid);
}

export function podRef(uid: string): ObjectRef {
  return { kind: 'pod', name: podName(uid), key: uid };
}

export function pvRef(ids: Identities, volume: string): ObjectRef {
  return { kind: 'persistentvolume', name: ids.pv(volume), key: volume };
}
