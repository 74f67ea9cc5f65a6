import { withFix, withoutFix } from '../../../library/fix.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { guideTo } from '../../state/guide.ts';

export function FixButton() {
  const { entry, fix, side } = useWorkbench((state) => guideTo(state.drag?.analysis ?? state.analysis));
  const bug = entry?.bug;
  if (fix === 'none' && side !== null) return <span className="soft no-fix">No known fix</span>;
  if (!bug?.fix || (fix !== 'on' && fix !== 'off')) return null;
  const fixed = fix === 'on';

  const toggleFix = () => {
    const { scenario, edit } = useWorkbench.getState();
    edit(fixed ? withoutFix(scenario, bug) : withFix(scenario, bug));
  };
  return <Button onClick={toggleFix}>{fixed ? 'Remove the fix' : `Apply the ${bug.fix.label} fix`}</Button>;
}
