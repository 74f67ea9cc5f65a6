import type { Workbench } from '../../state/store.ts';
import type { View } from '../../state/viewStore.ts';

/**
 * The event whose race windows are wanted. Someone who steps through the picture beside its story is only watching,
 * and a sweep for each step would take the processor from the animation.
 */
export function eventInHand({ selection, view, drag }: Workbench, { tab }: Pick<View, 'tab'>): string | null {
  return view === 'cluster' && tab === 'story' && !drag ? null : selection;
}
