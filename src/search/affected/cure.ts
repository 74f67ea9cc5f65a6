import { isLasting } from '../../judge/findings/lasting.ts';
import { judge } from '../../judge/judge.ts';
import { configOf } from '../../model/config.ts';
import { TIMING_NAMES, type TimingName } from '../../scenario/timings.ts';
import { SWITCH_NAMES, SWITCHES, type SwitchInfo, type SwitchName } from '../../versions/switches.ts';
import { occurrenceOn, type Occurrence } from './occurrence.ts';
import { shows, type Trouble } from './trouble.ts';

/** Two switches can stand for one pull request. Only the first of them is kept. */
function withoutSynonyms(names: readonly SwitchName[]): SwitchName[] {
  const changeOf = (name: SwitchName) => (SWITCHES[name] as SwitchInfo).pullRequest ?? name;
  return names.filter(
    (name, index) => names.findIndex((other) => changeOf(other) === changeOf(name)) === index,
  );
}

/**
 * The changes that end a trouble between the last release that has it and the first that does not. Each is shown by a run:
 * it alone clears the one, or its absence alone brings the trouble back in the other. Those that do both are preferred.
 */
export function curesBetween(trouble: Trouble, last: Occurrence, first: Occurrence): SwitchName[] {
  const [before, after] = [configOf(last.scenario), configOf(first.scenario)];
  if (!before.csi !== !after.csi) return [];
  const added = withoutSynonyms(SWITCH_NAMES.filter((name) => after.on[name] && !before.on[name]));
  const easing = added.flatMap((name) => {
    const run = judge({ ...last.scenario, switches: { ...last.scenario.switches, [name]: true } });
    const ends =
      !shows(run, trouble) && occurrenceOn(trouble, last.scenario, { [name]: true }).answer !== 'occurs';
    return ends
      ? {
          name,
          staysStuck: run.findings.some((each) => trouble.signs.includes(each.kind) && isLasting(each)),
        }
      : [];
  });
  // One that leaves a part of the trouble for good is named only for want of a better.
  const whole = easing.filter(({ staysStuck }) => !staysStuck);
  const clearing = (whole.length > 0 ? whole : easing).map(({ name }) => name);
  const needed = (clearing.length === 1 ? [] : added).filter(
    (name) => occurrenceOn(trouble, first.scenario, { [name]: false }).answer === 'occurs',
  );
  const both = clearing.filter((name) => needed.includes(name));
  return [both, clearing, needed].find(({ length }) => length > 0) ?? [];
}

export interface NewDefault {
  readonly timing: TimingName;
  readonly fromMs: number;
  readonly toMs: number;
}

/** A timing whose default differs between the two releases, and whose old value gives the later one the trouble. */
export function newDefaultBetween(
  trouble: Trouble,
  last: Occurrence,
  first: Occurrence,
): NewDefault | undefined {
  const [before, after] = [configOf(last.scenario).ms, configOf(first.scenario).ms];
  const { scenario } = first;
  return TIMING_NAMES.map((timing) => ({ timing, fromMs: before[timing], toMs: after[timing] })).find(
    ({ timing, fromMs, toMs }) =>
      fromMs !== toMs &&
      shows(judge({ ...scenario, timings: { ...scenario.timings, [timing]: fromMs } }), trouble),
  );
}
