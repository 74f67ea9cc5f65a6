import type { CloudTraits } from '../../versions/clouds.ts';
import { cloudOf } from '../../versions/profiles.ts';
import { useWorkbench } from './store.ts';

/** The cloud of the run on screen. */
export function useCloud(): CloudTraits {
  return useWorkbench(({ scenario }) => cloudOf(scenario));
}
