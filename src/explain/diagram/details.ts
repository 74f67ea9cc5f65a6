import { asOf } from '../../judge/history/history.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import { formatSpan, inWords } from '../../scenario/text.ts';
import { reworded } from '../../versions/clouds.ts';
import { MOST, type Cast } from './cast.ts';
import { podAt } from './machines.ts';
import type { Moment } from './moment.ts';
import type { Diagram, Thing } from './types.ts';
import { diskFacts, machineFacts, partyFacts, type Facts } from './words.ts';

const ABOUT: Readonly<Record<Thing['kind'], string>> = {
  controller:
    'It attaches volumes where pods want them, and detaches them afterwards. It acts on what it believes, its ASOW.',
  api: 'It stores the objects through which the controller and the kubelets talk. It knows only what they last wrote.',
  driver: 'The attacher reads each VolumeAttachment and calls the driver, which calls EC2.',
  cloud: 'It attaches and detaches the real disks. Its answers can be late, old or refused.',
  node: 'A machine. Its kubelet mounts attached disks for its pods. A port is a device path at which a disk is plugged in.',
  pod: 'The program that needs a volume. It starts once the kubelet has mounted them all.',
  disk: 'The EBS volume. It can be attached to one node at a time, and its pods must be in its zone.',
  folded: `The picture draws up to ${MOST.nodes} nodes and ${MOST.volumes} volumes. Of a larger cluster it keeps to what is troubled or acted on.`,
};

function podFacts(uid: string, moment: Moment): Facts {
  const view = asOf(moment.analysis.run.history.pods.get(uid), moment.index)?.view;
  const status = podAt(uid, moment)?.status ?? (view ? 'gone' : 'not created yet');
  const title = `Pod ${podName(uid)}`;
  if (!view) return { title, facts: [['status', status]] };
  return {
    title,
    facts: [
      ['status', status === 'down' ? 'listed as Running, but its containers are down' : status],
      ['node', view.node ?? 'none yet'],
      ['volumes', inWords(view.volumes, Infinity) || 'none'],
      ['owner', view.owner ? `${view.owner} ${view.workload}` : 'none, so nothing replaces it'],
      ['grace period', formatSpan(view.gracePeriodMs)],
    ],
  };
}

function factsOf(
  { kind, name }: Thing,
  diagram: Diagram,
  { folded }: Cast,
  moment: Moment,
): Facts | undefined {
  const party = diagram.parties.find((each) => each.kind === kind);
  const machine = kind === 'node' ? diagram.machines.find((each) => each.name === name) : undefined;
  const disk = kind === 'disk' ? diagram.disks.find(({ volume }) => volume === name) : undefined;
  if (party) return partyFacts(party, diagram);
  if (machine) return machineFacts(machine, diagram);
  if (disk) return diskFacts(disk, diagram);
  if (kind === 'pod') return podFacts(name, moment);
  if (kind !== 'folded') return undefined;
  const listed = (names: readonly string[]) => inWords(names, 12) || 'none';
  return {
    title: 'Not drawn',
    facts: [
      ['nodes', listed(folded.nodes)],
      ['volumes', listed(folded.volumes)],
    ],
  };
}

/** What a thing is for, and its state. An edit can take it out of the run while it is still chosen. */
export function detailsOf(
  thing: Thing,
  diagram: Diagram,
  cast: Cast,
  moment: Moment,
): Facts & { readonly about: string } {
  const absent: Facts = { title: thing.name || 'Not in this run', facts: [['state', 'not in this picture']] };
  return {
    ...(factsOf(thing, diagram, cast, moment) ?? absent),
    about: reworded(ABOUT[thing.kind], moment.analysis.run.config.cloud),
  };
}
