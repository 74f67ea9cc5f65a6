import { entryBehind } from '../../../../library/index.ts';
import { configOf } from '../../../../model/config.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { usesCsi } from '../../../../versions/profiles.ts';
import { releaseName } from '../../../../versions/releases.ts';
import { SWITCH_MEANINGS } from '../../../../versions/switch-meanings.ts';
import {
  switchesOn,
  isCsiSwitch,
  SWITCH_NAMES,
  SWITCHES,
  type SwitchInfo,
  type SwitchName,
} from '../../../../versions/switches.ts';
import { Checkbox } from '../../../kit/Checkbox.tsx';
import { choose, startSearch, useFinder } from './finderStore.ts';

/** The switches that are off, of the parts that the profile has. */
function untried(subject: Scenario): SwitchName[] {
  const { on, cloud } = configOf(subject);
  const hasCsi = usesCsi(subject);
  return switchesOn(cloud.id).filter((name) => !on[name] && (hasCsi || !isCsiSwitch(name)));
}

/** Runs the same search with switches on: those of the library bug's own fix, or any others. */
export function FixChoice({ subject, onResult }: { readonly subject: Scenario; readonly onResult: boolean }) {
  const chosen = useFinder((state) => state.choices.fix);
  const { on } = configOf(subject);
  const known = entryBehind(subject)?.bug?.fix;
  const knownNames = SWITCH_NAMES.filter(
    (name) => known && name in known.switches && known.switches[name] !== on[name],
  );
  const toggleFor = (names: readonly SwitchName[]) => ({
    checked: names.every((name) => name in chosen),
    onChange: (checked: boolean) => {
      const tried = SWITCH_NAMES.filter((name) => (names.includes(name) ? checked : name in chosen));
      choose({ fix: Object.fromEntries(tried.map((name) => [name, !on[name]])) });
      void startSearch();
    },
  });
  return (
    <fieldset>
      <legend className="eyebrow">Does the fix hold?</legend>
      {onResult && <p className="soft">Tried on the earlier scenario.</p>}
      {knownNames.length > 0 && (
        <Checkbox {...toggleFor(knownNames)}>Search with the {known?.label} fix</Checkbox>
      )}
      <details>
        <summary>Search with a switch on</summary>
        <div className="finder-switches">
          {untried(subject).map((name) => {
            const { since }: SwitchInfo = SWITCHES[name];
            return (
              <Checkbox key={name} title={SWITCH_MEANINGS[name]} {...toggleFor([name])}>
                <span>
                  {name} {since && <span className="soft">{releaseName(since)}</span>}
                </span>
              </Checkbox>
            );
          })}
        </div>
      </details>
    </fieldset>
  );
}
