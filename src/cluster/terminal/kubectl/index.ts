import { GAP } from '../../../model/log/message.ts';
import { editDistance } from '../../../scenario/suggest.ts';
import { profileOf } from '../../../versions/profiles.ts';
import { flagsIn, parseFlags } from '../flags.ts';
import { helpAt } from '../help.ts';
import { notModelled, ToolError, type Program } from '../shell.ts';
import { DELETE, PATCH } from './delete.ts';
import { DESCRIBE, LIST_EVENTS } from './describe.ts';
import { GET } from './get.ts';
import { KINDS } from './kinds/index.ts';
import { LOGS } from './logs.ts';
import { cordoning, DRAIN, TAINT } from './nodes.ts';
import { DEBUG, NODE_LOGS } from './on-node.ts';
import { ROLLOUT } from './rollout.ts';
import type { Verb } from './verb.ts';

// The words and the formats are those of kubectl 1.34, whatever the release of the cluster.

const VERSION: Verb = {
  usage: '',
  modelled: '',
  others: 'client o,output',
  run: ({ shell }) =>
    shell.print(
      `Client Version: v1.34.3\nServer Version: v${profileOf(shell.run.scenario).versions.kubernetes}.${GAP}`,
    ),
};

const API_RESOURCES: Verb = {
  usage: '',
  modelled: '',
  others: 'api-group cached categories namespaced no-headers o,output sort-by verbs',
  run: ({ shell }) =>
    shell.remark(
      `The model has ${KINDS.map(({ plural, short }) => plural + (short ? ` (${short})` : '')).join(', ')}.`,
    ),
};

export const VERBS = new Map<string, Verb>(
  Object.entries({
    get: GET,
    describe: DESCRIBE,
    logs: LOGS,
    events: LIST_EVENTS,
    delete: DELETE,
    cordon: cordoning('cordon'),
    uncordon: cordoning('uncordon'),
    drain: DRAIN,
    taint: TAINT,
    patch: PATCH,
    rollout: ROLLOUT,
    debug: DEBUG,
    version: VERSION,
    'api-resources': API_RESOURCES,
  }),
);

/** oc has these under `adm`. */
const OF_ADMINS = new Map([
  ...[...VERBS].filter(([name]) => /cordon|drain|taint/.test(name)),
  ['node-logs', NODE_LOGS] as const,
]);

const OTHER_VERBS =
  `create expose run set explain edit scale autoscale certificate cluster-info top attach exec port-forward proxy cp
  auth diff apply replace wait kustomize label annotate completion api-versions config plugin options`.split(
    /\s+/,
  );

export const GLOBAL_FLAGS = 'n,namespace= context= cluster= kubeconfig= request-timeout= h,help';
const OTHER_GLOBAL_FLAGS = `as as-group as-uid cache-dir certificate-authority client-certificate client-key disable-compression
  insecure-skip-tls-verify kuberc log-flush-frequency match-server-version password profile profile-output s,server
  tls-server-name token user username v,v vmodule warnings-as-errors`;

/** The places of the words that are neither flags nor their values. As in cobra, a flag that is not known takes a value. */
export function placesOfArgs(words: readonly string[], modelled = ''): number[] {
  const switches = flagsIn(`${modelled} h,help`).filter(({ takesValue }) => !takesValue);
  const takesNext = (word = '') =>
    /^(--[^=]+|-\w)$/.test(word) &&
    switches.every(({ long, short }) => word !== `--${long}` && word !== `-${short}`);
  return [...words.keys()].filter((place) => !words[place]?.startsWith('-') && !takesNext(words[place - 1]));
}

function unknownVerb(tool: string, name: string): Error {
  if (tool === 'oc' || OTHER_VERBS.includes(name))
    return notModelled(`${tool} ${name}`, 'Type help for what it has.');
  const near = [...VERBS.keys(), ...OTHER_VERBS].filter(
    (verb) => editDistance(name, verb) <= 2 || verb.startsWith(name),
  );
  const advice =
    near.length > 0 ? `\n\nDid you mean this?\n${near.map((verb) => `\t${verb}`).join('\n')}` : '';
  return new ToolError(`error: unknown command "${name}" for "${tool}"${advice}`);
}

export function kubectl(tool: 'kubectl' | 'oc'): Program {
  return (words, shell) => {
    const places = placesOfArgs(words);
    const isAdmin = tool === 'oc' && words[places[0] ?? -1] === 'adm';
    const named = places.slice(0, isAdmin ? 2 : 1);
    const name = named.map((place) => words[place]).join(' ');
    if (name === '' || name === 'help') return shell.remark(helpAt(shell));
    const verb = isAdmin ? OF_ADMINS.get(name.replace('adm ', '')) : VERBS.get(name);
    if (!verb) throw unknownVerb(tool, name);
    if (tool === 'oc' && !isAdmin && OF_ADMINS.has(name))
      throw notModelled(`oc ${name}`, `oc has it as oc adm ${name}.`);
    const flags = parseFlags(
      `${tool} ${name}`,
      words.filter((_, place) => !named.includes(place)),
      { modelled: `${verb.modelled} ${GLOBAL_FLAGS}`, others: `${verb.others} ${OTHER_GLOBAL_FLAGS}` },
      (problem) => new ToolError(`error: ${problem}\nSee '${tool} ${name} --help' for usage.`),
    );
    if (!flags.has('help')) return verb.run({ ...flags, shell, tool, verb: name });
    const listed = flagsIn(`${verb.modelled} n,namespace=`).map(
      ({ long, short }) => `  ${short ? `-${short}, ` : ''}--${long}`,
    );
    shell.remark([`${tool} ${name} ${verb.usage}`, ...listed].join('\n'));
  };
}
