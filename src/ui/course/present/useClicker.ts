import { useEffect } from 'react';
import { chordOf } from '../../commands/keys.ts';
import { isWithin, useKeys } from '../useKeys.ts';

type Action = 'next' | 'previous' | 'notes' | 'blank';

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
  useKeys((press) => {
    const [action, keptBy] = KEYS[chordOf(press)] ?? [];
    if (!action || (keptBy && isWithin(press, keptBy))) return undefined;
    return actions[press.key === ' ' && press.shiftKey ? 'previous' : action];
  });

  useEffect(() => {
    // A finger gives the focus only after it is lifted, just before the click. A drag ends with no click.
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener('pointerup', dropFocus, { signal });
    document.addEventListener('click', ({ detail }) => detail > 0 && dropFocus(), { signal });
    return () => listening.abort();
  }, []);
}
