import { assign, setup } from 'xstate';
import type { NodeRead } from '../../../api-server/node-object.ts';
import { toController } from '../../../attach-detach/addresses.ts';
import type { DetachSkipped } from '../../../attach-detach/operation-results.ts';
import { readNodeBeforeDetach } from '../../../attach-detach/safety-check.ts';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { CONTROLLER_PROCESS, note, tell } from '../../../wiring.ts';
import {
  answerOf,
  callFailed,
  foundInstance,
  listsAttachment,
  volumeNotFound,
  type Answer,
} from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';
import type { CloudRequest } from '../../records.ts';
import { callEc2, type Purpose } from '../sdk.ts';
import { toProvider } from './addresses.ts';
import type { PollOutcome } from './attachment-poll.ts';

export type DetachDiskEvent =
  { type: 'START'; node: string; verifySafeToDetach: boolean } | NodeRead | Answer | PollOutcome;

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly holder: string;
  readonly device: string;
}

const IDLE = { node: '', holder: '', device: '' };

function call({ volume, node }: Context, purpose: Purpose, name: CloudRequest['call'], about = node) {
  return callEc2(toProvider.detachDisk(volume), purpose, { call: name, volume, nodes: [about] });
}

function skip(skipped: DetachSkipped) {
  return { target: 'done', actions: { type: 'succeed', params: { skipped } } } as const;
}

function fail(error: ProviderError | null) {
  return { target: 'done', actions: { type: 'fail', params: error } } as const;
}

function createMachine(config: Config) {
  const { on } = config;
  // In 1.9, DetachDisk tests for missing disk information instead of for an error: kubernetes#59569.
  const lookupErrors = [
    { guard: 'missingVolumeIsDetached', ...skip('not-attached') },
    { guard: 'lookupErrorDropped', ...skip('lookup-failed') },
    { guard: 'callFailed', ...fail(null) },
  ] as const;
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: DetachDiskEvent },
    guards: {
      callFailed,
      listsAttachment,
      verifySafeToDetach: ({ event }) => event.type === 'START' && event.verifySafeToDetach,
      stillInUse: ({ event }) => event.type === 'NODE_READ' && event.inUse,
      needsMissingNode: ({ event }) =>
        event.type === 'NODE_READ' && !event.found && !on['detach-from-deleted-node'],
      looksUpVolume: () => on['detach-by-volume-lookup'],
      instanceNotFound: ({ event }) => foundInstance(event, config) === undefined,
      instanceListsVolume: ({ context, event }) =>
        foundInstance(event, config)?.mappings.some(({ volume }) => volume === context.volume) ?? false,
      missingVolumeIsDetached: (args) => volumeNotFound(args) && on['detach-missing-volume-ok'],
      lookupErrorDropped: (args) => callFailed(args) && !on['detach-propagates-errors'],
      heldByThisNode: ({ context }) => context.holder === context.node,
    },
    actions: {
      getNode: ({ context: { volume, node } }) =>
        readNodeBeforeDetach(toProvider.detachDisk(volume), volume, node, config),
      reportSafe: ({ context: { volume, node } }) => note({ kind: 'safe-to-detach', volume, node }),
      askInstance: ({ context }) => call(context, 'detach-check', 'DescribeInstances'),
      describeInstance: ({ context }) => call(context, 'detach-lookup', 'DescribeInstances'),
      askVolume: ({ context }) => call(context, 'detach-check', 'DescribeVolumes'),
      rememberHolder: assign(({ event }) => {
        const attachment = answerOf(event).volume?.attachment;
        return { holder: attachment?.node ?? '', device: attachment?.device ?? '' };
      }),
      describeHolder: ({ context }) => call(context, 'detach-lookup', 'DescribeInstances', context.holder),
      detachVolume: ({ context }) => call(context, 'detach', 'DetachVolume'),
      waitForDetached: ({ context: { volume, node, device } }) =>
        tell(toProvider.attachmentPoll(volume), {
          type: 'WAIT',
          wait: { want: 'detached', node, device, alreadyAttached: false },
        }),
      freeName: ({ context: { volume, node, device } }) => [
        tell(toProvider.deviceNames(node), { type: 'RELEASE', volume }),
        note({ kind: 'device-released', volume, node }),
        tell(toProvider.deviceNames(node), { type: 'DEPRIORITISE', device }),
      ],
      succeed: ({ context: { volume, node } }, { skipped }: { skipped?: DetachSkipped }) =>
        tell(toController.reconciler(volume), { type: 'DETACH_DONE', result: { ok: true, node, skipped } }),
      /** Without a reason of its own, it passes on the error of the call or poll that just ended. */
      fail({ context: { volume, node }, event }, reason: ProviderError | null) {
        const error =
          reason ?? (event.type === 'POLL_FAILED' ? event.error : (answerOf(event).error ?? 'not-available'));
        return tell(toController.reconciler(volume), {
          type: 'DETACH_DONE',
          result: { ok: false, node, error },
        });
      },
    },
  }).createMachine({
    id: 'detachDisk',
    context: ({ input }) => ({ ...input, ...IDLE }),
    initial: 'idle',
    states: {
      idle: {
        exit: assign(({ event }) => (event.type === 'START' ? { node: event.node } : {})),
        on: { START: [{ guard: 'verifySafeToDetach', target: 'verifying' }, { target: 'starting' }] },
      },
      verifying: {
        entry: 'getNode',
        on: {
          NODE_READ: [
            { guard: 'stillInUse', ...fail('still-in-use') },
            { guard: 'needsMissingNode', ...fail('node-not-found') },
            { target: 'starting', actions: 'reportSafe' },
          ],
        },
      },
      starting: {
        always: [{ guard: 'looksUpVolume', target: 'askingVolume' }, { target: 'askingInstance' }],
      },
      // Up to 1.8 a stopped instance is not found, so its volumes count as detached: kubernetes#55892.
      askingInstance: {
        entry: 'askInstance',
        on: {
          ANSWER: [
            { guard: 'callFailed', target: 'instanceLookup' },
            { guard: 'instanceNotFound', ...skip('instance-not-found') },
            { guard: 'instanceListsVolume', target: 'instanceLookup' },
            skip('not-attached'),
          ],
        },
      },
      instanceLookup: {
        entry: 'describeInstance',
        on: {
          ANSWER: [
            { guard: 'callFailed', ...fail(null) },
            { guard: 'instanceNotFound', ...skip('instance-not-found') },
            { target: 'detaching' },
          ],
        },
      },
      askingVolume: {
        entry: 'askVolume',
        on: {
          ANSWER: [
            ...lookupErrors,
            { guard: 'listsAttachment', target: 'holderLookup', actions: 'rememberHolder' },
            skip('not-attached'),
          ],
        },
      },
      holderLookup: {
        entry: 'describeHolder',
        on: {
          ANSWER: [...lookupErrors, { guard: 'heldByThisNode', target: 'detaching' }, skip('not-attached')],
        },
      },
      detaching: {
        entry: 'detachVolume',
        on: { ANSWER: [{ guard: 'callFailed', ...fail(null) }, { target: 'polling' }] },
      },
      polling: {
        entry: 'waitForDetached',
        on: {
          POLL_MATCHED: {
            target: 'done',
            actions: ['freeName', { type: 'succeed', params: { skipped: undefined } }],
          },
          POLL_FAILED: fail(null),
        },
      },
      done: { always: { target: 'idle', actions: assign(IDLE) } },
    },
  });
}

/** The detach operation's safety check, then the in-tree provider's `DetachDisk`. */
export function detachDiskActor(config: Config) {
  return defineActor(toProvider.detachDisk, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
  });
}
