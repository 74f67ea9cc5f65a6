import { addresses } from '../address.ts';
import type { FaultEvent } from './fault.ts';

export const toScript = {
  fault: addresses<FaultEvent, [index: string]>('fault', 'Fault window'),
};
