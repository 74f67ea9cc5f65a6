import { configOf } from '../../../model/config.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { SWITCH_NAMES, type SwitchName } from '../../../versions/switches.ts';
import { reread } from '../../../scenario/reread.ts';

/** Writes only what differs from the profile. A change that has two names is set, and unset, under both. */
export function withSwitch(scenario: Scenario, name: SwitchName, on: boolean): Scenario {
  const valueWith = (switches: Scenario['switches']) => configOf({ ...scenario, switches }).on[name];
  const decides = (other: SwitchName) => valueWith({ [other]: true }) !== valueWith({ [other]: false });
  const kept = SWITCH_NAMES.filter((other) => other in scenario.switches && !decides(other));
  const others = Object.fromEntries(kept.map((other) => [other, scenario.switches[other]]));
  return reread(scenario, { switches: valueWith(others) === on ? others : { ...others, [name]: on } });
}
