import { profileOf, usesCsi, type VersionChoice } from './profiles.ts';
import { releaseName, type Program } from './releases.ts';

/** Such as "Kubernetes 1.31, driver 1.35 (assumed)". A sidecar is named only if it was chosen or is assumed. */
export function describeVersions(choice: VersionChoice): string {
  const { versions, assumed = [] } = profileOf(choice);
  const named = (program: Program) =>
    releaseName({ program, version: versions[program] }) + (assumed.includes(program) ? ' (assumed)' : '');
  if (!usesCsi(choice)) return `${named('kubernetes')}, in-tree`;
  const sidecars = (['attacher', 'provisioner'] as const).filter(
    (program) => assumed.includes(program) || choice.versions?.[program] !== undefined,
  );
  return (['kubernetes', 'driver', ...sidecars] as const).map(named).join(', ');
}

/** The title, for a reader who never saw the picker: "EKS 1.31 with assumed driver 1.35". */
export function fullTitle(choice: VersionChoice): string {
  const { title, versions, assumed = [] } = profileOf(choice);
  const unnamed = assumed
    .map((program) => releaseName({ program, version: versions[program] }))
    .filter((name) => !title.includes(name));
  return unnamed.length > 0
    ? `${title}${title.includes(' with ') ? ',' : ' with'} assumed ${unnamed.join(', ')}`
    : title;
}

/** The driver's release, if it is only our guess. */
export function assumedDriver(choice: VersionChoice): string | undefined {
  const { assumed, versions } = profileOf(choice);
  return assumed?.includes('driver') ? versions.driver : undefined;
}
