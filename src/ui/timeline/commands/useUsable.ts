import { useRested } from '../../state/restedStore.ts';
import { useView } from '../../state/viewStore.ts';
import { COMMANDS, type Command, type CommandId } from './commands.ts';

export function useUsable(id: CommandId): boolean {
  const { enabled }: Command = COMMANDS[id];
  const view = useView();
  return useRested((state) => enabled?.(state, view) ?? true);
}
