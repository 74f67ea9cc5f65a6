import { setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { DRIVER_PROCESS } from '../../../wiring.ts';
import { answerOf, volumeNotFound, type Answer } from '../../answers.ts';
import { answerDelete } from '../../driver.ts';
import { callEc2 } from '../sdk.ts';
import { toDriver } from './addresses.ts';

export type DriverDeleteEvent = { type: 'CALL' } | Answer;

function createMachine(config: Config) {
  return setup({
    types: {} as { context: { volume: string }; input: { volume: string }; events: DriverDeleteEvent },
    actions: {
      deleteVolume: ({ context: { volume } }) =>
        callEc2(toDriver.delete(volume), 'delete', { call: 'DeleteVolume', volume, nodes: [] }),
      answer: ({ context: { volume }, event }) =>
        answerDelete(volume, volumeNotFound({ event }) ? null : answerOf(event).error, config),
    },
  }).createMachine({
    id: 'driverDelete',
    context: ({ input }) => ({ ...input }),
    initial: 'idle',
    states: {
      idle: { on: { CALL: 'deleting' } },
      deleting: { entry: 'deleteVolume', on: { ANSWER: { target: 'idle', actions: 'answer' } } },
    },
  });
}

/** The EBS driver's `DeleteVolume`. It does not detach first. */
export function driverDeleteActor(config: Config) {
  return defineActor(toDriver.delete, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => DRIVER_PROCESS,
  });
}
