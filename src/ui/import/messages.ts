import type { Overview, ReproduceOptions, Reproduction } from '../../import/inquiry.ts';
import type { ClockOffsets } from '../../import/observations.ts';
import type { Progress } from '../../import/read/index.ts';

export interface LogSource {
  readonly name: string;
  readonly content: Blob;
}

export interface Outlook {
  readonly offsets: ClockOffsets;
  /** Left out, it is the volume that a bug fits best. */
  readonly volume?: string | null;
}

/** What the page can ask of the worker. */
export interface Jobs {
  readonly read: { readonly input: readonly LogSource[]; readonly output: null };
  readonly look: { readonly input: Outlook; readonly output: Overview };
  readonly reproduce: { readonly input: ReproduceOptions; readonly output: Reproduction | null };
}

export type Request = {
  [Job in keyof Jobs]: { readonly job: Job; readonly input: Jobs[Job]['input'] };
}[keyof Jobs];

/** Requests are answered in order. */
export type Reply =
  | { readonly progress: Progress }
  | { readonly output: Jobs[keyof Jobs]['output'] }
  | { readonly failure: string };
