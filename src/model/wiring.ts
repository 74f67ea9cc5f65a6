import type { Moment as EngineMoment } from '../engine/actor-kind.ts';
import type { Address, Message, Output as EngineOutput } from '../engine/outputs.ts';
import type { EventFault } from '../scenario/types.ts';
import type { AddressOf } from './address.ts';
import type { Note, View } from './components.ts';
import type { About, EventRoute } from './events.ts';
import type { World } from './world.ts';

export interface Cluster {
  readonly about: About;
  readonly note: Note;
  readonly view: View;
  readonly fault: EventFault;
  readonly world: World;
}

export type Output = EngineOutput<Cluster>;
export type Moment = EngineMoment<Cluster>;

/** A function call inside one process, or a physical effect: it happens within the current event. */
export function tell<M extends Message>(to: Address<M>, message: NoInfer<M>): Output {
  return { do: 'tell', to, message };
}

/** Like `tell`, once all else that the current event set off has happened. */
export function tellLast<M extends Message>(to: Address<M>, message: NoInfer<M>): Output {
  return { do: 'tell', to, message, last: true };
}

export function tellAll<M extends Message>(addressOf: AddressOf<M>, message: NoInfer<M>): Output {
  return { do: 'tell-all', kind: addressOf.kind, message };
}

/** A message between processes. Its arrival is an event of its own. */
export function send<M extends Message>(
  to: Address<M>,
  message: NoInfer<M>,
  delayMs: number,
  route: EventRoute,
): Output {
  return { do: 'send', to, message, delayMs, route };
}

/** Answers the message that the current event delivered, unless the process that asked has stopped since. */
export function reply<M extends Message>(
  to: Address<M>,
  message: NoInfer<M>,
  delayMs: number,
  route: EventRoute,
): Output {
  return { do: 'send', to, message, delayMs, route, isReply: true };
}

export function note(entry: Note): Output {
  return { do: 'note', note: entry };
}

export const CONTROLLER_PROCESS = 'kube-controller-manager';

export const ATTACHER_PROCESS = 'external-attacher';
export const PROVISIONER_PROCESS = 'external-provisioner';
export const DRIVER_PROCESS = 'ebs-csi-controller';

export function kubeletProcess(node: string): string {
  return `kubelet on ${node}`;
}
