import type { Comparable } from '../comparable.ts';
import type { Fact } from '../observations.ts';

/** Something that logs show, in terms that do not depend on their names, times or format. */
export interface Sign<Event extends Comparable> {
  /** A clause, such as "an attach fails (VolumeInUse)". It is also the sign's identity. */
  readonly text: string;
  /** True if it tells of trouble, and so counts against a bug that does not account for it. */
  readonly troubling: boolean;
  readonly lines: readonly (Event | Fact)[];
}

export type Report<Event extends Comparable> = (
  text: string,
  lines: readonly (Event | Fact)[],
  troubling?: boolean,
) => void;
