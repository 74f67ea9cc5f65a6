import { assign, setup } from 'xstate';
import { toApi } from '../../../api-server/addresses.ts';
import { toController } from '../../../attach-detach/addresses.ts';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { flexible } from '../../../events.ts';
import { CONTROLLER_PROCESS, note, send, tell } from '../../../wiring.ts';
import { answerOf, callFailed, foundInstance, listsAttachment, type Answer } from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';
import type { CloudRequest } from '../../records.ts';
import { callEc2, type Purpose } from '../sdk.ts';
import { toProvider } from './addresses.ts';
import type { PollOutcome } from './attachment-poll.ts';

export type AttachDiskEvent =
  | { type: 'START'; node: string }
  | { type: 'DEVICE_NAME'; device: string | undefined; alreadyAttached: boolean }
  | Answer
  | PollOutcome;

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly device: string;
  readonly alreadyAttached: boolean;
  readonly holder: { readonly node: string; readonly device: string } | null;
}

const IDLE = { node: '', device: '', alreadyAttached: false, holder: null };

function call(
  { volume, node }: Context,
  purpose: Purpose,
  request: Pick<CloudRequest, 'call'> & Partial<CloudRequest>,
) {
  return callEc2(toProvider.attachDisk(volume), purpose, { volume, nodes: [node], ...request });
}

