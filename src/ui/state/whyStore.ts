import type { WhyChain } from '../../explain/why.ts';
import type { Finding } from '../../judge/types.ts';
import { createChoices } from './openings.ts';
import { useView } from './viewStore.ts';

interface Why {
  /** The finding that was asked about. Null for the one that the verdict is about. */
  readonly asked: Finding | null;
  /** The chain on show, if "Why?" is open. The view works it out, so that its code loads on demand. */
  readonly chain: WhyChain | null;
  /** The ids of its events, which the timeline lights while it dims the rest. */
  readonly spotlight: ReadonlySet<string> | null;
}

const CLOSED: Why = { asked: null, chain: null, spotlight: null };

export const useWhy = createChoices(CLOSED);

export function askWhy(finding?: Finding): void {
  useWhy.setState({ asked: finding ?? null });
  useView.setState({ tab: 'why' });
}

useView.subscribe(({ tab }, before) => {
  if (before.tab === 'why' && tab !== 'why') useWhy.setState(CLOSED);
});
