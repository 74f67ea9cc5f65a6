import { addresses, type PerNode, type PerPair, type PerVolume } from '../address.ts';
import type { ClaimEvent } from './claim.ts';
import type { NodeObjectEvent } from './node-object.ts';
import type { PodEvent } from './pod.ts';
import type { VolumeAttachmentEvent } from './volume-attachment.ts';

export const toApi = {
  pod: addresses<PodEvent, [pod: string]>('pod', 'Pod object'),
  nodeObject: addresses<NodeObjectEvent, PerNode>('node-object', 'Node object'),
  volumeAttachment: addresses<VolumeAttachmentEvent, PerPair>('volume-attachment', 'VolumeAttachment object'),
  claim: addresses<ClaimEvent, PerVolume>('claim', 'Claim and PV objects'),
};
