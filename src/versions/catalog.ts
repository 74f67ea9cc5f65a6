import { isOlder, type Program, type Versions } from './releases.ts';

export type CsiVersions = Omit<Versions, 'kubernetes'>;

function series(major: number, first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => `${major}.${first + index}`);
}

/** Every release that can be chosen, oldest first. Patch releases count only where a switch turns on one. */
export const RELEASES: Readonly<Record<Program, readonly string[]>> = {
  kubernetes: series(1, 3, 37),
  driver: [...series(0, 4, 10), ...series(1, 0, 64)],
  attacher: ['1.2.0', '1.2.1', ...series(2, 0, 2), ...series(3, 0, 5), ...series(4, 0, 12)],
  provisioner: [
    ...series(1, 3, 6),
    ...series(2, 0, 2),
    ...series(3, 0, 6),
    '4.0',
    ...series(5, 0, 3),
    ...series(6, 0, 3),
  ],
};

/** The sidecars in the driver's chart, at each `.0` tag that changed one: driver, attacher, provisioner. */
const CHART = [
  ['0.4', '1.2.0', '1.3'],
  ['0.5', '1.2.0', '1.5'],
  ['0.8', '1.2.0', '1.6'],
  ['0.9', '3.0', '2.0'],
  ['1.0', '3.1', '2.1'],
  ['1.7', '3.4', '3.1'],
  ['1.15', '4.0', '3.3'],
  ['1.17', '4.1', '3.4'],
  ['1.18', '4.2', '3.4'],
  ['1.20', '4.3', '3.5'],
  ['1.24', '4.4', '3.5'],
  ['1.25', '4.4', '3.6'],
  ['1.28', '4.5', '4.0'],
  ['1.32', '4.6', '5.0'],
  ['1.35', '4.7', '5.1'],
  ['1.39', '4.8', '5.1'],
  ['1.40', '4.8', '5.2'],
  ['1.45', '4.9', '5.3'],
  ['1.52', '4.10', '5.3'],
  ['1.54', '4.10', '6.1'],
  ['1.56', '4.11', '6.1'],
  ['1.57', '4.11', '6.2'],
  ['1.61', '4.12', '6.2'],
  ['1.62', '4.12', '6.3'],
] as const;

export function chartOf(driver: string): CsiVersions {
  const [, attacher, provisioner] = CHART.findLast(([first]) => !isOlder(driver, first)) ?? CHART[0];
  return { driver, attacher, provisioner };
}

/** The year in which Kubernetes 1.`minor` came out: four releases a year at first, and three from 2020. */
export function yearOf(minor: number): number {
  return minor < 18 ? 2016 + Math.floor((minor - 2) / 4) : 2020 + Math.floor((minor - 18) / 3);
}

/** `storage.k8s.io/v1beta1` left in 1.22. The other bounds are the minimums in the sidecars' READMEs. */
export function incompatibility({ kubernetes, attacher, provisioner, driver }: Versions): string | null {
  const refusal = (reason: string) => `Driver ${driver} cannot run on Kubernetes ${kubernetes}: ${reason}.`;
  if (isOlder(kubernetes, '1.14')) return refusal('the EBS CSI driver needs 1.14 or later');
  if (isOlder(attacher, '3.0') && !isOlder(kubernetes, '1.22'))
    return refusal(`attacher ${attacher} uses an API that 1.22 removed`);
  if (!isOlder(provisioner, '3.0') && isOlder(kubernetes, '1.20'))
    return refusal(`provisioner ${provisioner} needs 1.20 or later`);
  if (!isOlder(kubernetes, '1.17')) return null;
  if (!isOlder(attacher, '3.0')) return refusal(`attacher ${attacher} needs 1.17 or later`);
  return isOlder(provisioner, '2.0') ? null : refusal(`provisioner ${provisioner} needs 1.17 or later`);
}
