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
