import { statesIn, type ChartState, type ChartTransition } from '../../../../explain/charts/chart.ts';
import { linkCaption, type Caption, type TextStyle } from './captions.ts';

/** All the transitions from one state to another, drawn as one arrow. */
export interface Link {
  readonly id: string;
  readonly source: string;
  readonly target: string;
  /** Whichever end comes first in the definition is drawn above the other, or around it. */
  readonly upper: string;
  readonly lower: string;
  readonly transitions: readonly string[];
  readonly caption: Caption;
}

export function linksOf(chart: ChartState, textStyle: TextStyle): Link[] {
  const states = statesIn(chart);
  const order = states.map(({ id }) => id);
  return states.flatMap(({ id: source, transitions }) => {
    const targets = new Set(transitions.flatMap((each) => each.targets).filter((id) => id !== source));
    return [...targets].map((target): Link => {
      const own: ChartTransition[] = transitions.filter((each) => each.targets.includes(target));
      const goesDown = order.indexOf(source) < order.indexOf(target);
      return {
        id: `${source}>${target}`,
        source,
        target,
        upper: goesDown ? source : target,
        lower: goesDown ? target : source,
        transitions: own.map(({ id }) => id),
        caption: linkCaption(own, textStyle),
      };
    });
  });
}
