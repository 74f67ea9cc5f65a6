import { sameFinding } from '../../analysis/lasting.ts';
import { whyChain, type WhyChain } from '../../analysis/explain/why.ts';
import { mainFinding } from '../../analysis/summary.ts';
import type { Analysis, Finding } from '../../analysis/types.ts';
import { createChoices } from '../openings.ts';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';

interface Why {
  /** The chain on show, if "Why?" is open. */
  readonly chain: WhyChain | null;
  /** The ids of its events, which the timeline lights while it dims the rest. */
  readonly spotlight: ReadonlySet<string> | null;
}

export const useWhy = createChoices<Why>({ chain: null, spotlight: null });

function explain(analysis: Analysis, finding: Finding | undefined): void {
  const chain = finding ? whyChain(analysis, finding) : null;
  useWhy.setState({ chain, spotlight: chain && new Set(chain.steps.map(({ event }) => event.id)) });
}

/** Opens "Why?" on a finding, or on the one that the verdict is about. */
export function askWhy(finding?: Finding): void {
  const { analysis } = useWorkbench.getState();
  explain(analysis, finding ?? mainFinding(analysis.findings));
  useView.setState({ tab: 'why' });
}

// A chain takes a run for each thing that it tests, so it waits for a drag to end.
useWorkbench.subscribe((now, before) => {
  const { chain } = useWhy.getState();
  if (!chain || now.drag || (now.analysis === before.analysis && !before.drag)) return;
  const { findings } = now.analysis;
  explain(
    now.analysis,
    findings.find((finding) => sameFinding(finding, chain.finding)) ?? mainFinding(findings),
  );
  if (findings.length === 0) useView.setState({ tab: 'story' });
});

useView.subscribe(({ tab }, before) => {
  if (before.tab === 'why' && tab !== 'why') useWhy.setState({ chain: null, spotlight: null });
});
