import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';

export function useRemediesTitle(): string {
  return useWorkbench(
    ({ drag, analysis }) =>
      `What would ${(drag?.analysis ?? analysis).verdict === 'stuck' ? 'clear' : 'shorten'} it?`,
  );
}

export function RemediesButton() {
  const hasFindings = useWorkbench(({ drag, analysis }) => (drag?.analysis ?? analysis).findings.length > 0);
  const isOpen = useView(({ tab }) => tab === 'remedies');
  const title = useRemediesTitle();
  if (!hasFindings) return null;
  return (
    <Button
      data-long
      aria-pressed={isOpen}
      onClick={() => useView.setState({ tab: isOpen ? 'story' : 'remedies' })}
    >
      {title}
    </Button>
  );
}
