import type { DOMAttributes } from 'react';
import { chooseEvent } from '../../state/move.ts';
import { useWorkbench } from '../../state/store.ts';
import { scrubTo } from '../../state/navigate.ts';
import { useView } from '../../state/viewStore.ts';
import type { PlotArea } from '../../kit/geometry/plotArea.ts';
import { frameInterval } from '../viewport.ts';
import { beginningUnder, eventUnder, intervalUnder } from './target.ts';

/** Clicks, and their keyboard forms, on the plot. */
export function pressHandlers({ scale }: PlotArea): DOMAttributes<SVGSVGElement> {
  return {
    onClick: ({ target, currentTarget, clientX }) => {
      const event = eventUnder(target) ?? beginningUnder(target);
      if (event) return chooseEvent(event);
      if (useView.getState().holding !== null) return;
      useWorkbench.getState().select(null);
      scrubTo(scale.ms(clientX - currentTarget.getBoundingClientRect().left));
    },

    onDoubleClick: ({ target }) => {
      const event = eventUnder(target);
      const interval = event ? { fromMs: event.atMs, untilMs: event.atMs } : intervalUnder(target);
      if (interval) frameInterval(interval);
    },

    onKeyDown: (press) => {
      const event = eventUnder(press.target);
      // On the selected dot Space goes on to play, as it does after a click.
      const isSpace = press.key === ' ' && event?.id !== useWorkbench.getState().selection;
      if (!event || !(isSpace || press.key === 'Enter')) return;
      press.preventDefault();
      chooseEvent(event);
    },
  };
}
