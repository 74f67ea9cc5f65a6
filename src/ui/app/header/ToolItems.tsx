import { fullTitle } from '../../../versions/describe.ts';
import { MenuItem, MenuRule } from '../../kit/MenuPopup.tsx';
import { useThemeSwitch } from '../../kit/theme/theme.ts';
import { openBuilder } from '../../state/builderStore.ts';
import { useVersionChoice } from '../../state/versionChoice.ts';
import { CommandItem } from '../../timeline/commands/CommandItem.tsx';

/** The header's dialogs. They lie outside its menu, whose items exist only while it is open. */
export type Tool = 'find' | 'odds' | 'import' | 'open' | 'export' | 'version';

interface ToolItemsProps {
  /** Whether the menu must also hold the controls for which a narrow header has no room. */
  readonly isNarrow: boolean;
  readonly onOpen: (tool: Tool) => void;
}

export function ToolItems({ isNarrow, onOpen }: ToolItemsProps) {
  const theme = useThemeSwitch();
  const title = fullTitle(useVersionChoice());
  return (
    <>
      {isNarrow && (
        <>
          <MenuItem onSelect={() => location.assign('#learn')}>Learn</MenuItem>
          <MenuItem onSelect={() => onOpen('version')} detail={title}>
            Version
          </MenuItem>
          <MenuItem onSelect={() => openBuilder()}>Build</MenuItem>
          <MenuItem onSelect={() => onOpen('import')}>Import logs</MenuItem>
        </>
      )}
      <MenuItem onSelect={() => onOpen('find')}>Find races</MenuItem>
      <MenuItem onSelect={() => onOpen('odds')} detail="the odds of each outcome">
        How often?
      </MenuItem>
      <MenuItem onSelect={() => onOpen('open')} detail="a link or a file">
        Open
      </MenuItem>
      <MenuItem onSelect={() => onOpen('export')} detail="a picture or a write-up">
        Export
      </MenuItem>
      <MenuItem onSelect={() => location.assign('#drill/new')} detail="page someone with this run">
        Make a drill
      </MenuItem>
      <MenuRule />
      <MenuItem onSelect={() => location.assign('#learn/tour')} detail="one minute">
        Take the tour
      </MenuItem>
      <CommandItem id="help" />
      <MenuItem onSelect={theme.toggle}>{theme.label}</MenuItem>
    </>
  );
}
