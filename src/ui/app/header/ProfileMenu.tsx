import { Menu } from '../../kit/Menu.tsx';
import { onFirstInput } from '../../kit/onDemand.tsx';
import { ProfileLabel } from '../../kit/ProfileLabel.tsx';
import { useWorkbench } from '../../state/store.ts';

const ProfileItems = onFirstInput(async () => (await import('./ProfileItems.tsx')).ProfileItems);

export function ProfileMenu() {
  const current = useWorkbench((state) => state.scenario.profile);
  return (
    <Menu name="Profile" label={<ProfileLabel profile={current} />}>
      <ProfileItems />
    </Menu>
  );
}
