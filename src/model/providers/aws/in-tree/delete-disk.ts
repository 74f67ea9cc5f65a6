import { setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { toPvController } from '../../../pv-controller/addresses.ts';
import { CONTROLLER_PROCESS, tell } from '../../../wiring.ts';
import { answerOf, callFailed, listsAttachment, volumeNotFound, type Answer } from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';
import { callEc2 } from '../sdk.ts';
import { toProvider } from './addresses.ts';

export type DeleteDiskEvent = { type: 'START' } | Answer;

function finish(error: ProviderError | null) {
  return { target: 'idle', actions: { type: 'finish', params: error } } as const;
}

function createMachine({ on }: Config) {
  const errors = [
    { guard: 'volumeNotFound', ...finish(null) },
    { guard: 'callFailed', target: 'idle', actions: 'passOnError' },
  ] as const;
  return setup({
    types: {} as { context: { volume: string }; input: { volume: string }; events: DeleteDiskEvent },
    guards: {
      callFailed,
      volumeNotFound,
      listsAttachment,
      prechecksVolume: () => on['precheck-volume-state'],
      volumeAvailable: ({ event }) => answerOf(event).volume?.state === 'available',
    },
    actions: {
      describeVolume: ({ context: { volume } }) =>
        callEc2(toProvider.deleteDisk(volume), 'delete-precheck', {
          call: 'DescribeVolumes',
          volume,
          nodes: [],
        }),
      describeHolder({ context: { volume }, event }) {
        const nodes = [answerOf(event).volume?.attachment?.node ?? ''];
        return callEc2(toProvider.deleteDisk(volume), 'delete-holder', {
          call: 'DescribeInstances',
          volume,
          nodes,
        });
      },
      deleteVolume: ({ context: { volume } }) =>
        callEc2(toProvider.deleteDisk(volume), 'delete', { call: 'DeleteVolume', volume, nodes: [] }),
      finish: ({ context }, error: ProviderError | null) =>
        tell(toPvController.reclaim(context.volume), { type: 'DELETE_DONE', error }),
      passOnError: ({ context, event }) =>
        tell(toPvController.reclaim(context.volume), { type: 'DELETE_DONE', error: answerOf(event).error }),
    },
  }).createMachine({
    id: 'deleteDisk',
    context: ({ input }) => ({ ...input }),
    initial: 'idle',
    states: {
      idle: { on: { START: [{ guard: 'prechecksVolume', target: 'precheck' }, { target: 'deleting' }] } },
      precheck: {
        entry: 'describeVolume',
        on: {
          ANSWER: [
            ...errors,
            { guard: 'volumeAvailable', target: 'deleting' },
            { guard: 'listsAttachment', target: 'holderLookup' },
            finish('not-available'),
          ],
        },
      },
      holderLookup: { entry: 'describeHolder', on: { ANSWER: [...errors, finish('dangling')] } },
      deleting: { entry: 'deleteVolume', on: { ANSWER: [...errors, finish(null)] } },
    },
  });
}

/** The in-tree provider's `DeleteDisk`. It never detaches, and the attach/detach controller never hears of it. */
export function deleteDiskActor(config: Config) {
  return defineActor(toProvider.deleteDisk, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
  });
}
