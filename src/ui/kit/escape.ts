import { useEffect, useEffectEvent, useRef } from 'react';
import { recoverFocus } from './focus.ts';
import { useListener } from './useListener.ts';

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

function textIn(target: EventTarget | null): string | undefined {
  return target instanceof HTMLInputElement ? target.value : undefined;
}

function closeDetails(details: HTMLDetailsElement): void {
  details.open = false;
  details.querySelector('summary')?.focus();
}

/** Makes Escape close one thing for each press. A press that closes nothing, or comes while `isBusy`, goes on to the commands. */
export function useEscapeKey(isBusy: () => boolean): void {
  const textBefore = useRef<string>(undefined);
  useListener(document, 'keydown', ({ target }) => (textBefore.current = textIn(target)), { capture: true });
  useListener(document, 'keydown', (press) => {
    if (press.key !== 'Escape' || press.defaultPrevented || press.isComposing) return;
    if (isBusy()) return;
    // A field whose text has changed has used this press to discard what was typed.
    if (press.repeat || textIn(press.target) !== textBefore.current) return press.preventDefault();
    const details = document.activeElement?.closest('details');
    const topmost = details?.open ? () => closeDetails(details) : closers.at(-1);
    if (!topmost) return;
    press.preventDefault();
    topmost();
    recoverFocus();
  });
}
