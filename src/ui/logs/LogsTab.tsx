import { onDemand } from '../machines/onDemand.tsx';

export const LogsTab = onDemand<object>(async () => (await import('./LogsView.tsx')).LogsView);
