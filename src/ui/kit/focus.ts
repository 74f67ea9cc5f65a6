import { useEffect, useRef } from 'react';

const TRAIL_LENGTH = 50;

/** What has had the focus, latest last. Parts that have left the page drop out at the next move. */
let trail: readonly (HTMLElement | SVGElement)[] = [];

document.addEventListener('focusin', ({ target }) => {
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  trail = [...trail.filter((part) => part.isConnected && part !== target), target].slice(-TRAIL_LENGTH);
});

/** The one event that the Tab key stops at, on the timeline or in its table. */
export const EVENT_STOP = '[data-event-id][tabindex="0"], [data-row] [aria-pressed][tabindex="0"]';

export function focusOn(selector: string): void {
  document.querySelector<HTMLElement | SVGElement>(selector)?.focus();
}

/** A ref for an element that takes the focus when its component first appears. */
export function useInitialFocus<Target extends HTMLElement | SVGElement>() {
  const target = useRef<Target>(null);
  useEffect(() => target.current?.focus(), []);
  return target;
}

/** Calls `recoverFocus` when the component unmounts. It is for one that no single button opens. */
export function useFocusReturn(selector?: string): void {
  useEffect(() => () => recoverFocus(selector), [selector]);
}

/** If the focused element is about to be removed, moves the focus to `selector`, or else to where it was before. */
export function recoverFocus(selector?: string): void {
  const isLost = () => document.activeElement === document.body && trail.at(-1)?.isConnected === false;
  setTimeout(() => {
    if (isLost() && selector !== undefined) focusOn(selector);
    if (isLost()) trail.findLast((part) => part.isConnected)?.focus({ preventScroll: true });
    if (isLost()) focusOn(EVENT_STOP);
  });
}

export function dotSelector(eventId: string): string {
  return `[data-event-id="${CSS.escape(eventId)}"]`;
}

/** Scrolls to a part. On a phone the page scrolls too, and must not run from the verdict, or from under a finger. */
export function bringIntoView(part: Element): void {
  const top = window.scrollY;
  part.scrollIntoView({ block: 'nearest' });
  if (!part.contains(document.activeElement)) window.scrollTo({ top });
}
