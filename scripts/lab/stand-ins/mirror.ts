import { toApi } from '../../../src/model/api-server/addresses.ts';
import { tell, type Output } from '../../../src/model/wiring.ts';
import type { Change } from '../changes.ts';

/** What the stand-in sidecars must learn of a change to a real object. */
export function forSidecars([, kind, [volume = '', node = ''], field, value]: Change): Output[] {
  const isDeletion = field === 'deleting' || (field === 'exists' && value === false);
  if (kind === 'volumeattachment') {
    if (isDeletion) return [tell(toApi.volumeAttachment(volume, node), { type: 'DELETE' })];
    return field === 'exists' ? [tell(toApi.volumeAttachment(volume, node), { type: 'CREATE' })] : [];
  }
  if (kind !== 'pv') return [];
  if (isDeletion) return [tell(toApi.claim(volume), { type: 'DELETE_PV' })];
  return value === 'Released' ? [tell(toApi.claim(volume), { type: 'SET_PHASE', phase: 'Released' })] : [];
}
