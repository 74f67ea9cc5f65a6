import { addressKey } from '../../../engine/effects.ts';
import { actorsOf } from '../../../explain/charts/actor-history.ts';
import { asOf } from '../../../judge/history/history.ts';
import { toKubelet } from '../../../model/kubelet/addresses.ts';
import { NO_DEVICES, withDevice } from '../../../model/kubelet/device-table.ts';
import type { HostEvent, Mount } from '../../../model/kubelet/host.ts';
import { GAP } from '../../../model/log/message.ts';
import { allNodes } from '../../../scenario/inventory.ts';
import { profileOf } from '../../../versions/profiles.ts';
import { isOlder } from '../../../versions/releases.ts';
import { clusterCloudOf } from '../../clouds.ts';
import { idsOf, sha256Of } from '../../identities.ts';
import type { Moment } from '../../objects/object.ts';
import { faultsAt } from '../../objects/system-pods.ts';
import { parseFlags } from '../flags.ts';
import { notModelled, ToolError, type Program, type Shell } from '../shell.ts';
import { tabulate } from '../tabulate.ts';
import { hostFor } from './login.ts';

const KUBELET_ROOT = '/var/lib/kubelet';

interface Disk {
  /** Such as `nvme1n1`. */
  readonly name: string;
  readonly serial: string;
  readonly targets: readonly string[];
}

/** Where the kubelet has a volume mounted: once for the node, and once more for each pod. */
function targetsOf({ volume, pods, preparing }: Mount, { run }: Moment): string[] {
  const ids = idsOf(run);
  const [pv, disk] = [ids.pv(volume), ids.disk(volume)];
  const { plugin } = ids.naming;
  // kubernetes#107065.
  const staged = isOlder(profileOf(run.scenario).versions.kubernetes, '1.24')
    ? `pv/${pv}`
    : `${ids.naming.driver}/${sha256Of(disk)}`;
  const [global, ofPod] = run.config.csi
    ? [`csi/${staged}/globalmount`, `csi/${pv}/mount`]
    : [`${plugin}/mounts/${ids.inTreeId(volume).replace('://', '/')}`, `${plugin}/${pv}`];
  return [
    `${KUBELET_ROOT}/plugins/kubernetes.io/${global}`,
    ...[...new Set([...pods, preparing ?? []].flat())].map(
      (uid) => `${KUBELET_ROOT}/pods/${ids.podUid(uid)}/volumes/kubernetes.io~${ofPod}`,
    ),
  ];
}

/** The guest's block devices, and the lines of its mount table whose device has gone. */
function disksOn(node: string, moment: Moment): { disks: Disk[]; stale: Disk[] } {
  const { run, index } = moment;
  const guest = clusterCloudOf(run).guest(allNodes(run.scenario).find(({ name }) => name === node));
  const table = (actorsOf(run.trace).get(addressKey(toKubelet.host(node)))?.moves ?? [])
    .flatMap(({ eventIndex, step }) =>
      eventIndex <= index && step.edge ? (step.edge.message as HostEvent) : [],
    )
    .reduce((known, message) => (message.type === 'DEVICE' ? withDevice(known, message) : known), NO_DEVICES);
  const mounts = asOf(run.history.hosts.get(node), index)?.view.mounts ?? [];
  const extra = faultsAt(run, index).filter(
    (fault) => fault.kind === 'extra-mount' && fault.in === 'host' && (fault.node ?? node) === node,
  );
  const disks = table.disks.map(({ volume, device, number }) => ({
    name: guest.name(device, number),
    serial: guest.serial(idsOf(run).disk(volume)),
    targets: [
      ...mounts
        .filter(({ disk, isStale }) => disk === volume && !isStale)
        .flatMap((each) => targetsOf(each, moment)),
      ...extra.filter((fault) => (fault.volume ?? volume) === volume).map(() => `/${GAP}`),
    ],
  }));
  return {
    disks: [{ ...guest.root, targets: ['/'] }, ...disks].toSorted((a, b) =>
      a.name.localeCompare(b.name, 'en', { numeric: true }),
    ),
    stale: mounts
      .filter(({ isStale }) => isStale)
      .map((each) => ({
        name: guest.name(each.device, GAP),
        serial: '',
        targets: targetsOf(each, moment),
      })),
  };
}

/** Columns that the real tools have, and whose values the model does not know. */
const UNKNOWN =
  /^(MAJ:MIN|SIZE|FSTYPE|FSVER|LABEL|UUID|FSAVAIL|FSUSE%|MODEL|OPTIONS|AVAIL|USED|USE%|FSROOT|PROPAGATION)$/;

