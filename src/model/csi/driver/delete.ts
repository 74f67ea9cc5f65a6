import { setup } from 'xstate';
import { to } from '../../addresses.ts';
import type { Config } from '../../config.ts';
import { answerOf, volumeNotFound } from '../../controller/aws/answers.ts';
import { callEc2, type Answer } from '../../controller/aws/sdk.ts';
import { flexible } from '../../events.ts';
import { defineActor, DRIVER_PROCESS, send } from '../../wiring.ts';

export type DriverDeleteEvent = { type: 'CALL' } | Answer;

function createMachine({ ms }: Config) {
  return setup({
    types: {} as { context: { volume: string }; input: { volume: string }; events: DriverDeleteEvent },
    actions: {
      deleteVolume: ({ context: { volume } }) =>
        callEc2(to.driverDelete(volume), 'delete', { call: 'DeleteVolume', volume, nodes: [] }),
      answer({ context: { volume }, event }) {
        const error = volumeNotFound({ event }) ? null : answerOf(event).error;
        return send(
          to.provisioner(volume),
          { type: 'RPC_DONE', error },
          ms.apiLatency,
          flexible({ actor: 'provisioner', kind: 'rpc-reply', volume }),
        );
      },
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
  return defineActor(to.driverDelete, {
    machine: createMachine(config),
    input: ([volume]) => ({ volume }),
    process: () => DRIVER_PROCESS,
  });
}
