import { GAP } from '../../../model/log/message.ts';
import { codeOf, type CloudError } from '../../../model/providers/errors.ts';
import type { Moment } from '../../objects/object.ts';
import { ToolError } from '../shell.ts';
import { serversAt, type Server, type Volume } from './resources.ts';

// The messages of Nova and Cinder, as openstacksdk prints them.

const EXCEPTIONS: Readonly<Record<string, string>> = {
  400: 'BadRequest',
  403: 'Forbidden',
  404: 'NotFound',
  409: 'Conflict',
};

function refused(error: CloudError, path: string, message: string): ToolError {
  const code = codeOf(error);
  return new ToolError(
    `${EXCEPTIONS[code] ?? 'Http'}Exception: ${code}: Client Error for url: ${GAP}/${path}, ${message}`,
  );
}

/** Nova checks the server's state first, and then that it has no task. */
function busyText(action: string, { id, vmState, taskState }: Server, needs = vmState): string {
  const state = vmState === needs ? `task_state ${taskState ?? GAP}` : `vm_state ${vmState}`;
  return `Cannot '${action}' instance ${id} while it is in ${state}`;
}

export function powerRefusal(action: string, server: Server, needs: Server['vmState']): ToolError {
  return refused('server-busy', `servers/${server.id}/action`, busyText(action, server, needs));
}

/** Nova passing on what Cinder has told it. */
const relayed = (message: string) =>
  `Invalid input received: Invalid volume: ${message} (HTTP 400) (Request-ID: req-${GAP})`;

export function attachRefusal(error: CloudError, server: Server, volume: Volume, moment: Moment): ToolError {
  const { id, key, status } = volume;
  const holder = serversAt(moment).find(({ volumes }) => volumes.includes(key ?? ''));
  const mapped = `Invalid volume: volume ${id} is already attached to instances: ${holder?.id ?? GAP}`;
  const messages: Partial<Record<CloudError, string>> = {
    'server-busy': busyText('attach_volume', server),
    'mapped-here': mapped,
    'mapped-elsewhere': mapped,
    'too-many-disks': `The maximum allowed number of disk devices ${GAP}`,
    'wrong-status': moment.run.config.novaReserves
      ? relayed(
          `Volume ${id} status must be available or downloading to reserve, but the current status is ${status}.`,
        )
      : `Invalid volume: volume '${id}' status must be 'available'. Currently in '${status}'`,
  };
  return refused(error, `servers/${server.id}/os-volume_attachments`, messages[error] ?? GAP);
}

export function detachRefusal(error: CloudError, server: Server, { id }: Volume): ToolError {
  const messages: Partial<Record<CloudError, string>> = {
    'server-busy': busyText('detach_volume', server),
    'no-such-mapping': `Instance ${server.id} is not attached to volume ${id}`,
    'wrong-status': `Invalid volume: ${relayed("Unable to detach volume. Volume status must be 'in-use' and attach_status must be 'attached' to detach.")}`,
  };
  return refused(error, `servers/${server.id}/os-volume_attachments/${id}`, messages[error] ?? GAP);
}

/** The rest of the message lists states and conditions that differ with Cinder's release. */
export function deleteRefusal(error: CloudError, { id }: Volume): ToolError {
  return refused(error, `volumes/${id}`, `Invalid volume: Volume status must be available or error ${GAP}`);
}
