import { createChoices } from '../../state/openings.ts';

/** A kind of machine and, unless the run has none of that kind, one actor of it. */
export interface Choice {
  readonly kind: string;
  readonly key: string | null;
}

interface MachinesState {
  /** Null to follow the most relevant actor of each event. */
  readonly pinned: Choice | null;
  readonly showActions: boolean;
  /** True to shrink a large chart until all of it shows, however small its text. */
  readonly overview: boolean;
}

export const useMachines = createChoices<MachinesState>({
  pinned: null,
  showActions: false,
  overview: false,
});

export function pin(pinned: Choice | null): void {
  useMachines.setState({ pinned });
}
