import type { Config } from '../../../config.ts';

interface PollSchedule {
  readonly polls: number;
  /** How many failed calls in a row are forgiven. */
  readonly errorsAllowed: number;
  /** The pause before a poll, counting from 0. */
  pauseMs(poll: number, want: 'attached' | 'detached', afterError: boolean): number;
}

function growing(polls: number, firstMs: number, factor: number): PollSchedule {
  return {
    polls,
    errorsAllowed: 10,
    pauseMs: (poll) => (poll === 0 ? 0 : Math.round(firstMs * factor ** (poll - 1))),
  };
}

/** How `waitForAttachmentStatus` polls. The latest switch that is on wins. */
export function pollSchedule({ on }: Config): PollSchedule {
  if (on['delayed-first-poll']) {
    const later = growing(11, 2000, 2);
    const firstMs = { attached: 2000, detached: 5000 };
    return {
      ...later,
      pauseMs: (poll, want) => (poll === 0 ? firstMs[want] : later.pauseMs(poll, want, false)),
    };
  }
  if (on['fast-attach-poll']) return growing(13, 1000, 1.8);
  if (on['exponential-attach-poll']) return growing(21, 10_000, 1.2);
  if (!on['tolerant-attach-poll']) return { ...growing(61, 1000, 1), errorsAllowed: 0 };
  return {
    polls: 181,
    errorsAllowed: 10,
    pauseMs: (poll, _, afterError) => (poll === 0 ? 0 : afterError ? 20_000 : 10_000),
  };
}
