import { rememberLast } from '../engine/remember.ts';
import { defaultTimings, type TimingName } from '../scenario/timings.ts';
import type { Scenario } from '../scenario/types.ts';
import { behaviorOf, type Behavior } from '../versions/behavior.ts';
import type { ProfileName } from '../versions/presets.ts';
import type { Cloud } from './providers/cloud.ts';
import { PROVIDERS } from './providers/clouds.ts';

/** All that the machines know of a scenario's versions and timings. */
export interface Config extends Behavior {
  readonly cloud: Cloud;
  readonly ms: Readonly<Record<TimingName, number>>;
}

const lastConfig = rememberLast(
  (
    profile: ProfileName,
    versions: Scenario['versions'],
    switches: Scenario['switches'],
    timings: Scenario['timings'],
  ): Config => {
    const ms = { ...defaultTimings({ profile, versions }), ...timings };
    const behavior = behaviorOf({ profile, versions }, switches);
    return { ...behavior, cloud: PROVIDERS[behavior.cloud.id], ms };
  },
);

export function configOf({
  profile,
  versions,
  switches,
  timings,
}: Pick<Scenario, 'profile' | 'versions' | 'switches' | 'timings'>): Config {
  return lastConfig(profile, versions, switches, timings);
}
