import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { guideTo } from '../../state/guide.ts';

/** Opens the other side of a library bug's one drag. */
export function TwinLink() {
  const { entry, side } = useWorkbench((state) => guideTo(state.analysis));
  const open = useWorkbench((state) => state.open);
  if (!entry?.bug) return null;
  const scenario = side === 'twin' ? entry.scenario : entry.bug.twin;
  return (
    <span className="hint-end">
      <Button variant="link" onClick={() => open({ scenario })}>
        {side === 'twin' ? 'Show the bug' : 'Show the healthy twin'}
      </Button>
    </span>
  );
}
