import { addComponents, hasAllComponents } from '../../model/components.ts';
import { watched } from './slowFetches.ts';

/**
 * Settles once any scenario can be simulated. Until then only the first one can, with its events moved in time.
 * Rejects with words for the user.
 */
export async function loadComponents(): Promise<void> {
  if (hasAllComponents()) return;
  const later = await watched(import('../../model/later.ts')).catch((cause: unknown) => {
    throw new Error('Part of the simulator could not be loaded. Check the connection and reload the page.', {
      cause,
    });
  });
  addComponents(later);
}