function createMachine(config: Config) {
  const { on, ms } = config;
  const failAndRelease = (error: ProviderError | null) =>
    ({ target: 'done', actions: ['releaseName', { type: 'fail', params: error }] }) as const;
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: AttachDiskEvent },
    guards: {
      callFailed,
      listsAttachment,
      instanceNotFound: ({ event }) => foundInstance(event, config) === undefined,
      noNameLeft: ({ event }) => event.type === 'DEVICE_NAME' && event.device === undefined,
      failsIfListed: ({ context }) =>
        context.alreadyAttached && on['fail-attach-if-listed'] && !on['idempotent-attach'],
      alreadyAttached: ({ context }) => context.alreadyAttached,
      prechecksVolume: () => on['precheck-volume-state'],
      volumeAvailable: ({ event }) => answerOf(event).volume?.state === 'available',
      wrongAttachment: ({ context, event }) =>
        on['shared-attaching-map'] &&
        event.type === 'POLL_MATCHED' &&
        (event.attachment?.device !== context.device || event.attachment.node !== context.node),
      taintsNode: ({ event }) =>
        event.type === 'POLL_FAILED' && event.error === 'poll-timeout' && on['taint-on-stuck-attach'],
    },
    actions: {
      describeInstance: ({ context }) => call(context, 'lookup', { call: 'DescribeInstances' }),
      reserveName: ({ context: { volume, node }, event }) =>
        tell(toProvider.deviceNames(node), {
          type: 'RESERVE',
          volume,
          mappings: foundInstance(event, config)?.mappings ?? [],
        }),
      reportName: ({ context: { volume, node, device, alreadyAttached } }) =>
        note({ kind: 'device-assigned', volume, node, device, alreadyAttached }),
      releaseName: ({ context: { volume, node } }) => [
        tell(toProvider.deviceNames(node), { type: 'RELEASE', volume }),
        note({ kind: 'device-released', volume, node }),
      ],
      deprioritiseName: ({ context: { node, device } }) =>
        tell(toProvider.deviceNames(node), { type: 'DEPRIORITISE', device }),
      describeVolume: ({ context }) => call(context, 'precheck', { call: 'DescribeVolumes' }),
      rememberHolder: assign(({ event }) => {
        const attachment = answerOf(event).volume?.attachment;
        return { holder: attachment ? { node: attachment.node, device: attachment.device } : null };
      }),
      describeHolder: ({ context }) =>
        call(context, 'holder', { call: 'DescribeInstances', nodes: [context.holder?.node ?? ''] }),
      attachVolume: ({ context }) =>
        call(context, 'attach', { call: 'AttachVolume', device: context.device }),
      waitForAttached: ({ context: { volume, node, device, alreadyAttached } }) =>
        tell(toProvider.attachmentPoll(volume), {
          type: 'WAIT',
          wait: { want: 'attached', node, device, alreadyAttached },
        }),
      taintNode: ({ context: { node } }) =>
        send(
          toApi.nodeObject(node),
          { type: 'TAINT', taints: { impaired: true } },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'taint-node', node }),
        ),
      succeed: ({ context: { volume, node, device } }) =>
        tell(toController.reconciler(volume), { type: 'ATTACH_DONE', result: { ok: true, node, device } }),
      /** Without a reason of its own, it passes on the error of the call or poll that just ended. */
      fail({ context: { volume, node, holder }, event }, reason: ProviderError | null) {
        const error =
          reason ?? (event.type === 'POLL_FAILED' ? event.error : (answerOf(event).error ?? 'not-available'));
        const result = { ok: false, node, error, ...(error === 'dangling' && holder && { holder }) } as const;
        return tell(toController.reconciler(volume), { type: 'ATTACH_DONE', result });
      },
    },
  }).createMachine({
    id: 'attachDisk',
    context: ({ input }) => ({ ...input, ...IDLE }),
    initial: 'idle',
    states: {
      idle: { on: { START: { target: 'lookup', actions: assign({ node: ({ event }) => event.node }) } } },
      lookup: {
        entry: 'describeInstance',
        on: {
          ANSWER: [
            { guard: 'callFailed', target: 'done', actions: { type: 'fail', params: null } },
            {
              guard: 'instanceNotFound',
              target: 'done',
              actions: { type: 'fail', params: 'instance-not-found' },
            },
            { target: 'reserving', actions: 'reserveName' },
          ],
        },
      },
      reserving: {
        on: {
          DEVICE_NAME: [
            { guard: 'noNameLeft', target: 'done', actions: { type: 'fail', params: 'no-device-name' } },
            {
              target: 'named',
              actions: assign(({ event }) => ({
                device: event.device ?? '',
                alreadyAttached: event.alreadyAttached,
              })),
            },
          ],
        },
      },
      named: {
        entry: 'reportName',
        always: [
          { guard: 'failsIfListed', target: 'done', actions: { type: 'fail', params: 'already-listed' } },
          { guard: 'alreadyAttached', target: 'polling' },
          { guard: 'prechecksVolume', target: 'precheck' },
          { target: 'attaching' },
        ],
      },
      // `checkIfAvailable` takes an attachment in any state, on any instance, the target included, as dangling.
      precheck: {
        entry: 'describeVolume',
        on: {
          ANSWER: [
            { guard: 'volumeAvailable', target: 'attaching' },
            { guard: 'listsAttachment', target: 'holderLookup', actions: 'rememberHolder' },
            failAndRelease(null),
          ],
        },
      },
      holderLookup: {
        entry: 'describeHolder',
        on: { ANSWER: [{ guard: 'callFailed', ...failAndRelease(null) }, failAndRelease('dangling')] },
      },
      attaching: {
        entry: 'attachVolume',
        on: {
          ANSWER: [
            { guard: 'callFailed', ...failAndRelease(null) },
            { target: 'polling', actions: 'deprioritiseName' },
          ],
        },
      },
      polling: {
        entry: 'waitForAttached',
        on: {
          POLL_MATCHED: [
            { guard: 'wrongAttachment', ...failAndRelease('wrong-attachment') },
            { target: 'done', actions: ['releaseName', 'succeed'] },
          ],
          // The name stays reserved, since EC2 may yet finish the attach.
          POLL_FAILED: [
            { guard: 'taintsNode', target: 'done', actions: ['taintNode', { type: 'fail', params: null }] },
            { target: 'done', actions: { type: 'fail', params: null } },
          ],
        },
      },
      done: { always: { target: 'idle', actions: assign(IDLE) } },
    },
  });
}

/** The in-tree provider's `AttachDisk`, one state for each call that it makes. */
export function attachDiskActor(config: Config) {
  return defineActor(toProvider.attachDisk, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
  });
}
