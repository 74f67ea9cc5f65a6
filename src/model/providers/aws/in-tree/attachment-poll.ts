import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { CONTROLLER_PROCESS, note, tell } from '../../../wiring.ts';
import { answerOf, callFailed, volumeNotFound, type Answer } from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';
import type { Attachment } from '../../records.ts';
import { callEc2 } from '../sdk.ts';
import { toProvider } from './addresses.ts';
import { pollSchedule } from './poll-schedule.ts';

interface Wait {
  readonly want: 'attached' | 'detached';
  readonly node: string;
  readonly device: string;
  readonly alreadyAttached: boolean;
}

export type AttachmentPollEvent = { type: 'WAIT'; wait: Wait } | Answer;

export type PollOutcome =
  { type: 'POLL_MATCHED'; attachment: Attachment | null } | { type: 'POLL_FAILED'; error: ProviderError };

interface Context {
  readonly volume: string;
  readonly wait: Wait;
  readonly polls: number;
  readonly errors: number;
}

const IDLE = {
  wait: { want: 'detached', node: '', device: '', alreadyAttached: false },
  polls: 0,
  errors: 0,
} as const;

function createMachine(config: Config) {
  const { on } = config;
  const schedule = pollSchedule(config);
  const attachmentIn = (event: AttachmentPollEvent) => answerOf(event).volume?.attachment ?? null;
  const finish = ({ volume, wait }: Context, outcome: PollOutcome) =>
    wait.want === 'attached'
      ? tell(toProvider.attachDisk(volume), outcome)
      : tell(toProvider.detachDisk(volume), outcome);
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: AttachmentPollEvent },
    guards: {
      volumeGoneWhileDetaching: (args) =>
        volumeNotFound(args) && args.context.wait.want === 'detached' && on['detach-missing-volume-ok'],
      answerUnusable({ context: { wait }, event }) {
        const seen = attachmentIn(event);
        const mismatch =
          wait.want === 'attached' && seen && (seen.device !== wait.device || seen.node !== wait.node);
        return callFailed({ event }) || (on['repoll-on-stale-attachment'] && Boolean(mismatch));
      },
      tooManyErrors: ({ context }) => context.errors > schedule.errorsAllowed,
      // One matching answer ends the wait, and no attachment at all counts as detached.
      stateMatches: ({ context, event }) => (attachmentIn(event)?.state ?? 'detached') === context.wait.want,
      onePollDecides: ({ context }) => context.wait.alreadyAttached && on['idempotent-attach'],
      outOfPolls: ({ context }) => context.polls >= schedule.polls,
    },
    actions: {
      describeVolume({ context: { volume, wait, polls, errors } }) {
        const purpose = wait.want === 'attached' ? 'attach-poll' : 'detach-poll';
        const pauseMs = schedule.pauseMs(polls, wait.want, errors > 0);
        return callEc2(
          toProvider.attachmentPoll(volume),
          purpose,
          { call: 'DescribeVolumes', volume, nodes: [wait.node] },
          { pauseMs },
        );
      },
      report: ({ context: { volume, wait, polls }, event }) =>
        note({
          kind: 'volume-polled',
          volume,
          want: wait.want,
          isFirst: polls === 0,
          answer: answerOf(event),
        }),
      countPoll: assign(({ context }, failed: boolean) => ({
        polls: context.polls + 1,
        errors: failed ? context.errors + 1 : 0,
      })),
      succeed: ({ context, event }) =>
        finish(context, { type: 'POLL_MATCHED', attachment: attachmentIn(event) }),
      fail: ({ context }, error: ProviderError) => finish(context, { type: 'POLL_FAILED', error }),
      reset: assign(IDLE),
    },
  }).createMachine({
    id: 'poll',
    context: ({ input }) => ({ ...input, ...IDLE }),
    initial: 'idle',
    states: {
      idle: { on: { WAIT: { target: 'polling', actions: assign({ wait: ({ event }) => event.wait }) } } },
      polling: {
        entry: 'describeVolume',
        exit: 'report',
        on: {
          ANSWER: [
            { guard: 'volumeGoneWhileDetaching', target: 'idle', actions: ['succeed', 'reset'] },
            { guard: 'answerUnusable', target: 'notYet', actions: { type: 'countPoll', params: true } },
            { guard: 'stateMatches', target: 'idle', actions: ['succeed', 'reset'] },
            {
              guard: 'onePollDecides',
              target: 'idle',
              actions: [{ type: 'fail', params: 'already-listed' }, 'reset'],
            },
            { target: 'notYet', actions: { type: 'countPoll', params: false } },
          ],
        },
      },
      notYet: {
        always: [
          {
            guard: 'tooManyErrors',
            target: 'idle',
            actions: [
              { type: 'fail', params: ({ event }) => answerOf(event).error ?? 'wrong-attachment' },
              'reset',
            ],
          },
          {
            guard: 'outOfPolls',
            target: 'idle',
            actions: [{ type: 'fail', params: 'poll-timeout' }, 'reset'],
          },
          { target: 'polling' },
        ],
      },
    },
  });
}

/** `waitForAttachmentStatus`. */
export function attachmentPollActor(config: Config) {
  return defineActor(toProvider.attachmentPoll, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
  });
}
