import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { DRIVER_PROCESS, note, tell } from '../../../wiring.ts';
import { answerOf, callFailed, volumeNotFound, type Answer } from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';
import { callEc2, cancelEc2Call } from '../sdk.ts';
import { awsIn } from '../state.ts';
import { toDriver } from './addresses.ts';
import type { Pair } from './rpc.ts';

export type DriverWaiterEvent =
  { type: 'WAIT'; device: string; alreadyAssigned: boolean } | { type: 'CANCEL' } | Answer;

interface Context extends Pair {
  readonly want: 'attached' | 'detached';
  readonly device: string;
  readonly alreadyAssigned: boolean;
  readonly polls: number;
  /** The last attachment that any poll showed was not the one asked for. */
  readonly sawOther: boolean;
}

const POLLS = 13;
const STUCK_ATTACHING_MS = 90_000;

function end(error: ProviderError | 'as-ec2-says' | null) {
  return { target: 'idle', actions: { type: 'end', params: error } } as const;
}

function createMachine({ on, csi }: Config) {
  const self = ({ volume, node, want }: Context) => toDriver.waiter(volume, node, want);
  /** The attachment that this version looks at. None means detached. */
  const attachmentSeen = ({ node }: Context, event: DriverWaiterEvent) => {
    const attachment = answerOf(event).volume?.attachment;
    return csi?.otherAttachment === 'ignored' && attachment?.node !== node ? undefined : attachment;
  };
  const stateSeen = (context: Context, event: DriverWaiterEvent) =>
    attachmentSeen(context, event)?.state ?? 'detached';
  const isOther = (context: Context, event: DriverWaiterEvent) => {
    const attachment = attachmentSeen(context, event);
    if (csi?.otherAttachment === 'accepted') return false;
    // The variable outlives the poll, so an empty answer is judged by the last attachment that was seen.
    if (!attachment) return context.sawOther;
    return (
      attachment.node !== context.node ||
      (context.want === 'attached' && attachment.device !== context.device)
    );
  };
  return setup({
    types: {} as {
      context: Context;
      input: Pair & Pick<Context, 'want'>;
      events: DriverWaiterEvent & { attachIsOld?: true };
    },
    guards: {
      callFailed,
      volumeNotFound,
      stuckAttaching: ({ context, event }) =>
        on['abort-stuck-attach'] &&
        context.want === 'attached' &&
        stateSeen(context, event) === 'attaching' &&
        event.attachIsOld === true,
      otherInstanceOrDevice: ({ context, event }) => isOther(context, event),
      anyErrorIsFinal: ({ event }) => csi?.otherAttachment === 'accepted' && callFailed({ event }),
      stateMatches: ({ context, event }) => stateSeen(context, event) === context.want,
      // The instance listed the volume, so AttachVolume was skipped, yet the volume says otherwise: ebs#389.
      skippedAttachIsMissing: ({ context, event }) =>
        on['stale-instance-bailout'] &&
        context.alreadyAssigned &&
        (!on['bailout-only-if-detached'] || stateSeen(context, event) === 'detached'),
      reattaches: () => on['waiter-reattaches'],
      outOfPolls: ({ context }) => context.polls >= POLLS,
    },
    actions: {
      describeVolume({ context }) {
        const { volume, node, want, polls } = context;
        const pauseMs = polls === 0 ? 0 : Math.round(1000 * 1.8 ** (polls - 1));
        return callEc2(
          self(context),
          want === 'attached' ? 'attach-poll' : 'detach-poll',
          { call: 'DescribeVolumes', volume, nodes: [node] },
          { pauseMs },
        );
      },
      attachVolume: ({ context }) =>
        callEc2(self(context), 'attach', {
          call: 'AttachVolume',
          volume: context.volume,
          nodes: [context.node],
          device: context.device,
        }),
      detachVolume: ({ context }) =>
        callEc2(self(context), 'detach', {
          call: 'DetachVolume',
          volume: context.volume,
          nodes: [context.node],
        }),
      report: (
        { context: { volume, node, want, device }, event },
        outcome: 'polls-again' | 'aborts' | 'bails-out',
      ) => note({ kind: 'driver-polled', outcome, volume, node, want, device, answer: answerOf(event) }),
      cancelCall: ({ context }) => cancelEc2Call(self(context)),
      rememberOther: assign((_, sawOther: boolean) => ({ sawOther })),
      end({ context: { volume, node, want }, event }, reason: ProviderError | 'as-ec2-says' | null) {
        const error = reason === 'as-ec2-says' ? answerOf(event).error : reason;
        return want === 'attached'
          ? tell(toDriver.publish(volume, node), { type: 'WAIT_ENDED', error })
          : tell(toDriver.unpublish(volume, node), { type: 'WAIT_ENDED', error });
      },
    },
  }).createMachine({
    id: 'waiter',
    context: ({ input }) => ({ ...input, device: '', alreadyAssigned: false, polls: 0, sawOther: false }),
    initial: 'idle',
    on: { CANCEL: { target: '.idle', actions: 'cancelCall' } },
    states: {
      idle: {
        on: {
          WAIT: {
            target: 'polling',
            actions: assign(({ event: { device, alreadyAssigned } }) => ({
              device,
              alreadyAssigned,
              polls: 0,
              sawOther: false,
            })),
          },
          CANCEL: {},
        },
      },
      polling: {
        entry: 'describeVolume',
        on: {
          ANSWER: [
            { guard: 'volumeNotFound', ...end('InvalidVolume.NotFound') },
            { guard: 'anyErrorIsFinal', ...end('as-ec2-says') },
            { guard: 'callFailed', target: 'notYet' },
            { guard: 'stuckAttaching', target: 'aborting' },
            {
              guard: 'otherInstanceOrDevice',
              target: 'notYet',
              actions: { type: 'rememberOther', params: true },
            },
            { guard: 'stateMatches', ...end(null) },
            { guard: 'skippedAttachIsMissing', target: 'bailingOut' },
            { target: 'notYet', actions: { type: 'rememberOther', params: false } },
          ],
        },
      },
      notYet: {
        entry: assign({ polls: ({ context }) => context.polls + 1 }),
        always: [
          { guard: 'outOfPolls', ...end('poll-timeout') },
          { target: 'polling', actions: { type: 'report', params: 'polls-again' } },
        ],
      },
      aborting: {
        entry: [{ type: 'report', params: 'aborts' }, 'detachVolume'],
        on: { ANSWER: end('stuck-attaching') },
      },
      bailingOut: {
        entry: { type: 'report', params: 'bails-out' },
        always: [{ guard: 'reattaches', target: 'reattaching' }, end('already-listed')],
      },
      // It fails even if this works, and leaves the rest to the attacher's retry.
      reattaching: { entry: 'attachVolume', on: { ANSWER: end('already-listed') } },
    },
  });
}

/** The driver's `WaitForAttachmentState`. One read is trusted. */
export function driverWaiterActor(config: Config) {
  return defineActor(toDriver.waiter, createMachine(config), {
    input: ([volume, node, want]) => ({ volume, node, want }),
    process: () => DRIVER_PROCESS,
    facts: {
      attachIsOld: ({ type }, [volume], world, { nowMs }) =>
        type === 'ANSWER' &&
        nowMs - (awsIn(world).history.attachingSinceMs(volume) ?? nowMs) > STUCK_ATTACHING_MS,
    },
  });
}
