import { onDemand } from '../kit/onDemand.tsx';

export const MachinesTab = onDemand<object>(async () => (await import('./MachinesView.tsx')).MachinesView);
