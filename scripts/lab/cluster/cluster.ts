import type { Config } from '../../../src/model/config.ts';
import type { World } from '../../../src/model/world.ts';
import type { Scenario } from '../../../src/scenario/types.ts';
import type { Api } from './api.ts';
import type { Names } from './names.ts';
import type { Programs } from './programs.ts';

/** One real cluster, and the scenario that it is made for. */
export interface Cluster {
  readonly scenario: Scenario;
  readonly config: Config;
  readonly world: World;
  readonly names: Names;
  readonly programs: Programs;
  readonly api: Api;
  readonly clock: Clock;
}

/** The scenario's time. It stands before 0 while the cluster is being set up. */
export class Clock {
  zeroMs = Infinity;

  get nowMs(): number {
    return Date.now() - this.zeroMs;
  }
}
