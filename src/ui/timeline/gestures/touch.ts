const REST_OF_A_TOUCH = ['touchmove', 'touchend', 'touchcancel'] as const;

/**
 * A touch keeps reporting to the mark on which it began, even once a drag has taken that mark off the page, from
 * where nothing bubbles. This passes those reports on to the plot, until `signal` aborts.
 */
export function relayTouch(mark: SVGElement, plot: SVGSVGElement, signal: AbortSignal): void {
  const relay = (touch: TouchEvent) => {
    if (mark.isConnected) return;
    if (touch.cancelable) touch.preventDefault();
    const init = { touches: [...touch.touches], changedTouches: [...touch.changedTouches], cancelable: true };
    plot.dispatchEvent(new TouchEvent(touch.type, init));
  };
  for (const type of REST_OF_A_TOUCH) mark.addEventListener(type, relay, { signal, passive: false });
}
