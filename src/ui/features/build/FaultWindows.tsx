import { onDemand } from '../../kit/onDemand.tsx';
import { useWorkbench } from '../../state/store.ts';
import type { ActorRow } from '../../timeline/layout/actors.ts';
import type { PlotArea } from '../../kit/geometry/plotArea.ts';
import { useBuilder } from '../../state/builderStore.ts';

export interface WindowsProps {
  readonly rows: readonly ActorRow[];
  readonly area: PlotArea;
}

interface LayerProps extends WindowsProps {
  /** A window's bar lies under the dots and their labels, and the tips of its grips over them. */
  readonly layer: 'bars' | 'tips';
}

const GripTips = onDemand(async () => (await import('./windows/WindowLayer.tsx')).GripTips);
const WindowLayer = onDemand(async () => (await import('./windows/WindowLayer.tsx')).WindowLayer);

/** The handles on fault windows. The lanes draw the windows themselves. */
export function FaultWindows({ layer, ...props }: LayerProps) {
  const hasFaults = useWorkbench(({ scenario }) => scenario.faults.length > 0);
  const building = useBuilder(({ open }) => open);
  if (layer === 'tips') return hasFaults ? <GripTips {...props} /> : null;
  return hasFaults || building ? <WindowLayer {...props} /> : null;
}
