import { useEffect } from 'react';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
import { COMMAND_LIST, COMMANDS } from './commands.ts';
import { chordOf } from './keys.ts';

const TAKES_ALL_KEYS =
  'input:not([type="checkbox"]), textarea, select, [contenteditable], [role="dialog"], [role="menu"]';
const TAKES_SPACE = 'input, button, summary';

export function useCommandKeys(): void {
  useEffect(() => {
    window.addEventListener('keydown', runCommand);
    return () => window.removeEventListener('keydown', runCommand);
  }, []);
}

function runCommand(press: KeyboardEvent): void {
  const chord = chordOf(press);
  const command = COMMAND_LIST.find(({ keys }) => keys.includes(chord));
  if (!command) return;

  const [state, view] = [useWorkbench.getState(), useView.getState()];
  if (state.drag ? command !== COMMANDS.cancel : belongsElsewhere(press)) return;
  press.preventDefault();
  if (command.enabled?.(state, view) ?? true) command.run(state, view);
}

function belongsElsewhere({ target, key, defaultPrevented }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  return defaultPrevented || within(TAKES_ALL_KEYS) || (key === ' ' && within(TAKES_SPACE));
}
