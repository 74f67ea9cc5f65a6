import { kubernetesOf, profileOf } from '../../../versions/profiles.ts';
import { ProfileLabel } from '../../kit/ProfileLabel.tsx';
import { useVersionChoice } from '../../state/versionChoice.ts';

/** What the run on screen is a run of. Lessons date changes by Kubernetes release, so that is always named. */
export function Version() {
  const choice = useVersionChoice();
  const { title } = profileOf(choice);
  const release = kubernetesOf(choice);
  return (
    <span className="course-version soft" role="note" aria-label="Version">
      {title !== release && `${release} · `}
      <ProfileLabel choice={choice} />
    </span>
  );
}
