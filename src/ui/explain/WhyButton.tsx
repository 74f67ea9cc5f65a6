import { Button } from '../kit/Button.tsx';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
import { askWhy } from './whyStore.ts';

export function WhyButton() {
  const hasFindings = useWorkbench(({ drag, analysis }) => (drag?.analysis ?? analysis).findings.length > 0);
  const isOpen = useView(({ tab }) => tab === 'why');
  if (!hasFindings) return null;
  return (
    <Button aria-pressed={isOpen} onClick={() => (isOpen ? useView.setState({ tab: 'story' }) : askWhy())}>
      Why?
    </Button>
  );
}
