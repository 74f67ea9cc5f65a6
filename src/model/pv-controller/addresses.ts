import { addresses, type PerVolume } from '../address.ts';
import type { ClaimInformerEvent } from './claim-informer.ts';
import type { ReclaimEvent } from './reclaim.ts';

export const toPvController = {
  reclaim: addresses<ReclaimEvent, PerVolume>('reclaim', 'PV reclaim'),
  claimInformer: addresses<ClaimInformerEvent, PerVolume>('claim-informer', 'Claim informer and protection'),
};
