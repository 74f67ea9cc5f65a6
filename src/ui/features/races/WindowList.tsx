import { onDemand } from '../../kit/onDemand.tsx';

export const WindowList = onDemand(async () => (await import('./windows/List.tsx')).List);
