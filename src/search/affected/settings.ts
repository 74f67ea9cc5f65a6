import { formatSpan } from '../../scenario/text.ts';
import { TIMING_NAMES, TIMINGS } from '../../scenario/timings.ts';
import type { Scenario } from '../../scenario/types.ts';
import { onVersions, type VersionChoice } from '../../versions/profiles.ts';
import { SWITCH_NAMES, SWITCHES, type SwitchName } from '../../versions/switches.ts';

/** Something that whoever runs a cluster chooses, and that an upgrade leaves as it is. */
export interface Setting {
  /** Follows "with", as in "with syncPeriod at 5 s". */
  readonly words: string;
  readonly undo: (scenario: Scenario) => Scenario;
}

/** The sync has a flag that turns it off, and a switch that no release has can only have been chosen. */
function isSetting(name: SwitchName, on: boolean): boolean {
  return name === 'attachment-sync' ? !on : on && SWITCHES[name].since === null;
}

function without<Fields extends object>(fields: Fields, name: string): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => key !== name)) as Fields;
}

/** The switches by which a scenario stands in for some release. On another release, that release decides them. */
export function standIns({ switches }: Scenario): SwitchName[] {
  return SWITCH_NAMES.filter((name) => {
    const on = switches[name];
    return on !== undefined && !isSetting(name, on);
  });
}

/** The same steps and settings on other versions, as those were released. */
export function asReleased(scenario: Scenario, choice: VersionChoice): Scenario {
  return { ...onVersions(scenario, choice), switches: standIns(scenario).reduce(without, scenario.switches) };
}

/** Of the timings, only upstream's own constants are settings. The others say how fast the world is. */
export function settingsOf({ switches, timings }: Scenario): Setting[] {
  const ofSwitches = SWITCH_NAMES.flatMap((name): Setting[] => {
    const on = switches[name];
    if (on === undefined || !isSetting(name, on)) return [];
    const undo = (scenario: Scenario) => ({ ...scenario, switches: without(scenario.switches, name) });
    const words =
      name === 'attachment-sync' ? 'the flag --disable-attach-detach-reconcile-sync' : `${name} on`;
    return [{ words, undo }];
  });
  const ofTimings = TIMING_NAMES.flatMap((name): Setting[] => {
    const ms = timings[name];
    if (ms === undefined || TIMINGS[name].basis !== 'upstream') return [];
    const undo = (scenario: Scenario) => ({ ...scenario, timings: without(scenario.timings, name) });
    return [{ words: `${name} at ${formatSpan(ms)}`, undo }];
  });
  return [...ofSwitches, ...ofTimings];
}
