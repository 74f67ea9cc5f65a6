import { useEffect, useState } from 'react';
import { onDemand } from '../kit/onDemand.tsx';
import { useWorkbench } from '../store.ts';
import type { ActorRow } from '../timeline/layout/actors.ts';
import type { Frame } from '../timeline/layout/frame.ts';

export interface StripProps {
  readonly rows: readonly ActorRow[];
  readonly frame: Frame;
}

// A message cannot be shown inside the picture. If the code cannot be fetched, the list in the panel says so.
const Strip = onDemand<StripProps>(
  async () => (await import('./windows/Strip.tsx')).Strip,
  () => null,
);

/** Loads the race windows when the pointer first comes to the picture, so that they are ready by the first press. */
export function RaceStrip(props: StripProps) {
  const hasSelection = useWorkbench((state) => state.selection !== null);
  const [wanted, setWanted] = useState(false);
  if (hasSelection && !wanted) setWanted(true);

  useEffect(() => {
    if (wanted) return undefined;
    const want = ({ target }: Event) =>
      setWanted(target instanceof SVGElement && target.closest('.plot') !== null);
    document.addEventListener('pointerover', want);
    return () => document.removeEventListener('pointerover', want);
  }, [wanted]);

  return wanted && <Strip {...props} />;
}
