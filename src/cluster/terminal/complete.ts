import { quote } from 'shell-quote';
import { NAMESPACE } from '../identities.ts';
import { OPERATIONS } from './aws/index.ts';
import { GLOBAL_OPTIONS, optionsIn } from './aws/options.ts';
import { FORMATS } from './aws/output.ts';
import { ec2Instances, ec2Volumes } from './aws/resources.ts';
import { flagsIn } from './flags.ts';
import { placesOfArgs, VERBS } from './kubectl/index.ts';
import { KINDS } from './kubectl/kinds/index.ts';
import type { Kind } from './kubectl/kinds/kind.ts';
import { NODES } from './kubectl/kinds/nodes.ts';
import { PODS } from './kubectl/kinds/pods.ts';
import { OUT_OF_SERVICE } from './kubectl/nodes.ts';
import { hostsOf } from './node/login.ts';
import { SERVICE_VERBS } from './node/services.ts';
import { completeOpenStack } from './openstack/complete.ts';
import { isOfAnotherCloud, programNamesAt } from './programs.ts';
import type { Session } from './shell.ts';

/** Gives what may stand after `words`. `start` is what has been typed of it. */
type Completer = (words: readonly string[], start: string, session: Session) => readonly string[];

function kindCalled(name = ''): Kind | undefined {
  return KINDS.find(({ kind, plural, short }) => [kind.toLowerCase(), plural, short].includes(name));
}

const kubectl: Completer = (typed, start, session) => {
  const words = typed.filter((word) => word !== 'adm');
  const verbName = words[placesOfArgs(words)[0] ?? -1];
  const verb = VERBS.get(verbName ?? '');
  const [, ...args] = placesOfArgs(words, verb?.modelled).map((place) => words[place] ?? '');
  const namespace = /(?:^| )(?:-n ?|--namespace[ =])(\S+)/.exec(words.join(' '))?.[1] ?? NAMESPACE;
  const namesOf = (kind?: Kind) =>
    kind
      ?.list(session)
      .flatMap(({ metadata }) => ((metadata.namespace ?? namespace) === namespace ? metadata.name : [])) ??
    [];
  const last = words.at(-1) ?? '';

  if (/^(-n|--namespace)$/.test(last))
    return PODS.list(session).flatMap(({ metadata }) => metadata.namespace ?? []);
  if (/^(-o|--output)$/.test(last)) return ['wide', 'yaml', 'json', 'name'];
  if (/^(-c|--container)$/.test(last))
    return PODS.list(session).flatMap(({ metadata, spec }) =>
      metadata.namespace === namespace ? spec.containers.map(({ name }) => name) : [],
    );
  if (start.startsWith('-'))
    return flagsIn(`${verb?.modelled ?? ''} namespace`).map(({ long }) => `--${long}`);
  if (!verb) return [...VERBS.keys()];
  if (verbName === 'taint' && args.length > 1) return [`${OUT_OF_SERVICE}=nodeshutdown:NoExecute`];
  const [prefix = ''] = start.split('/');
  if (start.includes('/')) return namesOf(kindCalled(prefix)).map((name) => `${prefix}/${name}`);
  if (verbName === 'logs') return namesOf(PODS);
  if (verbName === 'debug') return namesOf(NODES).map((name) => `node/${name}`);
  if (/cordon|drain/.test(verbName ?? '')) return namesOf(NODES);
  if (verbName === 'rollout' && args.length === 0) return ['restart', 'status'];
  const [kind] = args.slice(verbName === 'rollout' ? 1 : 0);
  if (kind !== undefined) return namesOf(kindCalled(kind));
  return verbName === 'taint'
    ? ['node']
    : KINDS.flatMap(({ plural, short }) => (short?.startsWith('pv') ? short : plural));
};

const aws: Completer = (words, start, session) => {
  const option = words.findLast((word) => word.startsWith('--'));
  const path = words.join(' ');
  const operation = [...OPERATIONS].find(([name]) => `${path} `.startsWith(`${name} `))?.[1];
  if (!operation)
    return [...OPERATIONS.keys()].flatMap((name) =>
      name.startsWith(path) ? (name.split(' ')[words.length] ?? []) : [],
    );
  if (!start.startsWith('-') && option?.startsWith('--volume-id'))
    return ec2Volumes(session).map(({ VolumeId }) => VolumeId);
  if (!start.startsWith('-') && option?.startsWith('--instance-id'))
    return ec2Instances(session).map(({ InstanceId }) => InstanceId);
  if (words.at(-1) === '--output') return Object.keys(FORMATS);
  return optionsIn(`${operation.options} ${start === '' ? '' : GLOBAL_OPTIONS}`).map(
    ({ name }) => `--${name}`,
  );
};

const COMPLETERS = new Map<string, Completer>(
  Object.entries({
    kubectl,
    k: kubectl,
    oc: kubectl,
    aws,
    openstack: completeOpenStack,
    ssh: ([host, ...words], start, session) =>
      host === undefined ? hostsOf(session) : candidates(words, start, session),
    sudo: (words, start, session) => candidates(words, start, session),
    systemctl: (words) => (words.length === 0 ? SERVICE_VERBS : ['kubelet']),
    journalctl: (words) => (words.at(-1) === '-u' ? ['kubelet'] : ['-u']),
  } satisfies Record<string, Completer>),
);

const candidates: Completer = ([program, ...words], start, session) => {
  if (program === undefined) return programNamesAt(session).filter((name) => name !== 'k');
  return isOfAnotherCloud(program, session) ? [] : (COMPLETERS.get(program)?.(words, start, session) ?? []);
};

/** Quotes a name only if a shell would not take it as it is. */
export function shellWord(word: string): string {
  if (/^[\w./:=@,+-]+$/.test(word)) return word;
  // People write quotes, where shell-quote would put a backslash before each special character.
  return word.includes("'") ? quote([word]) : `'${word}'`;
}

export interface Completion {
  /** The text, with its last word as long as all the choices allow. */
  readonly text: string;
  readonly choices: readonly string[];
}

export function complete(text: string, session: Session): Completion {
  const words = text
    .replace(/^.*[|;&\n]/s, '')
    .trimStart()
    .split(/\s+/);
  const start = words.pop() ?? '';
  const choices = [...new Set(candidates(words, start, session).map(shellWord))]
    .filter((each) => each.startsWith(start))
    .toSorted();
  const [first = start, last = start] = [choices[0], choices.at(-1)];
  let shared = start.length;
  while (shared < first.length && first[shared] === last[shared]) shared++;
  return { text: text + first.slice(start.length, shared) + (choices.length === 1 ? ' ' : ''), choices };
}
