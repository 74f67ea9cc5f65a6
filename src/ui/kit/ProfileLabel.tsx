import type { ProfileName } from '../../versions/presets.ts';
import { profileOf } from '../../versions/profiles.ts';

export function ProfileLabel({ profile }: { readonly profile: ProfileName }) {
  const { title, historical } = profileOf({ profile });
  return (
    <>
      {title} {historical && <span className="tag">historical</span>}
    </>
  );
}
