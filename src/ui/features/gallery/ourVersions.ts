import * as v from 'valibot';
import { create } from 'zustand';
import { checkVersions, versionsSchema } from '../../../scenario/versions.ts';
import { PROFILE_NAMES } from '../../../versions/presets.ts';
import type { VersionChoice } from '../../../versions/profiles.ts';
import { stored, type StorageProblem } from '../../state/stored.ts';

const schema = v.object({ profile: v.picklist(PROFILE_NAMES), versions: v.optional(versionsSchema) });

const kept = stored<VersionChoice>('our-versions', {
  version: 1,
  read: (data) => {
    const choice = v.parse(schema, data);
    checkVersions(choice);
    return choice;
  },
});

interface OurVersions {
  readonly choice: VersionChoice | undefined;
  readonly problem: StorageProblem | undefined;
}

function load(): OurVersions {
  const { value, problem } = kept.load();
  // Blocked storage is worth a word only once there is a choice to keep.
  return { choice: value, problem: problem?.reason === 'blocked' ? undefined : problem };
}

/** The versions of the user's own cluster, which the browser remembers. */
export const useOurVersions = create(load);

export function setOurVersions(choice: VersionChoice | undefined): void {
  const isNewer = kept.load().problem?.reason === 'too-new';
  const forget = () => (isNewer ? undefined : kept.remove());
  useOurVersions.setState({ choice, problem: choice ? kept.save(choice) : forget() });
}

kept.watch(() => useOurVersions.setState(load()));
