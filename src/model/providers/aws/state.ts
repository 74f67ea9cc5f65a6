import type { View } from '../../components.ts';
import type { Moment } from '../../wiring.ts';
import type { World } from '../../world.ts';
import { Ledger } from './ec2/ledger.ts';
import { TokenBuckets } from './ec2/token-buckets.ts';
import { CrossRequestDelay } from './in-tree/cross-request-delay.ts';

/** The parts of AWS that need a clock. */
export class AwsState {
  readonly ledger = new Ledger();
  readonly buckets = new TokenBuckets();
  crossRequestDelay = new CrossRequestDelay(0);

  observe(view: View, { faults }: World, moment: Moment): void {
    if (view.of === 'volume') this.ledger.recordVolume(view.volume, view.record, moment.nowMs);
    else if (view.of === 'instance')
      this.ledger.recordInstance(view.node, view.state, view.unreleased, moment.nowMs);
    else if (view.of === 'controller') this.crossRequestDelay = new CrossRequestDelay(moment.nowMs);
    else if (view.of === 'fault' && faults.kindOf(view.index) === 'account-load')
      this.buckets.setLoad(faults.accountLoads(), moment);
  }
}
