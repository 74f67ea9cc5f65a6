import { useShallow } from 'zustand/react/shallow';
import { choiceOf, type VersionChoice } from '../../versions/profiles.ts';
import { useWorkbench } from './store.ts';

/** The versions of the run on screen. A drag does not change them, and so renders nothing again. */
export function useVersionChoice(): VersionChoice {
  return useWorkbench(useShallow(({ scenario }) => choiceOf(scenario)));
}
