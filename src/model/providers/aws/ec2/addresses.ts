import { addresses, type PerNode, type PerVolume } from '../../../address.ts';
import type { InstanceEvent } from '../../machine.ts';
import type { Ec2ApiEvent } from './ec2-api.ts';
import type { SpotEvent } from './spot.ts';
import type { VolumeEvent } from './volume.ts';

export const toEc2 = {
  volume: addresses<VolumeEvent, PerVolume>('volume', 'EBS volume'),
  instance: addresses<InstanceEvent, PerNode>('instance', 'EC2 instance'),
  spot: addresses<SpotEvent, PerNode>('spot-request', 'Spot request'),
  api: addresses<Ec2ApiEvent, []>('ec2-api', 'EC2 API'),
};
