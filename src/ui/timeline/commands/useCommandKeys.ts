import { chordOf } from '../../kit/keys.ts';
import { useListener } from '../../kit/useListener.ts';
import { useLongRun } from '../../state/longRuns.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { COMMAND_LIST, COMMANDS, type Command } from './commands.ts';

const POPUP = '[role="dialog"], [role="menu"]';
const FIELD = 'input:not([type="checkbox"]), textarea, select, [contenteditable]';
const TAKES_SPACE = 'input, button, summary';

export function useCommandKeys(commands = COMMAND_LIST): void {
  useListener(window, 'keydown', (press: KeyboardEvent) => runCommand(press, commands));
}

function runCommand(press: KeyboardEvent, commands: readonly Command[]): void {
  const chord = chordOf(press);
  const command = commands.find(({ keys }) => keys.includes(chord));
  if (!command) return;

  // The work on screen is about to be replaced, so nothing but calling that off makes sense.
  const { progress } = useLongRun.getState();
  const [state, view] = [useWorkbench.getState(), useView.getState()];
  if (progress) {
    if (command === COMMANDS.cancel || (command === COMMANDS.undo && state.drag)) progress.cancel();
    return;
  }
  if (state.drag ? command !== COMMANDS.cancel : belongsElsewhere(press, command)) return;
  press.preventDefault();
  if (command.enabled?.(state, view) ?? true) command.run(state, view);
}

function belongsElsewhere({ target, key, defaultPrevented }: KeyboardEvent, command: Command): boolean {
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (defaultPrevented || within(POPUP)) return true;
  // Escape empties a search field.
  if (command === COMMANDS.cancel) return within('[type="search"]:not([value=""])');
  // Once a value is applied, the browser's own undo would bring back the old text and leave the edit in force.
  if (command === COMMANDS.undo || command === COMMANDS.redo)
    return within(FIELD) && !within('[data-typing="false"]');
  return within(FIELD) || (key === ' ' && within(TAKES_SPACE));
}
