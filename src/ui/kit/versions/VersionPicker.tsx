import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { inWords } from '../../../scenario/text.ts';
import { RELEASES } from '../../../versions/catalog.ts';
import type { ProfileName } from '../../../versions/presets.ts';
import {
  takesReleases,
  choiceOf,
  objectionTo,
  profileOf,
  type VersionChoice,
} from '../../../versions/profiles.ts';
import { Button } from '../Button.tsx';
import { Callout } from '../Callout.tsx';
import { SearchField } from '../SearchField.tsx';
import { Select } from '../Select.tsx';
import { checkedOn } from './checkedOn.ts';
import { PresetOption } from './PresetOption.tsx';
import { bestMatch, PRESET_RANGES, searchPresets } from './presetSearch.ts';
import './picker.css';

const OWN_DRIVER = '';
const DRIVERS = [
  [OWN_DRIVER, 'The profile’s own'] as const,
  ...RELEASES.driver.toReversed().map((version) => [version, version] as const),
];
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

export interface VersionPickerProps {
  readonly current: VersionChoice | undefined;
  readonly onChoose: (choice: VersionChoice) => void;
  /** More fields, for the versions that Enter would choose. */
  readonly children?: (pending: VersionChoice) => ReactNode;
  /** True while one of those fields is refused. Nothing can be chosen then. */
  readonly isBlocked?: boolean;
  /** Why the run at hand cannot go on some versions, if it cannot. */
  readonly refusalOf?: (choice: VersionChoice) => string | null;
}

export function VersionPicker({
  current,
  onChoose,
  children,
  isBlocked = false,
  refusalOf,
}: VersionPickerProps) {
  const id = useId();
  const [query, setQuery] = useState('');
  const [pointedAt, pointAt] = useState(current?.profile);
  const [driver, setDriver] = useState(current?.versions?.driver ?? OWN_DRIVER);
  const groups = searchPresets(query, current?.profile);
  const profiles = groups.flatMap((group) => group.profiles);
  const active = profiles.find((profile) => profile === pointedAt) ?? bestMatch(profiles, query);
  const activeId = active && `${id}-${active}`;
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId, driver, query]);

  function choiceFor(profile: ProfileName): VersionChoice {
    const own = profile === current?.profile ? choiceOf(current) : { profile };
    if (driver !== OWN_DRIVER) return { profile, versions: { ...own.versions, driver } };
    return own.versions?.driver === undefined ? own : { profile };
  }

  const problemWith = (choice: VersionChoice) => objectionTo(choice) ?? refusalOf?.(choice) ?? null;

  function choose(profile: ProfileName): void {
    pointAt(profile);
    if (!isBlocked && problemWith(choiceFor(profile)) === null) onChoose(choiceFor(profile));
  }

  function onKeyDown(press: KeyboardEvent): void {
    const step = STEPS[press.key];
    if (!active || press.nativeEvent.isComposing || (!step && press.key !== 'Enter')) return;
    press.preventDefault();
    if (!step) return choose(active);
    pointAt(profiles[Math.min(Math.max(profiles.indexOf(active) + step, 0), profiles.length - 1)]);
  }

  const pending = active && choiceFor(active);
  const objection = pending && problemWith(pending);
  return (
    <div className="picker">
      <div className="row">
        <SearchField
          label="Find a version"
          placeholder="eks 1.31, openshift 4.16, 1.29"
          autoComplete="off"
          role="combobox"
          aria-autocomplete="list"
          aria-expanded={groups.length > 0}
          aria-controls={id}
          aria-activedescendant={activeId}
          value={query}
          onKeyDown={onKeyDown}
          onType={(text) => {
            setQuery(text);
            pointAt(undefined);
          }}
        />
        {(!current || takesReleases(current)) && (
          <label className="picker-driver">
            Driver
            <Select value={driver} options={DRIVERS} onChange={setDriver} />
          </label>
        )}
      </div>
      <div
        id={id}
        className="box picker-list"
        role="listbox"
        aria-label="Profiles"
        tabIndex={-1}
        hidden={!active}
      >
        {groups.map(({ title, profiles: own }) => (
          <div key={title} role="group" aria-label={title}>
            <div className="eyebrow menu-heading" aria-hidden>
              {title}
            </div>
            {own.map((profile) => (
              <PresetOption
                key={profile}
                id={`${id}-${profile}`}
                choice={choiceFor(profile)}
                isActive={profile === active}
                isCurrent={profile === current?.profile}
                onChoose={() => choose(profile)}
              />
            ))}
          </div>
        ))}
      </div>
      {!pending && (
        <p className="box soft picker-none" role="status">
          No profile matches. Volrace has {inWords(PRESET_RANGES)}.
        </p>
      )}
      {pending && !objection && children?.(pending)}
      {objection && <Callout tone="error">{objection}</Callout>}
      {pending && !objection && (
        <Button variant="primary" disabled={isBlocked} onClick={() => onChoose(pending)}>
          Use {profileOf(pending).title}
        </Button>
      )}
      <footer className="soft fine">
        <p>An assumed release is our guess, and may not be yours.</p>
        {pending && !objection && <p>{checkedOn(pending)}</p>}
      </footer>
    </div>
  );
}
