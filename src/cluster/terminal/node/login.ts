import { asOf } from '../../../judge/history/history.ts';
import { allNodes } from '../../../scenario/inventory.ts';
import { idsOf } from '../../identities.ts';
import type { Moment } from '../../objects/object.ts';
import { notModelled, NotModelled, ToolError, type Program, type Shell } from '../shell.ts';

/** The machine of a controller manager that is a service, and not a pod. */
export const MASTER = 'master';

const SSH_FAILED = 255;

export function hostsOf({ run, index }: Moment): string[] {
  const nodes = allNodes(run.scenario).filter(({ name }) => asOf(run.history.hosts.get(name), index));
  return [
    ...new Set([...nodes.map(({ name }) => name), ...(run.config.controllerRunsInContainer ? [] : [MASTER])]),
  ];
}

/** A partition cuts a node off from the API server alone, so a shell still gets there. */
export function isOff(host: string, { run, index }: Moment): boolean {
  return asOf(run.history.hosts.get(host), index)?.view.state === 'off';
}

/** Runs a command on a machine, or without one stays there. */
export function logIn(host: string, command: string, shell: Shell): void {
  const from = shell.host;
  shell.host = host;
  if (/^(chroot \/host ?)?((\/bin\/)?(ba)?sh)?$/.test(command)) return;
  try {
    shell.interpret(command);
  } finally {
    shell.host = from;
  }
}

/** A shell ends with its machine. */
export function checkConnection(shell: Shell): void {
  const { host } = shell;
  if (host === null || (hostsOf(shell).includes(host) && !isOff(host, shell))) return;
  shell.host = null;
  throw new ToolError(`Connection to ${host} closed by remote host.`, SSH_FAILED);
}

/** The machine that a node's program runs on. */
export function hostFor(program: string, { host }: Shell): string {
  if (host === null) throw new NotModelled(`${program} runs on a node. Type ssh NODE first.`);
  return host;
}

export const ssh: Program = (words, shell) => {
  const place = words.findIndex(
    (word, at) => !word.startsWith('-') && !/^-[ilopFJ]$/.test(words[at - 1] ?? ''),
  );
  const target = words[place]?.replace(/^.*@/, '');
  if (target === undefined)
    throw new ToolError('usage: ssh […] destination [command [argument ...]]', SSH_FAILED);
  const host = hostsOf(shell).find((each) => [each, idsOf(shell.run).instance(each)].includes(target));
  if (host === undefined)
    throw new ToolError(`ssh: Could not resolve hostname ${target}: Name or service not known`, SSH_FAILED);
  if (isOff(host, shell))
    throw new ToolError(`ssh: connect to host ${target} port 22: Connection timed out`, SSH_FAILED);
  logIn(
    host,
    words
      .slice(place + 1)
      .join(' ')
      .replace(/^-- /, ''),
    shell,
  );
};

export const exit: Program = (_, shell) => {
  if (shell.host === null) throw new NotModelled('You are on no node, so there is nothing to leave.');
  shell.host = null;
};

export const chroot: Program = ([root, ...command], shell) => {
  if (root !== '/host') throw notModelled('chroot but to /host');
  logIn(hostFor('chroot', shell), command.join(' '), shell);
};
