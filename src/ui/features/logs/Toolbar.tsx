import { Copy } from 'lucide-react';
import { counted } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Tip } from '../../kit/Tip.tsx';
import { Option } from '../../kit/Option.tsx';
import { SearchField } from '../../kit/SearchField.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useLogs } from './logsStore.ts';

async function copy(lines: readonly string[]): Promise<void> {
  const { notify } = useWorkbench.getState();
  try {
    await navigator.clipboard.writeText(lines.map((line) => `${line}\n`).join(''));
    notify({ tone: 'info', text: `Copied ${counted(lines.length, 'line')}.` });
  } catch {
    notify({
      tone: 'warning',
      text: 'The browser refused the clipboard. Select the lines and copy them by hand.',
    });
  }
}

interface ToolbarProps {
  /** All that pass the filters, folded or not. */
  readonly lines: () => readonly string[];
  readonly isEmpty: boolean;
}

export function Toolbar({ lines, isEmpty }: ToolbarProps) {
  const { search, fold, onlyMisleading } = useLogs();
  return (
    <>
      <div className="wide-view-bar">
        <SearchField
          label="Search the lines"
          placeholder="Search"
          value={search}
          onType={(text) => useLogs.setState({ search: text })}
        />
        <Tip text="Copy all the lines that match, repeats included">
          <Button
            icon={Copy}
            aria-label="Copy the lines"
            disabled={isEmpty}
            onClick={() => void copy(lines())}
          />
        </Tip>
      </div>
      <div className="wide-view-options">
        <Option
          label="Only misleading"
          checked={onlyMisleading}
          onChange={(on) => useLogs.setState({ onlyMisleading: on })}
        />
        <Option label="Fold repeats" checked={fold} onChange={(on) => useLogs.setState({ fold: on })} />
      </div>
    </>
  );
}
