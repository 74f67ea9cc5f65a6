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

/** The test that the search field and the "Only misleading" option set for a line. */
export function filterOf({ search, onlyMisleading }: Pick<LogsState, 'search' | 'onlyMisleading'>) {
  const wanted = search.trim().toLowerCase();
  return (text: string, caution: string | null) =>
    (!onlyMisleading || caution !== null) && (wanted === '' || text.toLowerCase().includes(wanted));
}
