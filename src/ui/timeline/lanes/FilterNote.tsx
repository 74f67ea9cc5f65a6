import { inWords } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { filterOf } from './filter.ts';
import { clearFilter, useLanes } from './lanesStore.ts';

/** Says what the filter leaves out, so that a hidden finding is never taken for none. */
export function FilterNote({ left }: { readonly left: number }) {
  const choices = useLanes();
  const analysis = useWorkbench((state) => state.analysis);
  const { volumes, nodes } = choices;
  if (volumes.length + nodes.length === 0) return null;

  const { hasVolume } = filterOf(analysis, choices);
  const hidden = analysis.volumes.filter(({ volume }) => !hasVolume(volume));
  const troubled = hidden.filter((views) => views.troubled).length;
  const names = [inWords(volumes), inWords(nodes)].filter(Boolean).join(' on ');
  return (
    <p className="filter-note soft" style={{ left }}>
      Only {names}.{' '}
      {hidden.length > 0 &&
        `Hidden: ${hidden.length} of ${analysis.volumes.length} volumes${troubled > 0 ? `, ${troubled} troubled` : ''}. `}
      <Button variant="link" onClick={clearFilter}>
        Show everything
      </Button>
    </p>
  );
}
