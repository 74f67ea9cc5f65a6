import { groups } from 'd3-array';
import type { ObjectEntries } from 'valibot';
import { ACTIONS } from '../../src/scenario/actions.ts';
import { formatDuration } from '../../src/scenario/duration.ts';
import { FAULTS } from '../../src/scenario/faults.ts';
import { LIMITS } from '../../src/scenario/limits.ts';
import { formatCount, formatSpan } from '../../src/scenario/text.ts';
import { TIMING_MEANINGS } from '../../src/scenario/timing-meanings.ts';
import { TIMING_NAMES, TIMINGS } from '../../src/scenario/timings.ts';
import { CLOUDS } from '../../src/versions/clouds.ts';
import { CINDER_PROFILES, LIBRARY_PROFILES, PROFILE_NAMES } from '../../src/versions/presets.ts';
import { profileOf, usesCsi } from '../../src/versions/profiles.ts';
import { isOlder, type Release } from '../../src/versions/releases.ts';
import { SWITCH_MEANINGS } from '../../src/versions/switch-meanings.ts';
import { SWITCH_NAMES, SWITCHES, type SwitchInfo } from '../../src/versions/switches.ts';
import { code, type Table } from './table.ts';

function fieldList(fields: ObjectEntries): string {
  return Object.entries(fields)
    .map(([name, { type }]) => (type === 'optional' ? `[${code(name)}]` : code(name)))
    .join(', ');
}

/** The clouds that have an action or a fault, unless all do. */
function onlyOn(name: string): string[] {
  const clouds = Object.values(CLOUDS).filter(({ lacks }) => !lacks.includes(name));
  return clouds.length < Object.keys(CLOUDS).length ? clouds.map((cloud) => cloud.name) : [];
}

function profiles(): Table {
  const single = [...LIBRARY_PROFILES, ...CINDER_PROFILES];
  const releaseOf = (name: string) => name.split('-')[1] ?? '';
  const ranges = groups(
    PROFILE_NAMES.filter((name) => !single.includes(name)),
    (name) => name.split('-')[0],
  ).map(([, names]) => {
    const ordered = names.toSorted((a, b) => (isOlder(releaseOf(a), releaseOf(b)) ? -1 : 1));
    const ends = [...ordered.slice(0, 1), ...ordered.slice(-1)];
    const releases = ends.map((profile) => profileOf({ profile }).versions.kubernetes);
    return [ends.map(code).join(' to '), releases.join(' to '), '[By release](versions.md)'];
  });
  const builds = single.map((profile) => {
    const { kubernetes, driver, attacher, provisioner } = profileOf({ profile }).versions;
    const csi = usesCsi({ profile }) ? [driver, attacher, provisioner].join(', ') : 'In-tree';
    return [code(profile), kubernetes, csi];
  });
  return {
    heading: ['Profile', 'Kubernetes', 'CSI driver, attacher, provisioner'],
    rows: [...ranges, ...builds],
  };
}

function actions(): Table {
  const alike = groups(
    Object.entries(ACTIONS).map(([verb, { fields, menu }]) => ({
      verb,
      fields: fieldList(fields),
      needs: [...onlyOn(verb), ...(/^\w+(?= only$)/.exec(menu[2] ?? '') ?? [])].join(', '),
    })),
    ({ fields, needs }) => fields + needs,
  );
  return {
    heading: [code('do'), 'Fields', 'Needs'],
    rows: alike.map(([, all]) => [
      all.map(({ verb }) => code(verb)).join(', '),
      all[0]?.fields ?? '',
      all[0]?.needs ?? '',
    ]),
  };
}

function faults(): Table {
  return {
    heading: [code('kind'), 'Fields', 'Effect'],
    rows: Object.entries(FAULTS).map(([kind, { fields, menu }]) => [
      [code(kind), ...onlyOn(kind).map((cloud) => `(${cloud})`)].join(' '),
      fieldList(fields),
      menu[1],
    ]),
  };
}

function timings(): Table {
  return {
    heading: ['Timing', 'Default', 'Least', 'Basis', 'Meaning'],
    rows: TIMING_NAMES.map((name) => {
      const { defaultMs, minMs, basis } = TIMINGS[name];
      return [
        code(name),
        defaultMs === null ? 'By release' : formatDuration(defaultMs),
        formatDuration(minMs),
        basis === 'assumed' ? '**assumed**' : basis,
        TIMING_MEANINGS[name],
      ];
    }),
  };
}

function switches(): Table {
  const nameOf = ({ program, version }: Release) =>
    program === 'kubernetes' ? version : `${program} ${version}`;
  return {
    heading: ['Switch', 'On since', 'While it is on'],
    rows: SWITCH_NAMES.map((name) => {
      const { since }: SwitchInfo = SWITCHES[name];
      return [code(name), since ? nameOf(since) : 'never', SWITCH_MEANINGS[name]];
    }),
  };
}

function limits(): Table {
  const counts = {
    Nodes: LIMITS.nodes,
    Volumes: LIMITS.volumes,
    Pods: LIMITS.pods,
    [code('otherNodes')]: LIMITS.otherNodes,
    'Actions, faults and edits together': LIMITS.steps,
    Notes: LIMITS.notes,
    'Characters in a note': LIMITS.noteCharacters,
    'Bytes, once inflated or expanded': LIMITS.scenarioBytes,
    'Events in a run': LIMITS.events,
    'Failed replacements of one pod in a run': LIMITS.failedSuccessors,
    'Events of a [loop that only repeats](#long-waits)': LIMITS.repeatedEvents,
  };
  return {
    heading: ['Of', 'At most'],
    rows: [
      ...Object.entries(counts).map(([what, most]) => [what, formatCount(most)]),
      ['A time or a duration', formatSpan(LIMITS.virtualTimeMs)],
    ],
  };
}

export function scenarioTables(): Table[] {
  return [profiles(), actions(), faults(), timings(), switches(), limits()];
}
