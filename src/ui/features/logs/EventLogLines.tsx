import type { RunEvent } from '../../../judge/types.ts';
import { onDemand } from '../../kit/onDemand.tsx';

/** The event panel's section "In a real log", heading included. It is absent for an event that logs nothing. */
export const EventLogLines = onDemand<{ readonly event: RunEvent }>(
  async () => (await import('./EventLogSection.tsx')).EventLogSection,
);
