import type { CloudError } from '../../../model/providers/errors.ts';
import { noteOf } from '../../../model/trace.ts';
import type { Command } from '../../../scenario/actions.ts';
import type { PowerVerb } from '../../clouds.ts';
import type { Moment } from '../../objects/object.ts';
import { notModelled, ToolError, type Shell } from '../shell.ts';
import type { Operation } from './operation.ts';
import { sheetOf } from './output.ts';
import { attachRefusal, deleteRefusal, detachRefusal, powerRefusal } from './refusals.ts';
import { findServer, findVolume, mappedDevice, type Server, type Volume } from './resources.ts';

function keyOf({ key }: Volume): string {
  if (key === null) throw notModelled('what becomes of a disk that no PV names');
  return key;
}

/** The simulated cloud judges the call. One that it refuses stays in the scenario, as a call that was made. */
function call(command: Command, shell: Shell, refusal: (error: CloudError, then: Moment) => Error): Moment {
  const event = shell.perform(command);
  const { index, atMs } = event ?? shell;
  const then = { run: shell.run, index, atMs };
  const error = event && noteOf(event, 'cloud-served')?.answer.error;
  if (error) throw refusal(error, then);
  return then;
}

function power(verb: PowerVerb, needs: Server['vmState']): Operation['run'] {
  return ({ args }, shell) => {
    for (const wanted of args) {
      const server = findServer(wanted, shell);
      if (server.vmState !== needs || server.taskState !== null) throw powerRefusal(verb, server, needs);
      shell.perform({ do: `${verb}-instance`, node: server.name });
    }
  };
}

/** A delete goes on past one that fails, and counts them at the end. */
function deletion(
  kind: 'server' | 'volume',
  remove: (wanted: string, shell: Shell) => void,
): Operation['run'] {
  return ({ args }, shell) => {
    let failed = 0;
    for (const wanted of args) {
      try {
        remove(wanted, shell);
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        shell.warn(`Failed to delete ${kind} with name or ID '${wanted}': ${error.message}`);
        failed++;
      }
    }
    if (failed > 0) throw new ToolError(`${failed} of ${args.length} ${kind}s failed to delete.`);
  };
}

const OF_SERVERS = { takes: ['server'], takesMany: true, flags: 'all-projects' } as const;

export const CHANGES: Readonly<Record<string, Operation>> = {
  'server add volume': {
    takes: ['server', 'volume'],
    prints: true,
    flags: 'device=',
    others: 'tag enable-delete-on-termination disable-delete-on-termination',
    run({ args: [serverName = '', volumeName = ''], text }, shell) {
      const [server, volume] = [findServer(serverName, shell), findVolume(volumeName, shell)];
      const pair = { volume: keyOf(volume), node: server.name };
      const accepted = call({ do: 'openstack-attach', ...pair }, shell, (error, then) =>
        attachRefusal(error, server, volume, then),
      );
      const device = mappedDevice(pair.volume, pair.node, accepted);
      if ((text('device') ?? device) !== device)
        shell.remark('Nova takes the first free device name, whichever is asked for.');
      return sheetOf({
        ID: volume.id,
        'Server ID': server.id,
        'Volume ID': volume.id,
        Device: device,
        Tag: null,
        'Delete On Termination': false,
      });
    },
  },
  'server remove volume': {
    takes: ['server', 'volume'],
    run({ args: [serverName = '', volumeName = ''] }, shell) {
      const [server, volume] = [findServer(serverName, shell), findVolume(volumeName, shell)];
      const refusal = (error: CloudError) => detachRefusal(error, server, volume);
      // The action names no server, so it would detach the volume from another one.
      if (!server.volumes.includes(volume.key ?? '')) throw refusal('no-such-mapping');
      call({ do: 'openstack-detach', volume: keyOf(volume) }, shell, refusal);
    },
  },
  'volume delete': {
    takes: ['volume'],
    takesMany: true,
    others: 'force cascade purge remote',
    run: deletion('volume', (wanted, shell) => {
      const volume = findVolume(wanted, shell);
      call({ do: 'openstack-delete', volume: keyOf(volume) }, shell, (error) => deleteRefusal(error, volume));
    }),
  },
  'server stop': { ...OF_SERVERS, run: power('stop', 'active') },
  'server start': { ...OF_SERVERS, run: power('start', 'stopped') },
  'server reboot': { takes: ['server'], flags: 'soft', others: 'hard wait', run: power('reboot', 'active') },
  'server delete': {
    ...OF_SERVERS,
    others: 'force wait',
    run: deletion('server', (wanted, shell) => {
      shell.perform({ do: 'terminate-instance', node: findServer(wanted, shell).name });
    }),
  },
};
