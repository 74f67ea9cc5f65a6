import type { Command } from 'commander';
import { checkVersions, readProfile, readRelease } from '../scenario/versions.ts';
import type { ProfileName } from '../versions/presets.ts';
import { onVersions, type VersionChoice } from '../versions/profiles.ts';

export interface VersionOptions {
  readonly profile?: ProfileName;
  readonly kubernetes?: string;
  readonly driver?: string;
}

export function addVersionOptions(command: Command): Command {
  return command
    .option('--profile <profile>', 'the cluster, such as eks-1.31, openshift-4.16 or k8s-1.29', (text) =>
      readProfile(text),
    )
    .option('--kubernetes <release>', 'a Kubernetes release over the profile', (text) =>
      readRelease('kubernetes', text),
    )
    .option('--driver <release>', 'an EBS CSI driver release over the profile', (text) =>
      readRelease('driver', text),
    );
}

/** `--profile` replaces the releases that `subject` had chosen, and the other two then apply over it. */
export function withVersionOptions<Subject extends VersionChoice>(
  subject: Subject,
  { profile, kubernetes, driver }: VersionOptions,
): Subject {
  const base = profile ? onVersions(subject, { profile }) : subject;
  if (!kubernetes && !driver) return base;
  const result = {
    ...base,
    versions: { ...base.versions, ...(kubernetes && { kubernetes }), ...(driver && { driver }) },
  };
  checkVersions(result);
  return result;
}
