import { asOf } from '../../../judge/history/history.ts';
import { GAP } from '../../../model/log/message.ts';
import type { InstanceState } from '../../../model/providers/records.ts';
import { noteOf } from '../../../model/trace.ts';
import type { Command } from '../../../scenario/actions.ts';
import { allNodes, allVolumes } from '../../../scenario/inventory.ts';
import { idsOf } from '../../identities.ts';
import { refusalText } from '../../logs/aws/sdk-errors.ts';
import { Journal } from '../../logs/journal.ts';
import { Logger } from '../../logs/logger.ts';
import { notModelled, type Shell } from '../shell.ts';
import { checkInstanceIds, checkVolumeIds } from './describe.ts';
import { serviceError, type Operation, type Options } from './options.ts';
import { attachmentOf, instanceState } from './resources.ts';

function nodeOf(id: string, call: string, shell: Shell): string {
  checkInstanceIds([id], call, shell);
  return allNodes(shell.run.scenario).find(({ name }) => idsOf(shell.run).instance(name) === id)?.name ?? id;
}

function volumeIn({ text }: Options, call: string, shell: Shell): string {
  const id = text('volume-id') ?? '';
  checkVolumeIds([id], call, shell);
  const volume = allVolumes(shell.run.scenario).find(({ name }) => idsOf(shell.run).disk(name) === id);
  if (!volume) throw notModelled('what becomes of a disk that no PV names');
  return volume.name;
}

/** The simulated EC2 judges the call. One that it refuses stays in the scenario, as a call that was made. */
function callEc2(command: Command & { readonly volume: string }, shell: Shell) {
  const event = shell.perform(command);
  const { run } = shell;
  const served = event && noteOf(event, 'cloud-served');
  if (!served) return undefined;
  const { answer, request } = served;
  if (!answer.error) return attachmentOf(command.volume, { run, index: event.index, atMs: event.atMs });
  const log = new Logger(run, event, idsOf(run), new Journal(run));
  throw serviceError(answer.error, request.call, refusalText(log, command.volume, answer.error, request));
}

type InstanceVerb = `${'stop' | 'start' | 'reboot' | 'terminate'}-instance`;

/** `refusedIn` are the states in which EC2 refuses the call. `list` is the field of its response. */
function instanceCall(
  verb: InstanceVerb,
  call: string,
  refusedIn: readonly InstanceState[],
  list?: string,
): Operation {
  return {
    options: `*instance-ids...${verb === 'stop-instance' ? ' force' : ''}`,
    others: 'hibernate no-hibernate skip-os-shutdown no-skip-os-shutdown no-force additional-info',
    run(options, shell) {
      const stateOf = (node: string, index: number) =>
        asOf(shell.run.history.instances.get(node), index)?.view.state ?? 'unknown';
      const nodes = options.all('instance-ids').map((id) => nodeOf(id, call, shell));
      if (nodes.some((node) => refusedIn.includes(stateOf(node, shell.index))))
        throw serviceError('IncorrectInstanceState', call, GAP);
      const changes = nodes.map((node) => {
        const PreviousState = instanceState(stateOf(node, shell.index));
        const index = shell.perform({ do: verb, node })?.index ?? shell.index;
        return {
          InstanceId: idsOf(shell.run).instance(node),
          CurrentState: instanceState(stateOf(node, index)),
          PreviousState,
        };
      });
      return list === undefined ? undefined : { [list]: changes };
    },
  };
}

const ENDED = ['shutting-down', 'terminated'] as const;

export const CHANGES: Readonly<Record<string, Operation>> = {
  'ec2 detach-volume': {
    options: '*volume-id= instance-id= device= force no-force',
    run(options, shell) {
      const volume = volumeIn(options, 'DetachVolume', shell);
      const [holder, named] = [attachmentOf(volume, shell)?.InstanceId, options.text('instance-id')];
      if (holder !== undefined && (named ?? holder) !== holder)
        throw serviceError('InvalidAttachment.NotFound', 'DetachVolume', GAP);
      return callEc2({ do: 'aws-detach', volume, force: options.has('force') }, shell);
    },
  },
  'ec2 attach-volume': {
    options: '*device= *instance-id= *volume-id=',
    run(options, shell) {
      const volume = volumeIn(options, 'AttachVolume', shell);
      const attachment = callEc2(
        { do: 'aws-attach', volume, node: nodeOf(options.text('instance-id') ?? '', 'AttachVolume', shell) },
        shell,
      );
      if (attachment?.Device !== options.text('device'))
        shell.remark('The model takes the first free device name, whichever is asked for.');
      return attachment;
    },
  },
  'ec2 delete-volume': {
    options: '*volume-id=',
    run: (options, shell) =>
      void callEc2({ do: 'aws-delete', volume: volumeIn(options, 'DeleteVolume', shell) }, shell),
  },
  'ec2 stop-instances': instanceCall(
    'stop-instance',
    'StopInstances',
    [...ENDED, 'pending'],
    'StoppingInstances',
  ),
  'ec2 start-instances': instanceCall(
    'start-instance',
    'StartInstances',
    [...ENDED, 'stopping'],
    'StartingInstances',
  ),
  'ec2 reboot-instances': instanceCall('reboot-instance', 'RebootInstances', []),
  'ec2 terminate-instances': instanceCall(
    'terminate-instance',
    'TerminateInstances',
    [],
    'TerminatingInstances',
  ),
};
