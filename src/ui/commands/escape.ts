import { useEffect, useEffectEvent } from 'react';
import { useWorkbench } from '../store.ts';
import { recoverFocus } from './focus.ts';

/** How to close each thing that is open, the topmost last. Menus, dialogs and tips lie over them all, and close themselves. */
const closers: (() => void)[] = [];

/** While `isOpen`, Escape calls `close`, once all that was opened later has been closed. A `page` lies under all else. */
export function useEscape(close: () => void, isOpen = true, layer: 'top' | 'page' = 'top'): void {
  const onEscape = useEffectEvent(close);
  useEffect(() => {
    if (!isOpen) return undefined;
    const closer = () => onEscape();
    closers.splice(layer === 'top' ? closers.length : 0, 0, closer);
    return () => void closers.splice(closers.indexOf(closer), 1);
  }, [isOpen, layer]);
}

/** For leaving a page that shows a run. Escape first deselects there, as it does on the workbench. */
export function useEscapeToLeave(leave: () => void, canLeave = true): void {
  const isDeselected = useWorkbench(({ selection }) => selection === null);
  useEscape(leave, canLeave && isDeselected, 'page');
}

function textIn(target: EventTarget | null): string | undefined {
  return target instanceof HTMLInputElement ? target.value : undefined;
}

function closeDetails(details: HTMLDetailsElement): void {
  details.open = false;
  details.querySelector('summary')?.focus();
}

/** Makes Escape close one thing for each press. A press that closes nothing goes on to the commands. */
export function useEscapeKey(): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let textBefore: string | undefined;
    const close = (press: KeyboardEvent) => {
      if (press.key !== 'Escape' || press.defaultPrevented || press.isComposing) return;
      if (useWorkbench.getState().drag) return;
      // A field whose text has changed has used this press to discard what was typed.
      if (press.repeat || textIn(press.target) !== textBefore) return press.preventDefault();
      const details = document.activeElement?.closest('details');
      const topmost = details?.open ? () => closeDetails(details) : closers.at(-1);
      if (!topmost) return;
      press.preventDefault();
      topmost();
      recoverFocus();
    };
    document.addEventListener('keydown', ({ target }) => (textBefore = textIn(target)), {
      signal,
      capture: true,
    });
    document.addEventListener('keydown', close, { signal });
    return () => listening.abort();
  }, []);
}
