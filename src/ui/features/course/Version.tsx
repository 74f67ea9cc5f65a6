import { kubernetesOf, profileOf } from '../../../versions/profiles.ts';
import { ProfileLabel } from '../../kit/ProfileLabel.tsx';
import { useWorkbench } from '../../state/store.ts';

/** What the run on screen is a run of. Lessons date changes by Kubernetes release, so that is always named. */
export function Version() {
  const profile = useWorkbench((state) => state.scenario.profile);
  const { title } = profileOf({ profile });
  const release = kubernetesOf({ profile });
  return (
    <span className="course-version soft" role="note" aria-label="Version">
      {title !== release && `${release} · `}
      <ProfileLabel profile={profile} />
    </span>
  );
}
