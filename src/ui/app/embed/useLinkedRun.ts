import { useEffect, useState } from 'react';
import { decodeLink } from '../../../scenario/link.ts';
import { describeFailure, openSharedState } from '../../state/shared-state.ts';

interface Outcome {
  /** Why the link did not open. */
  readonly failure?: string;
}

function openLink(): Outcome {
  try {
    openSharedState({ ...decodeLink(location.hash), view: 'cluster' });
    return {};
  } catch (error) {
    return { failure: describeFailure('this embedded run', error) };
  }
}

/** Opens the run in the address, and again if the host page changes it. It never writes the address. */
export function useLinkedRun(): Outcome | undefined {
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => {
    const open = () => setOutcome(openLink());
    open();
    window.addEventListener('hashchange', open);
    return () => window.removeEventListener('hashchange', open);
  }, []);
  return outcome;
}
