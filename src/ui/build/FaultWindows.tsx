import { onDemand } from '../kit/onDemand.tsx';
import { useWorkbench } from '../store.ts';
import type { ActorRow } from '../timeline/layout/actors.ts';
import type { Frame } from '../timeline/layout/frame.ts';
import { useBuilder } from './builderStore.ts';

export interface WindowsProps {
  readonly rows: readonly ActorRow[];
  readonly frame: Frame;
}

const WindowLayer = onDemand(async () => (await import('./windows/WindowLayer.tsx')).WindowLayer);

/** The handles on fault windows. The lanes draw the windows themselves. */
export function FaultWindows(props: WindowsProps) {
  const hasFaults = useWorkbench(({ scenario }) => scenario.faults.length > 0);
  const building = useBuilder(({ open }) => open);
  return hasFaults || building ? <WindowLayer {...props} /> : null;
}
