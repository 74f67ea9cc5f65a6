import { useState } from 'react';
import type { PlotArea } from '../../kit/geometry/plotArea.ts';
import { onDemand } from '../../kit/onDemand.tsx';
import { useListener } from '../../kit/useListener.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import type { ActorRow } from '../../timeline/layout/actors.ts';
import { eventInHand } from './eventInHand.ts';

export interface StripProps {
  readonly rows: readonly ActorRow[];
  readonly area: PlotArea;
}

// A message cannot be shown inside the picture. If the code cannot be fetched, the list in the panel says so.
const Strip = onDemand<StripProps>(
  async () => (await import('./windows/Strip.tsx')).Strip,
  () => null,
);

/** Loads the race windows when the pointer first comes to the picture, so that they are ready by the first press. */
export function RaceStrip(props: StripProps) {
  const tab = useView((view) => view.tab);
  const hasEvent = useWorkbench((state) => eventInHand(state, { tab }) !== null);
  const [wanted, setWanted] = useState(false);
  if (hasEvent && !wanted) setWanted(true);

  useListener(document, 'pointerover', ({ target }) => {
    if (!wanted && target instanceof SVGElement && target.closest('.plot')) setWanted(true);
  });

  return wanted && <Strip {...props} />;
}
