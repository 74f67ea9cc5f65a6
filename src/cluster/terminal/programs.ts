import { parseDuration } from '../../scenario/duration.ts';
import { quote } from '../../scenario/error.ts';
import { editDistance } from '../../scenario/suggest.ts';
import { longTime } from '../../scenario/wall-clock.ts';
import { CLUSTER_CLOUDS, clusterCloudOf, type ClusterCloud } from '../clouds.ts';
import { timestamp, type Moment } from '../objects/object.ts';
import { aws } from './aws/index.ts';
import { FILTERS } from './filters.ts';
import { helpAt } from './help.ts';
import { kubectl } from './kubectl/index.ts';
import { findmnt, lsblk, mount } from './node/disks.ts';
import { chroot, exit, ssh } from './node/login.ts';
import { journalctl, systemctl } from './node/services.ts';
import { openstack } from './openstack/index.ts';
import { NotModelled, ToolError, type Program } from './shell.ts';

const SLEEP_HELP = "Try 'sleep --help' for more information.";

const sleep: Program = (words, shell) => {
  if (words.length === 0) throw new ToolError(`sleep: missing operand\n${SLEEP_HELP}`);
  const wrong = words.find((word) => !/^(\d+\.?\d*|\.\d+)[smhd]?$/.test(word));
  if (wrong !== undefined) throw new ToolError(`sleep: invalid time interval ‘${wrong}’\n${SLEEP_HELP}`);
  shell.sleep(parseDuration(words.map((word) => word.replace(/[\d.]$/, '$&s')).join('')) ?? Infinity);
};

const date: Program = (words, shell) => {
  if (words.some((word) => word !== '-u')) throw new NotModelled('Volrace models date without options only.');
  const [weekday = '', day, month, year, time] = longTime(timestamp(shell, shell.atMs)).split(' ');
  shell.print(`${weekday.slice(0, 3)} ${month} ${day?.replace(/^0/, ' ')} ${time} UTC ${year}`);
};

const watch: Program = () => {
  throw new NotModelled(
    'Time stands still until you sleep, so there is nothing to watch. Type sleep 30, then the command.',
  );
};

const PROGRAMS = new Map<string, Program>(
  Object.entries({
    kubectl: kubectl('kubectl'),
    k: kubectl('kubectl'),
    oc: kubectl('oc'),
    aws,
    openstack,
    ssh,
    exit,
    chroot,
    lsblk,
    findmnt,
    mount,
    journalctl,
    systemctl,
    sleep,
    date,
    watch,
    help: (_, shell) => shell.remark(helpAt(shell)),
    ...FILTERS,
  } satisfies Record<string, Program>),
);

export function isOfAnotherCloud(name: string, { run }: Moment): boolean {
  const own = clusterCloudOf(run);
  return Object.values(CLUSTER_CLOUDS).some((cloud) => cloud !== own && cloud.tool.program === name);
}

export function programNamesAt(moment: Moment): string[] {
  return [...PROGRAMS.keys()].filter((name) => !isOfAnotherCloud(name, moment));
}

/** What to type in the place of a program that people reach for. */
const insteadWith = ({ program, picks }: ClusterCloud['tool']): (readonly [RegExp, string])[] => [
  [/^(jq|yq|awk|cut|sed)$/, `Use -o jsonpath with kubectl, and ${picks} with ${program}.`],
  [/^(df|ls|nvme|blkid)$/, 'On a node, lsblk and findmnt show its disks.'],
  [
    /^(lsof|fuser|ps|crictl|docker|dmesg)$/,
    'The model has no processes and no kernel log. On a node, findmnt shows what is mounted.',
  ],
];

export function programNamed(name: string, moment: Moment): Program {
  const { tool } = clusterCloudOf(moment.run);
  if (isOfAnotherCloud(name, moment))
    throw new NotModelled(
      `This cluster is on ${moment.run.config.cloud.name}, so there is no ${name} here. Type ${tool.program} help.`,
    );
  const program = PROGRAMS.get(name);
  if (program) return program;
  const meant = programNamesAt(moment).find((each) => each.length > 4 && editDistance(name, each) <= 2);
  const advice =
    insteadWith(tool).find(([names]) => names.test(name))?.[1] ??
    (meant ? `Did you mean ${meant}?` : 'Type help for those that it has.');
  throw new NotModelled(`Volrace has no program ${quote(name)}. ${advice}`);
}
