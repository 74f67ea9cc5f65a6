import { useId, useState } from 'react';
import { configOf } from '../../../../model/config.ts';
import { profileHas, profileOf, usesCsi, type VersionChoice } from '../../../../versions/profiles.ts';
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
import { Button } from '../../../kit/Button.tsx';
import { PullRequestLink } from '../../../kit/PullRequestLink.tsx';
import { SearchField } from '../../../kit/SearchField.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { attempt } from '../../../state/attempt.ts';
import { reread } from '../../../../scenario/reread.ts';
import { withSwitch } from '../../../state/changes/switches.ts';

function releaseOf({ since }: SwitchInfo): string {
  return since ? `Since ${releaseName(since)}` : 'In no release by default';
}

function matches(name: SwitchName, query: string): boolean {
  const info: SwitchInfo = SWITCHES[name];
  const text = [name, SWITCH_MEANINGS[name], info.pullRequest, releaseOf(info)].join(' ').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function SwitchesTab() {
  const scenario = useWorkbench((state) => state.drag?.before.scenario ?? state.scenario);
  const [query, setQuery] = useState('');
  const { switches } = scenario;
  // Those that were set on arrival come first. Later ones stay put, so that no row moves from under the pointer.
  const [order] = useState(() =>
    SWITCH_NAMES.toSorted((a, b) => Number(b in switches) - Number(a in switches)),
  );
  const { on, cloud } = configOf(scenario);
  const own = switchesOn(cloud.id);
  const shown = order.filter((name) => own.includes(name) && matches(name, query));
  const setCount = Object.keys(switches).length;

  return (
    <>
      <p className="soft fine">
        Each switch is one upstream change, set over {profileOf(scenario).title}. Some releases are inferred
        from the merge date.
      </p>
      <div className="form-control">
        <SearchField
          label="Find a switch"
          placeholder="Name, meaning or pull request"
          value={query}
          onType={setQuery}
        />
        <Button disabled={setCount === 0} onClick={() => attempt((now) => reread(now, { switches: {} }))}>
          Reset all
        </Button>
      </div>
      {shown.length === 0 && <p className="soft">No switch matches.</p>}
      <ul className="plain-list switch-list">
        {shown.map((name) => (
          <Switch key={name} name={name} choice={scenario} on={on[name]} />
        ))}
      </ul>
    </>
  );
}

interface SwitchProps {
  readonly name: SwitchName;
  readonly choice: VersionChoice;
  readonly on: boolean;
}

function Switch({ name, choice, on }: SwitchProps) {
  const id = useId();
  const info: SwitchInfo = SWITCHES[name];
  const isChanged = on !== profileHas(choice, name);
  return (
    <li data-changed={isChanged || undefined}>
      <input
        id={id}
        type="checkbox"
        checked={on}
        aria-describedby={`${id}-meaning`}
        onChange={() => attempt((scenario) => withSwitch(scenario, name, !on))}
      />
      <div>
        <label htmlFor={id}>
          <code>{name}</code>
        </label>{' '}
        {isChanged && <span className="tag tag-warning">turned {on ? 'on' : 'off'}</span>}{' '}
        {isCsiSwitch(name) && !usesCsi(choice) && <span className="tag">CSI only</span>}
        <p id={`${id}-meaning`}>{SWITCH_MEANINGS[name]}.</p>
        <p className="soft fine">
          {releaseOf(info)} ·{' '}
          {info.pullRequest ? <PullRequestLink name={info.pullRequest} /> : 'no single pull request'}
        </p>
      </div>
    </li>
  );
}
