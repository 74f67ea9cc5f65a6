import type { VolumeSpec } from '../../../scenario/types.ts';
import type { View } from '../../components.ts';
import type { ReadOnly } from '../../define-actor.ts';
import type { Moment } from '../../wiring.ts';
import type { World } from '../../world.ts';
import { Ec2History } from './ec2/history.ts';
import { TokenBuckets } from './ec2/token-buckets.ts';
import { CrossRequestDelay } from './in-tree/cross-request-delay.ts';

/** The parts of AWS that need a clock. */
export class AwsState {
  readonly history: Ec2History;
  readonly buckets = new TokenBuckets();
  crossRequestDelay = new CrossRequestDelay(0);

  constructor(volumes: readonly VolumeSpec[]) {
    this.history = new Ec2History(volumes.flatMap(({ name, bindingMode }) => (bindingMode ? [name] : [])));
  }

  observe(view: View, { faults }: World, moment: Moment): void {
    if (view.of === 'volume') this.history.recordVolume(view, moment.nowMs);
    else if (view.of === 'instance')
      this.history.recordInstance(view.node, view.state, view.unreleased, moment.nowMs);
    else if (view.of === 'controller') this.crossRequestDelay = new CrossRequestDelay(moment.nowMs);
    else if (view.of === 'fault' && faults.kindOf(view.index) === 'account-load')
      this.buckets.setLoad(faults.accountLoads(), moment);
  }
}

/** Only AWS's machines may ask, since only their runs have it. */
export function awsIn(world: World): AwsState;
export function awsIn(world: ReadOnly<World>): ReadOnly<AwsState>;
export function awsIn({ cloud }: ReadOnly<World>): AwsState {
  return cloud as AwsState;
}
