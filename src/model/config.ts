import { rememberLast } from '../engine/remember.ts';
import { TIMING_NAMES, TIMINGS, type TimingName } from '../scenario/timings.ts';
import type { Scenario } from '../scenario/types.ts';
import { behaviorOf, type Behavior } from '../versions/behavior.ts';
import type { ProfileName } from '../versions/profiles.ts';
import type { Cloud } from './providers/cloud.ts';
import { DEFAULT_CLOUD } from './providers/clouds.ts';

/** All that the machines know of a scenario's versions and timings. */
export interface Config extends Behavior {
  readonly cloud: Cloud;
  readonly ms: Readonly<Record<TimingName, number>>;
}

const SHORTEST_GRACE_PERIOD_MS = 2000;

const lastConfig = rememberLast(
  (profile: ProfileName, switches: Scenario['switches'], timings: Scenario['timings']): Config => {
    const defaults = Object.fromEntries(
      TIMING_NAMES.map((name) => [name, TIMINGS[name].defaultMs]),
    ) as Config['ms'];
    const ms = { ...defaults, ...timings };
    // `killContainer` waits for the grace period at most.
    ms.containerStop = Math.min(ms.containerStop, Math.max(ms.podGracePeriod, SHORTEST_GRACE_PERIOD_MS));
    return { ...behaviorOf(profile, switches), cloud: DEFAULT_CLOUD, ms };
  },
);

export function configOf({
  profile,
  switches,
  timings,
}: Pick<Scenario, 'profile' | 'switches' | 'timings'>): Config {
  return lastConfig(profile, switches, timings);
}
