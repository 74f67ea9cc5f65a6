import { profileOf, type VersionChoice } from '../../versions/profiles.ts';

export function ProfileLabel({ choice }: { readonly choice: VersionChoice }) {
  const { title, historical } = profileOf(choice);
  return (
    <>
      {title} {historical && <span className="tag">historical</span>}
    </>
  );
}
