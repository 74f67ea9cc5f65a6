import { LIBRARY_PROFILES, type ProfileName } from '../../../versions/presets.ts';
import { kubernetesOf, profileOf, usesCsi } from '../../../versions/profiles.ts';
import { MenuHeading, MenuItem } from '../../kit/Menu.tsx';
import { useWorkbench } from '../../state/store.ts';

const ERAS = [
  { id: 'today', heading: 'Today' },
  { id: 'early-csi', heading: 'Historical: early CSI' },
  { id: 'in-tree', heading: 'Historical: the in-tree EBS code, gone since 1.27' },
] as const;

function eraOf(profile: ProfileName): (typeof ERAS)[number]['id'] {
  if (!usesCsi({ profile })) return 'in-tree';
  return profileOf({ profile }).historical ? 'early-csi' : 'today';
}

function runOn(profile: ProfileName): void {
  const { scenario, edit } = useWorkbench.getState();
  if (profile !== scenario.profile) edit({ ...scenario, profile });
}

export function ProfileItems() {
  const current = useWorkbench((state) => state.scenario.profile);
  return (
    <>
      {ERAS.map(({ id, heading }) => (
        <div key={id}>
          <MenuHeading>{heading}</MenuHeading>
          {LIBRARY_PROFILES.filter((name) => eraOf(name) === id)
            .toReversed()
            .map((name) => {
              const { title, year } = profileOf({ profile: name });
              const detail =
                title === kubernetesOf({ profile: name })
                  ? `${year}`
                  : `${kubernetesOf({ profile: name })}, ${year}`;
              return (
                <MenuItem key={name} current={name === current} detail={detail} onSelect={() => runOn(name)}>
                  {title}
                </MenuItem>
              );
            })}
        </div>
      ))}
    </>
  );
}
