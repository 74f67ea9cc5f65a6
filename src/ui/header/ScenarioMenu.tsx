import { Fragment } from 'react';
import { LIBRARY } from '../../library/index.ts';
import { PROFILES } from '../../scenario/names.ts';
import { guideTo } from '../guide/guide.ts';
import { Menu, MenuHeading, MenuItem } from '../kit/Menu.tsx';
import { useWorkbench } from '../store.ts';

const SHELVES = [
  { heading: 'When all goes well', entries: LIBRARY.filter(({ bug }) => !bug) },
  { heading: 'Real bugs', entries: LIBRARY.filter(({ bug }) => bug) },
];

export function ScenarioMenu() {
  const current = useWorkbench((state) => guideTo(state.analysis).entry);
  const title = useWorkbench((state) => state.scenario.title);
  const open = useWorkbench((state) => state.open);
  const label = (
    <>
      {current?.title ?? title ?? 'Untitled scenario'}
      {current?.bug && <span className="soft"> · {current.bug.source.label}</span>}
    </>
  );
  return (
    <Menu name="Scenario" label={label}>
      {SHELVES.map(({ heading, entries }) => (
        <Fragment key={heading}>
          <MenuHeading>{heading}</MenuHeading>
          {entries.map(({ name, title: entryTitle, scenario, bug }) => (
            <MenuItem
              key={name}
              current={name === current?.name}
              detail={bug?.source.label ?? PROFILES[scenario.profile].title}
              onSelect={() => open({ scenario })}
            >
              {entryTitle}
            </MenuItem>
          ))}
        </Fragment>
      ))}
    </Menu>
  );
}
