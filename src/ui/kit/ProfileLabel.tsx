import { profileOf, type VersionChoice } from '../../versions/profiles.ts';

export function ProfileLabel({ choice }: { readonly choice: VersionChoice }) {
  const { title, historical, assumed, versions } = profileOf(choice);
  const hidesAssumption = assumed?.includes('driver') && !title.includes('assumed');
  return (
    <>
      {title}{' '}
      {hidesAssumption ? (
        <span className="tag">driver {versions.driver} assumed</span>
      ) : (
        historical && (
          <span className="tag" title="An old release of Kubernetes">
            historical
          </span>
        )
      )}
    </>
  );
}
