import { asOf, type Since } from '../../../judge/history/history.ts';
import { GAP } from '../../../model/log/message.ts';
import { CONTROLLER_LOG } from '../../../model/log/phrases.ts';
import { kubeletProcess } from '../../../model/wiring.ts';
import type { Command } from '../../../scenario/actions.ts';
import { longTime } from '../../../scenario/wall-clock.ts';
import { textOf } from '../../logs/types.ts';
import { heldSince, soFar, timestamp, timestampOf } from '../../objects/object.ts';
import { parseFlags } from '../flags.ts';
import { NO_FOLLOWING } from '../kubectl/verb.ts';
import { loggedBy, sayNothingLogged } from '../log-lines.ts';
import { notModelled, type Program, type Shell } from '../shell.ts';
import { hostFor } from './login.ts';

interface Service {
  /** Its names, with those of OpenShift 3. */
  readonly units: readonly [string, ...string[]];
  readonly log: string;
  readonly changes: readonly (Since & { readonly isActive: boolean })[];
  readonly start: Command;
  readonly stop: Command;
}

/** The one service of a machine that the model has. */
function serviceOn(host: string, shell: Shell): Service {
  const { hosts, controller } = shell.run.history;
  if (asOf(hosts.get(host), shell.index))
    return {
      units: ['kubelet', 'atomic-openshift-node'],
      log: kubeletProcess(host),
      changes: soFar(hosts.get(host), shell).map((change) => ({
        ...change,
        isActive: change.view.state === 'kubeletRunning',
      })),
      start: { do: 'start-kubelet', node: host },
      stop: { do: 'stop-kubelet', node: host },
    };
  return {
    units: ['kube-controller-manager', 'atomic-openshift-master-controllers'],
    log: CONTROLLER_LOG,
    changes: soFar(controller, shell).map((change) => ({ ...change, isActive: change.view.running })),
    start: { do: 'start-controller' },
    stop: { do: 'stop-controller' },
  };
}

function unitAmong(asked: readonly string[], { units }: Service, host: string): string {
  const names = asked.map((unit) => unit.replace(/\.service$/, ''));
  const unit = names.length === 0 ? units[0] : names.find((name) => units.includes(name));
  if (unit === undefined) throw notModelled(`${names.join(' or ')} on ${host}`, `It has ${units[0]} there.`);
  return unit;
}

export const JOURNALCTL_FLAGS =
  'u,unit= n,lines= S,since= o,output= no-pager r,reverse f,follow e,pager-end x,catalog b,boot l,full';

export const journalctl: Program = (words, shell) => {
  const host = hostFor('journalctl', shell);
  const service = serviceOn(host, shell);
  const { args, has, text, all } = parseFlags('journalctl', words, { modelled: JOURNALCTL_FLAGS });
  if (args.length > 0 || !['short', 'cat'].includes(text('output') ?? 'short'))
    throw notModelled('that use of journalctl');
  const unit = unitAmong(all('unit'), service, host);
  const lines = loggedBy(
    service.log,
    shell,
    text('since'),
    Number(text('lines') ?? (has('follow') ? 10 : Infinity)),
  );
  for (const line of has('reverse') ? lines.toReversed() : lines) {
    const [, day, month, , time] = longTime(timestamp(shell, line.atMs)).split(' ');
    const prefix = `${month} ${day} ${time} ${host} ${unit}[${line.header.split(/ +/)[2] ?? GAP}]: `;
    shell.print((text('output') === 'cat' ? '' : prefix) + textOf(line), line.caution);
  }
  if (lines.length === 0) sayNothingLogged(shell);
  if (has('follow')) shell.remark(NO_FOLLOWING);
};

export const SERVICE_VERBS = ['status', 'is-active', 'start', 'stop', 'restart'];
const NOT_ACTIVE = 3;

export const systemctl: Program = (words, shell) => {
  const host = hostFor('systemctl', shell);
  const service = serviceOn(host, shell);
  const [verb = '', ...units] = parseFlags('systemctl', words, { modelled: 'no-pager l,full' }).args;
  if (!SERVICE_VERBS.includes(verb) || units.length === 0)
    throw notModelled(
      'that use of systemctl',
      `It has ${SERVICE_VERBS.join(', ')}, each for ${service.units[0]}.`,
    );
  const unit = unitAmong(units, service, host);
  const isActive = service.changes.at(-1)?.isActive ?? false;
  if (isActive && (verb === 'stop' || verb === 'restart')) shell.perform(service.stop);
  if (verb === 'restart' || (verb === 'start' && !isActive)) shell.perform(service.start);
  if (verb !== 'status' && verb !== 'is-active') return;
  const since = timestampOf(
    shell,
    heldSince(service.changes, (change) => change.isActive === isActive),
  );
  const state = `${isActive ? 'active (running)' : 'inactive (dead)'} since ${longTime(since).slice(0, 3)} ${since.replace('T', ' ').replace('Z', ' UTC')}; ${GAP}`;
  shell.print(
    verb === 'status'
      ? `${isActive ? '●' : '○'} ${unit}.service - ${GAP}\n     Active: ${state}`
      : isActive
        ? 'active'
        : 'inactive',
  );
  if (!isActive) shell.exitCode = NOT_ACTIVE;
};
