import { PROFILES, usesCsi, type ProfileName } from '../../versions/profiles.ts';

export const ERAS = [
  { id: 'today', title: 'Today', heading: 'Today' },
  { id: 'early-csi', title: 'Early CSI', heading: 'Historical: early CSI' },
  { id: 'in-tree', title: 'In-tree', heading: 'Historical: the in-tree EBS code, gone since 1.27' },
] as const;

export type Era = (typeof ERAS)[number]['id'];

export function eraOf(profile: ProfileName): Era {
  if (!usesCsi(profile)) return 'in-tree';
  return PROFILES[profile].historical ? 'early-csi' : 'today';
}
