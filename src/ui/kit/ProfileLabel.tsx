import { PROFILES, type ProfileName } from '../../versions/profiles.ts';

export function ProfileLabel({ profile }: { readonly profile: ProfileName }) {
  const { title, historical } = PROFILES[profile];
  return (
    <>
      {title} {historical && <span className="tag">historical</span>}
    </>
  );
}
