import { PROFILE_NAMES, PROFILES, type ProfileName } from '../../scenario/names.ts';
import { Menu, MenuHeading, MenuItem } from '../kit/Menu.tsx';
import { useWorkbench } from '../store.ts';

const ERAS = [
  { historical: true, heading: 'Historical: the in-tree EBS code, gone since 1.27' },
  { historical: false, heading: 'Current' },
]
  .map((era) => ({
    ...era,
    names: PROFILE_NAMES.filter((name) => PROFILES[name].historical === era.historical),
  }))
  .filter(({ names }) => names.length > 0);

function runOn(profile: ProfileName): void {
  const { scenario, edit } = useWorkbench.getState();
  if (profile !== scenario.profile) edit({ ...scenario, profile });
}

export function ProfileMenu() {
  const current = useWorkbench((state) => state.scenario.profile);
  const label = (
    <>
      {PROFILES[current].title} {PROFILES[current].historical && <span className="tag">historical</span>}
    </>
  );
  return (
    <Menu name="Profile" label={label}>
      {ERAS.map(({ heading, names }) => (
        <div key={heading}>
          <MenuHeading>{heading}</MenuHeading>
          {names.map((name) => {
            const { title, minor, year } = PROFILES[name];
            const detail = title.includes(`1.${minor}`) ? `${year}` : `Kubernetes 1.${minor}, ${year}`;
            return (
              <MenuItem key={name} current={name === current} detail={detail} onSelect={() => runOn(name)}>
                {title}
              </MenuItem>
            );
          })}
        </div>
      ))}
    </Menu>
  );
}
