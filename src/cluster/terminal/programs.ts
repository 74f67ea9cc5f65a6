import { parseDuration } from '../../scenario/duration.ts';
import { quote } from '../../scenario/error.ts';
import { editDistance } from '../../scenario/suggest.ts';
import { longTime } from '../../scenario/wall-clock.ts';
import { timestamp } from '../objects/object.ts';
import { aws } from './aws/index.ts';
import { FILTERS } from './filters.ts';
import { HELP } from './help.ts';
import { kubectl } from './kubectl/index.ts';
import { findmnt, lsblk, mount } from './node/disks.ts';
import { chroot, exit, ssh } from './node/login.ts';
import { journalctl, systemctl } from './node/services.ts';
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

export const PROGRAMS = new Map<string, Program>(
  Object.entries({
    kubectl: kubectl('kubectl'),
    k: kubectl('kubectl'),
    oc: kubectl('oc'),
    aws,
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
    help: (_, shell) => shell.remark(HELP),
    ...FILTERS,
  } satisfies Record<string, Program>),
);

/** What to type in the place of a program that people reach for. */
const INSTEAD: readonly (readonly [RegExp, string])[] = [
  [/^(jq|yq|awk|cut|sed)$/, 'Use -o jsonpath with kubectl, and --query with aws.'],
  [/^(df|ls|nvme|blkid)$/, 'On a node, lsblk and findmnt show its disks.'],
  [
    /^(lsof|fuser|ps|crictl|docker|dmesg)$/,
    'The model has no processes and no kernel log. On a node, findmnt shows what is mounted.',
  ],
];

export function programNamed(name: string): Program {
  const program = PROGRAMS.get(name);
  if (program) return program;
  const meant = [...PROGRAMS.keys()].find((each) => each.length > 4 && editDistance(name, each) <= 2);
  const advice =
    INSTEAD.find(([names]) => names.test(name))?.[1] ??
    (meant ? `Did you mean ${meant}?` : 'Type help for those that it has.');
  throw new NotModelled(`Volrace has no program ${quote(name)}. ${advice}`);
}
