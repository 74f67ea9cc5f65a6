import type { Component } from '../../../component.ts';
import { instanceActor, type Hosting } from '../../machine.ts';
import type { CloudNote, CloudView, InstanceKind } from '../../vocabulary.ts';
import { awsIn } from '../state.ts';
import { toEc2 } from './addresses.ts';
import { ec2ApiActor } from './ec2-api.ts';
import { spotActor } from './spot.ts';
import { stories } from './stories.ts';
import { volumeActor } from './volume.ts';

export interface Vocabulary {
  readonly events: {
    ec2:
      | 'call'
      | 'attach-done'
      | 'detach-done'
      | 'delete-done'
      | 'create-done'
      | 'token-expired'
      | 'spot-reclaimed'
      | InstanceKind;
  };
  readonly note: CloudNote;
  readonly view: CloudView;
}

const HOSTING: Hosting = {
  address: toEc2.instance,
  party: 'ec2',
  attachments: toEc2.volume,
  slotsUsed: (node, world) => awsIn(world).history.slotsUsed(node),
};

export const ec2: Component<Vocabulary, typeof toEc2> = {
  title: 'AWS',
  cloud: 'aws',
  addresses: toEc2,
  actors: {
    volume: volumeActor,
    instance: (config) => instanceActor(config, HOSTING),
    spot: spotActor,
    api: ec2ApiActor,
  },
  parties: {
    ec2: { name: 'EC2', owner: 'EC2’s', lane: { subtitle: () => 'cloud API' } },
  },
  stories,
};
