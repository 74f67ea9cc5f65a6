import { assumedDriver } from '../../versions/describe.ts';
import { profileOf, type VersionChoice } from '../../versions/profiles.ts';

export function ProfileLabel({ choice }: { readonly choice: VersionChoice }) {
  const { title, historical } = profileOf(choice);
  const driver = !title.includes('assumed') && assumedDriver(choice);
  return (
    <>
      {title}{' '}
      {driver ? (
        <span className="tag">driver {driver} assumed</span>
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
