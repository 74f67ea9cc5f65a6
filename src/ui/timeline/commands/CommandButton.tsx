import { memo } from 'react';
import { Button, type ButtonProps } from '../../kit/Button.tsx';
import { Tip } from '../../kit/Tip.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { COMMANDS, type Command, type CommandId } from './commands.ts';
import { showChord } from '../../kit/keys.ts';
import { useUsable } from './useUsable.ts';

interface CommandButtonProps extends Pick<ButtonProps, 'variant' | 'icon'> {
  readonly id: CommandId;
  readonly iconOnly?: boolean;
  readonly label?: string;
}

export const CommandButton = memo(function CommandButton({
  id,
  iconOnly,
  variant,
  ...overrides
}: CommandButtonProps) {
  const { label, description, icon, keys, run }: Command = { ...COMMANDS[id], ...overrides };
  const usable = useUsable(id);
  const [key] = keys;
  return (
    <Tip
      text={
        <>
          {description ?? label} {key && <kbd>{showChord(key)}</kbd>}
        </>
      }
    >
      <Button
        variant={variant}
        icon={icon}
        aria-label={iconOnly ? label : undefined}
        disabled={!usable}
        onClick={() => run(useWorkbench.getState(), useView.getState())}
      >
        {!iconOnly && label}
      </Button>
    </Tip>
  );
});
