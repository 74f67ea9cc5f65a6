import { chordOf } from '../../../kit/keys.ts';
import { useListener } from '../../../kit/useListener.ts';
import { useWorkbench } from '../../../state/store.ts';

type Action = 'next' | 'previous' | 'notes' | 'blank';

const TAKES_ALL_KEYS = 'input, textarea, select, [contenteditable], [role="dialog"], [role="menu"]';
/** These use the arrows themselves: to choose an event, to change tabs or to scroll. */
const PANES = '.presenter-stage, .presenter-notes, .presenter-brief';
const PRESSED_BY_SPACE = `${PANES}, button`;

/** What clickers send and slide programs take, each with the places where the focus keeps that key. */
const KEYS: Readonly<Record<string, readonly [Action, string?]>> = {
  PageDown: ['next'],
  ArrowRight: ['next', PANES],
  ArrowDown: ['next', PANES],
  ' ': ['next', PRESSED_BY_SPACE],
  Enter: ['next', `${PRESSED_BY_SPACE}, a`],
  PageUp: ['previous'],
  ArrowLeft: ['previous', PANES],
  ArrowUp: ['previous', PANES],
  Backspace: ['previous'],
  s: ['notes'],
  b: ['blank'],
  '.': ['blank', PANES],
};

/** Only Tab gives a control the keys. Otherwise the clicker would stop working after a drag or a click. */
function dropFocus(): void {
  const focused = document.activeElement;
  if (focused?.closest('.presenter') && (focused instanceof HTMLElement || focused instanceof SVGElement))
    focused.blur();
}

export function useClicker(actions: Readonly<Partial<Record<Action, () => void>>>): void {
  // The workbench listens on the window, which hears of a key later.
  useListener(document, 'keydown', (press) => {
    const [action, keptBy] = KEYS[chordOf(press)] ?? [];
    const isWithin = (selector: string) =>
      press.target instanceof Element && press.target.closest(selector) !== null;
    if (!action || press.defaultPrevented || useWorkbench.getState().drag) return;
    if (isWithin(TAKES_ALL_KEYS) || (keptBy && isWithin(keptBy))) return;
    const perform = actions[press.key === ' ' && press.shiftKey ? 'previous' : action];
    if (!perform) return;
    press.preventDefault();
    perform();
  });

  // A finger gives the focus only after it is lifted, just before the click. A drag ends with no click.
  useListener(document, 'pointerup', dropFocus);
  useListener(document, 'click', ({ detail }) => detail > 0 && dropFocus());
}
