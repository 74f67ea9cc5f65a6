import type { DOMAttributes } from 'react';
import { chooseEvent } from '../../editing/move.ts';
import { useWorkbench } from '../../store.ts';
import { scrubTo } from '../../transport/navigate.ts';
import { useView } from '../../viewStore.ts';
import type { Frame } from '../layout/frame.ts';
import { frameInterval } from '../viewport.ts';
import { beginningUnder, eventUnder, intervalUnder } from './target.ts';

/** Clicks, and their keyboard forms, on the plot. */
export function pressHandlers({ scale }: Frame): DOMAttributes<SVGSVGElement> {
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

    onKeyDown: ({ key, target }) => {
      const event = eventUnder(target);
      if (event && key === 'Enter') chooseEvent(event);
    },

    onKeyUp: ({ key, target }) => {
      const event = eventUnder(target);
      if (event && key === 'Tab' && useView.getState().holding === null) chooseEvent(event);
    },
  };
}
