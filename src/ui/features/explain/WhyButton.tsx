import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { askWhy } from '../../state/whyStore.ts';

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
