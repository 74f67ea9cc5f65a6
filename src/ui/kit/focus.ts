import { useEffect } from 'react';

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

/**
 * For a part with no one button that opens it. If it goes with the focus inside, the focus goes to `heir`, a selector,
 * or else back to where it last was.
 */
export function useFocusReturn(heir?: string): void {
  useEffect(() => () => recoverFocus(heir), [heir]);
}

/** The same, for a change that is about to take a part off the page. */
export function recoverFocus(heir?: string): void {
  setTimeout(() => returnFocus(heir));
}

function returnFocus(heir: string | undefined): void {
  const isLost = () => document.activeElement === document.body && trail.at(-1)?.isConnected === false;
  if (isLost() && heir !== undefined) focusOn(heir);
  if (isLost()) trail.findLast((part) => part.isConnected)?.focus({ preventScroll: true });
  if (isLost()) focusOn(EVENT_STOP);
}

/** Scrolls to a part. On a phone the page scrolls too, and must not run from the verdict, or from under a finger. */
export function bringIntoView(part: Element): void {
  const top = window.scrollY;
  part.scrollIntoView({ block: 'nearest' });
  if (!part.contains(document.activeElement)) window.scrollTo({ top });
}
