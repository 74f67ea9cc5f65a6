import { createChoices } from '../../state/openings.ts';

interface LogsState {
  /** Null stands for all of them. */
  readonly process: string | null;
  readonly search: string;
  readonly fold: boolean;
  readonly onlyMisleading: boolean;
}

export const useLogs = createChoices<LogsState>({
  process: null,
  search: '',
  fold: true,
  onlyMisleading: false,
});
