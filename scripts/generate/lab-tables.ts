import { groups, sum } from 'd3-array';
import type { Tally } from '../../src/versions/checked.ts';
import { RECORDING_NAMES } from '../lab/committed.ts';
import { KEPT } from '../lab/kept.ts';
import { BUILDS, hasRealKubelet } from '../lab/releases.ts';
import { code, type Table } from './table.ts';

function differing(names: readonly string[], part: 'changes' | 'wording'): number {
  return names.filter((name) => KEPT.some((kept) => kept.in === part && name in kept.counts)).length;
}

const BY_RELEASE = groups(RECORDING_NAMES, (name) => name.split('/')[0] ?? '');

/** What src/versions/checked.json holds. The lab's tests see to it that only the kept differences occur. */
export function tallies(): Tally[] {
  return BY_RELEASE.map(([release, names]) => ({
    release,
    recorded: names.length,
    agreeing: names.length - differing(names, 'changes'),
    withKubelet: hasRealKubelet(release),
  }));
}

const kubeletIn = (isReal: boolean) => (isReal ? 'Real' : 'A stand-in');

/** The counts of each release, and the differences that are kept. */
export function labTables(): Table[] {
  const counts = tallies().map(({ release, recorded, agreeing, withKubelet }, index) => [
    BUILDS[release] ?? release,
    kubeletIn(withKubelet),
    recorded,
    agreeing,
    differing(BY_RELEASE[index]?.[1] ?? [], 'wording'),
  ]);
  const kept = KEPT.map((each) => [
    Object.keys(each.counts).map(code).join(', '),
    each.in === 'changes' ? 'Changes' : 'Wording',
    each.reason,
  ]);
  return [
    { heading: ['Kubernetes', 'Kubelet', 'Recordings', 'Agree', 'Of those, worded otherwise'], rows: counts },
    { heading: ['Recording', 'Differs in', 'Why it is kept'], rows: kept },
  ];
}

/** The README's totals. */
export function agreementTable(): Table {
  return {
    heading: ['Releases', 'Kubelet', 'Recordings', 'Agree'],
    rows: groups(tallies(), ({ withKubelet }) => withKubelet).map(([withKubelet, all]) => [
      all.map(({ release }) => release).join(', '),
      kubeletIn(withKubelet),
      sum(all, ({ recorded }) => recorded),
      sum(all, ({ agreeing }) => agreeing),
    ]),
  };
}
