import { PROVIDERS } from '../../src/model/providers/clouds.ts';
import { isOlder } from '../../src/versions/releases.ts';
import type { SwitchName } from '../../src/versions/switches.ts';

/** The newest build that conda-forge has of each release that the lab can run. */
export const BUILDS: Readonly<Record<string, string>> = {
  '1.20': '1.20.3',
  '1.21': '1.21.2',
  '1.22': '1.22.4',
  '1.23': '1.23.6',
  '1.24': '1.24.3',
  '1.25': '1.25.3',
  '1.29': '1.29.4',
  '1.30': '1.30.3',
  '1.31': '1.31.4',
  '1.32': '1.32.3',
  '1.33': '1.33.4',
  '1.34': '1.34.3',
};

/** Fixes that a build has and its release's first did not. */
export const BACKPORTS: Readonly<Record<string, readonly SwitchName[]>> = {
  // kubernetes#106052.
  '1.22': ['keep-report-in-detach-backoff'],
};

export const NEWEST_RELEASE = '1.34';

/** Older kubelets name a socket's path as the HTTP/2 authority, which Node's server refuses. */
export function hasRealKubelet(release: string): boolean {
  return !isOlder(release, '1.29');
}

/** The stand-ins play AWS. */
export const DRIVER_NAME = PROVIDERS.aws.naming.driver;
