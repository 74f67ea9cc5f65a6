import { withFix, withoutFix } from '../../library/fix.ts';
import { Button } from '../kit/Button.tsx';
import { useWorkbench } from '../store.ts';
import { guideTo } from './guide.ts';

export function BugActions() {
  const { entry, fixed, side } = useWorkbench((state) => guideTo(state.drag?.analysis ?? state.analysis));
  const bug = entry?.bug;
  if (!entry || !bug) return null;

  const show = () => useWorkbench.getState().open({ scenario: side === 'twin' ? entry.scenario : bug.twin });
  const toggleFix = () => {
    const { scenario, edit } = useWorkbench.getState();
    edit(fixed ? withoutFix(scenario, bug) : withFix(scenario, bug));
  };
  return (
    <>
      <Button onClick={show}>{side === 'twin' ? 'Show the bug' : 'Show the healthy twin'}</Button>
      {bug.fix && (
        <Button onClick={toggleFix}>{fixed ? 'Remove the fix' : `Apply the ${bug.fix.label} fix`}</Button>
      )}
    </>
  );
}
