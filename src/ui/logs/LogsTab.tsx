import { onDemand } from '../kit/onDemand.tsx';

export const LogsTab = onDemand<object>(async () => (await import('./LogsView.tsx')).LogsView);
