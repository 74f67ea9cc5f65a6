import type { Message } from '../../../engine/outputs.ts';
import { ACCEPTED, type Ec2Answer, type InstanceRecord, type InstanceState } from '../../cloud/records.ts';
import type { Config } from '../../config.ts';
import type { Answer } from './sdk.ts';

function isAnswer(event: Message): event is Answer {
  return event.type === 'ANSWER';
}

/** Named guards see every kind of event; those that read an answer are only ever given one. */
export function answerOf(event: Message): Ec2Answer {
  return isAnswer(event) ? event.answer : ACCEPTED;
}

export function callFailed({ event }: { readonly event: Message }): boolean {
  return answerOf(event).error !== null;
}

export function volumeNotFound({ event }: { readonly event: Message }): boolean {
  return answerOf(event).error === 'InvalidVolume.NotFound';
}

export function listsAttachment({ event }: { readonly event: Message }): boolean {
  return Boolean(answerOf(event).volume?.attachment);
}

/** A lookup by node name sees only running instances up to 1.11, and all but terminated ones since. */
export function providerFinds(state: InstanceState, { on }: Config): boolean {
  return on['keep-stopped-nodes'] ? state !== 'unknown' && state !== 'terminated' : state === 'running';
}

export function foundInstance(event: Message, config: Config): InstanceRecord | undefined {
  return answerOf(event).instances.find(({ state }) => providerFinds(state, config));
}
