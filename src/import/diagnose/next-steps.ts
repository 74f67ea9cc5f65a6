import { libraryEntry } from '../../library/index.ts';
import type { Speaker } from '../../model/log/meanings.ts';
import type { Case } from '../cases.ts';
import type { Fact, Observations } from '../observations.ts';
import commands from './commands.json' with { type: 'json' };

export interface SuggestedCommand {
  readonly command: string;
  /** What to look for in its output. */
  readonly shows: string;
}

const COMMANDS: Readonly<Record<string, string>> = commands;
/** What the output of each command shows, in the order in which they are suggested. */
const SHOWS = {
  pod: 'The pod’s node, its claims and what it waits for.',
  claims: 'The PV behind each claim.',
  pv: 'The EBS volume id, which the logs and EC2 go by.',
  ec2: 'Where the volume really is, in what state, and under which device name.',
  node: 'What the controller has published, and what the kubelet reports in use.',
  attachments: 'With CSI: the nodes that it is requested on.',
  controller: 'Each attach and detach that the controller tried, and why it failed.',
  driver: 'With CSI: what EC2 answered.',
  kubelet: 'Run on the node: which device the kubelet waits for, and whether it unmounted.',
};
/** Commands are copied into a shell, so a name from a log goes into one only if it could be nothing but a name. */
const PLAIN_NAME = /^[a-z\d][a-z\d.-]*$/i;

function namesIn({ volume, events, facts }: Case, { volumes, nodes, podClaims }: Observations) {
  const known = volumes.find(({ id }) => id === volume);
  const pod = facts.findLast((fact) => fact.kind === 'pod');
  const node =
    events.findLast((event) => event.node !== null && event.pod !== null)?.node ??
    pod?.node ??
    known?.nodes.at(-1);
  const oldNode = known?.nodes.find((id) => id !== node);
  const nameOf = (id: string | undefined) => (id?.startsWith('i-') ? undefined : id);
  const podName = events.findLast((event) => event.pod !== null)?.pod ?? pod?.pod;
  const ofPod = podClaims.filter((each) => each.pod === podName).map(({ claim }) => claim);
  const claims = known?.claim ? [known.claim] : [...new Set(ofPod)];
  return new Map([
    ['NAMESPACE', claims.find((claim) => claim.includes('/'))?.split('/')[0]],
    ['CLAIM', claims.length === 1 ? claims[0]?.split('/').at(-1) : undefined],
    ['VOLUME_ID', known?.diskId],
    ['PV', known?.pvName],
    ['POD', podName],
    ['NODE', nameOf(node)],
    ['OLD_NODE', nameOf(oldNode)],
    ['OLD_INSTANCE_ID', nodes.find(({ id }) => id === oldNode)?.instanceId],
  ]);
}

/** A name that the logs do not give stays a shell variable, such as `$NODE`, or is left out if it is in brackets. */
function filled(command: string, subject: Case, observations: Observations): string {
  const names = namesIn(subject, observations);
  const nameFor = (key: string) => PLAIN_NAME.exec(names.get(key) ?? '')?.[0];
  return (COMMANDS[command] ?? command)
    .replace(/ \[((?:-n )?\$([A-Z_]+))\]/g, (_, part: string, key: string) =>
      nameFor(key) ? ` ${part}` : '',
    )
    .replace(/\$([A-Z_]+)/g, (variable, key: string) => nameFor(key) ?? variable);
}

export function settlingCommand(
  bug: string,
  subject: Case,
  observations: Observations,
): SuggestedCommand | null {
  const check = libraryEntry(bug)?.bug?.check;
  return check ? { ...check, command: filled(check.command, subject, observations) } : null;
}

/** The commands that would give the views of the volume that the logs lack. */
export function nextSteps(subject: Case, observations: Observations): SuggestedCommand[] {
  const { stack } = observations.version;
  const hasLog = (...components: Speaker[]) =>
    subject.events.some(({ component, text }) => components.includes(component) && /\.go:\d+/.test(text));
  const hasFact = (kind: Fact['kind']) => subject.facts.some((fact) => fact.kind === kind);
  const isNeeded: Readonly<Record<string, boolean>> = {
    pod: subject.events.length === 0 && !hasFact('pod'),
    claims: subject.volume === null,
    pv: !namesIn(subject, observations).get('VOLUME_ID'),
    ec2: !hasFact('ec2-attachment'),
    node: !hasFact('volumes-attached'),
    attachments: stack !== 'in-tree' && !hasFact('volume-attachment'),
    controller: !hasLog('controller'),
    driver: stack !== 'in-tree' && !hasLog('attacher', 'driver'),
    kubelet: !hasLog('kubelet'),
  };
  return Object.entries(SHOWS)
    .filter(([command]) => isNeeded[command])
    .map(([command, shows]) => ({ command: filled(command, subject, observations), shows }));
}