function columnsOf(
  tool: string,
  asked: string | undefined,
  usual: string,
  known: readonly string[],
): string[] {
  const columns = (asked ?? usual).replace(/^\+/, `${usual},`).toUpperCase().split(',');
  const other = columns.find((column) => !known.includes(column) && !UNKNOWN.test(column));
  if (other !== undefined) throw notModelled(`the column ${other} of ${tool}`, `It has ${known.join(', ')}.`);
  return columns;
}

function printColumns(
  shell: Shell,
  columns: readonly string[],
  rows: readonly Record<string, string>[],
  hasHeadings: boolean,
): void {
  const cells = rows.map((row) => columns.map((column) => row[column] ?? (row.NAME === '' ? '' : GAP)));
  shell.print(tabulate(hasHeadings ? [columns, ...cells] : cells, 1).join('\n'));
}

export const LSBLK_FLAGS = 'o,output= f,fs n,noheadings p,paths d,nodeps l,list a,all';

export const lsblk: Program = (words, shell) => {
  const { disks } = disksOn(hostFor('lsblk', shell), shell);
  const { args, has, text } = parseFlags('lsblk', words, { modelled: LSBLK_FLAGS });
  const absent = args.find((path) => disks.every(({ name }) => `/dev/${name}` !== path));
  if (absent !== undefined) throw new ToolError(`lsblk: ${absent}: not a block device`, 32);
  const usual = has('fs')
    ? 'NAME,FSTYPE,FSVER,LABEL,UUID,FSAVAIL,FSUSE%,MOUNTPOINTS'
    : 'NAME,MAJ:MIN,RM,SIZE,RO,TYPE,MOUNTPOINTS';
  const columns = columnsOf('lsblk', text('output'), usual, [
    'NAME',
    'SERIAL',
    'TYPE',
    'RM',
    'RO',
    'MOUNTPOINT',
    'MOUNTPOINTS',
  ]);
  const rows = disks
    .filter(({ name }) => args.length === 0 || args.includes(`/dev/${name}`))
    .flatMap(({ name, serial, targets }) => {
      // The latest mount comes first.
      const [latest = '', ...earlier] = targets.toReversed();
      const own = {
        NAME: has('paths') ? `/dev/${name}` : name,
        SERIAL: serial,
        TYPE: 'disk',
        RM: '0',
        RO: '0',
      };
      const more = columns.includes('MOUNTPOINTS')
        ? earlier.map((target) => ({ NAME: '', MOUNTPOINTS: target }))
        : [];
      return [{ ...own, MOUNTPOINT: latest, MOUNTPOINTS: latest }, ...more];
    });
  printColumns(shell, columns, rows, !has('noheadings'));
};

function mountsOn(node: string, moment: Moment) {
  const { disks, stale } = disksOn(node, moment);
  return [...disks, ...stale].flatMap(({ name, targets }) =>
    targets.map((target) => ({ TARGET: target, SOURCE: `/dev/${name}` })),
  );
}

export const mount: Program = (words, shell) => {
  const mounts = mountsOn(hostFor('mount', shell), shell);
  if (words.length > 0) throw notModelled('mounting by hand', 'mount alone lists what is mounted.');
  for (const { SOURCE, TARGET } of mounts) shell.print(`${SOURCE} on ${TARGET} type ${GAP} (${GAP})`);
};

export const FINDMNT_FLAGS =
  'o,output= S,source= M,mountpoint= n,noheadings l,list u,notruncate real t,types=';

export const findmnt: Program = (words, shell) => {
  const table = mountsOn(hostFor('findmnt', shell), shell);
  const { args, has, text, all } = parseFlags('findmnt', words, { modelled: FINDMNT_FLAGS });
  const wanted = [...args, ...all('source'), ...all('mountpoint')];
  const mounts = table.filter(({ TARGET, SOURCE }) =>
    wanted.every((each) => each === TARGET || each === SOURCE),
  );
  const isTree = !has('list') && wanted.length === 0;
  const branchOf = (place: number) => (!isTree || place === 0 ? '' : place < mounts.length - 1 ? '├─' : '└─');
  const rows = mounts.map((row, place) => ({ ...row, TARGET: branchOf(place) + row.TARGET }));
  if (rows.length === 0) shell.exitCode = 1;
  else
    printColumns(
      shell,
      columnsOf('findmnt', text('output'), 'TARGET,SOURCE,FSTYPE,OPTIONS', ['TARGET', 'SOURCE']),
      rows,
      !has('noheadings'),
    );
};
