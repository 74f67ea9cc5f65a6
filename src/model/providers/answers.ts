import type { Message } from '../../engine/outputs.ts';
import type { Config } from '../config.ts';
import { ACCEPTED, type CloudAnswer, type InstanceRecord } from './records.ts';

function isAnswer(event: Message): event is Answer {
  return event.type === 'ANSWER';
}

/** Named guards see every kind of event; those that read an answer are only ever given one. */
export function answerOf(event: Message): CloudAnswer {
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

export function foundInstance(event: Message, config: Config): InstanceRecord | undefined {
  return answerOf(event).instances.find(({ state }) => config.cloud.finds(state, config));
}

export interface Answer {
  readonly type: 'ANSWER';
  readonly answer: CloudAnswer;
}
