import { useEffect, useEffectEvent } from 'react';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';

const TAKES_ALL_KEYS = 'input, textarea, select, [contenteditable], [role="dialog"], [role="menu"]';

export function isWithin({ target }: KeyboardEvent, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/**
 * Offers a key to a page of the course: after the control that has the focus, and before the workbench's commands.
 * A drag keeps all keys. `actionFor` gives nothing for a key that the page does not want.
 */
export function useKeys(actionFor: (press: KeyboardEvent) => (() => void) | undefined): void {
  const onKey = useEffectEvent((press: KeyboardEvent) => {
    if (press.defaultPrevented || isWithin(press, TAKES_ALL_KEYS) || useWorkbench.getState().drag) return;
    const action = actionFor(press);
    if (!action) return;
    press.preventDefault();
    action();
  });

  useEffect(() => {
    const listener = (press: KeyboardEvent) => onKey(press);
    // The workbench listens on the window, which hears of a key later.
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

/** Escape closes the table of events, and else runs what `closer` gives. While a hold is being chosen, it cancels that. */
export function useEscape(closer: () => (() => void) | undefined): void {
  useKeys(({ key }) => {
    const { holding, asTable } = useView.getState();
    if (key !== 'Escape' || holding !== null) return undefined;
    return asTable ? () => useView.setState({ asTable: false }) : closer();
  });
}

/** For `useEscape`: leaving takes the run off the screen, so Escape first deselects, as it does on the workbench. */
export function onceDeselected(leave: () => void): (() => void) | undefined {
  return useWorkbench.getState().selection === null ? leave : undefined;
}
