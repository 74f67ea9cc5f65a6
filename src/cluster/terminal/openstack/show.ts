import { GAP } from '../../../model/log/message.ts';
import { idsOf } from '../../identities.ts';
import type { Moment } from '../../objects/object.ts';
import type { Flags } from '../flags.ts';
import type { Operation } from './operation.ts';
import { Formatted, isAmong, pairsIn, sheetOf, type Fields, type Sheet } from './output.ts';
import {
  findServer,
  findVolume,
  mappedDevice,
  serversAt,
  volumesAt,
  type Server,
  type Volume,
} from './resources.ts';

/** Fields that the real tool shows, and the model does not know. Each is printed only when `-c` asks for it. */
const UNKNOWN = {
  volume: `backup_id bootable cluster_name consumes_quota created_at description encrypted group_id os-vol-host-attr:host
    os-vol-mig-status-attr:migstat os-vol-mig-status-attr:name_id os-vol-tenant-attr:tenant_id provider_id
    replication_status service_uuid shared_targets snapshot_id source_volid updated_at user_id volume_type_id`,
  server: `OS-DCF:diskConfig OS-EXT-SRV-ATTR:host OS-EXT-SRV-ATTR:hostname OS-EXT-SRV-ATTR:hypervisor_hostname
    OS-EXT-SRV-ATTR:instance_name OS-EXT-SRV-ATTR:root_device_name OS-SRV-USG:launched_at OS-SRV-USG:terminated_at accessIPv4
    accessIPv6 config_drive created description hostId host_status key_name locked locked_reason progress project_id
    properties security_groups server_groups tags updated user_id`,
};

function details(known: Fields, unknown: string, { all }: Flags): Sheet {
  const asked = unknown.split(/\s+/).filter((name) => isAmong(all('column'), name));
  const fields = { ...Object.fromEntries(asked.map((name) => [name, GAP])), ...known };
  return { ...sheetOf(fields), columns: Object.keys(fields).toSorted() };
}

function attachmentsOf({ id, attachments }: Volume, { run }: Moment) {
  return attachments.map(({ node, device }) => ({
    id,
    attachment_id: GAP,
    volume_id: id,
    server_id: idsOf(run).instance(node),
    device,
  }));
}

const propertiesOf = ({ properties }: Volume) => new Formatted(pairsIn(properties), properties);
const statusOf = ({ vmState }: Server) => (vmState === 'active' ? 'ACTIVE' : 'SHUTOFF');
const powerOf = ({ vmState }: Server) =>
  vmState === 'active' ? new Formatted('Running', 1) : new Formatted('Shutdown', 4);

function listVolumes({ has, text }: Flags, moment: Moment): Sheet {
  const volumes = volumesAt(moment).filter(
    ({ name, status }) => (text('name') ?? name) === name && (text('status') ?? status) === status,
  );
  // The client looks up the servers' names only if a volume that it lists is in-use.
  const knowsNames = volumes.some(({ status }) => status === 'in-use');
  const holder = (node: string) => (knowsNames ? node : idsOf(moment.run).instance(node));
  const more = has('long') ? ['Type', 'Bootable', 'Attached to', 'Properties'] : ['Attached to'];
  return {
    isList: true,
    columns: ['ID', 'Name', 'Status', 'Size', ...more],
    rows: volumes.map((volume) => ({
      ID: volume.id,
      Name: volume.name,
      Status: volume.status,
      Size: GAP,
      Type: GAP,
      Bootable: false,
      'Attached to': new Formatted(
        volume.attachments.map(({ node, device }) => `Attached to ${holder(node)} on ${device} `).join(''),
        attachmentsOf(volume, moment),
      ),
      Properties: propertiesOf(volume),
    })),
  };
}

// prettier-ignore
const LONG_SERVER_COLUMNS = [
  'Task State', 'Power State', 'Networks', 'Image Name', 'Image ID', 'Flavor', 'Availability Zone', 'Host', 'Properties',
];

function listServers({ has, text }: Flags, moment: Moment): Sheet {
  const more = has('long') ? LONG_SERVER_COLUMNS : ['Networks', 'Image', 'Flavor'];
  const rows = serversAt(moment).map((server) => ({
    ...Object.fromEntries(more.map((name) => [name, GAP])),
    ID: server.id,
    Name: server.name,
    Status: statusOf(server),
    'Task State': server.taskState,
    'Power State': powerOf(server),
    'Availability Zone': server.zone,
  }));
  return {
    isList: true,
    columns: ['ID', 'Name', 'Status', ...more],
    rows: rows.filter(({ Status }) => (text('status')?.toUpperCase() ?? Status) === Status),
  };
}

/** The columns are those from Nova's microversion 2.89 on. */
function listMappings({ args }: Flags, moment: Moment): Sheet {
  const { id, name, volumes } = findServer(args[0] ?? '', moment);
  return {
    isList: true,
    // prettier-ignore
    columns: ['Device', 'Server ID', 'Volume ID', 'Tag', 'Delete On Termination?', 'Attachment ID', 'BlockDeviceMapping UUID'],
    rows: volumes.map((volume) => ({
      Device: mappedDevice(volume, name, moment),
      'Server ID': id,
      'Volume ID': idsOf(moment.run).disk(volume),
      Tag: null,
      'Delete On Termination?': false,
      'Attachment ID': GAP,
      'BlockDeviceMapping UUID': GAP,
    })),
  };
}

export const READS: Readonly<Record<string, Operation>> = {
  'volume list': {
    takes: [],
    prints: true,
    flags: 'status= name= long all-projects',
    others: 'project project-domain user user-domain property limit marker',
    run: listVolumes,
  },
  'volume show': {
    takes: ['volume'],
    prints: true,
    run(flags, shell) {
      const volume = findVolume(flags.args[0] ?? '', shell);
      const { id, name, status, zone } = volume;
      const known = {
        attachments: attachmentsOf(volume, shell),
        availability_zone: zone,
        id,
        multiattach: false,
        name,
        properties: propertiesOf(volume),
        size: GAP,
        status,
        type: GAP,
      };
      return details(known, UNKNOWN.volume, flags);
    },
  },
  'server list': {
    takes: [],
    prints: true,
    flags: 'status= long all-projects',
    others: null,
    run: listServers,
  },
  'server volume list': { takes: ['server'], prints: true, run: listMappings },
  'server show': {
    takes: ['server'],
    prints: true,
    others: 'diagnostics topology',
    run(flags, shell) {
      const server = findServer(flags.args[0] ?? '', shell);
      const mapped = server.volumes.map((volume) => ({
        id: idsOf(shell.run).disk(volume),
        delete_on_termination: false,
      }));
      const known = {
        'OS-EXT-AZ:availability_zone': server.zone,
        'OS-EXT-STS:power_state': powerOf(server),
        'OS-EXT-STS:task_state': server.taskState,
        'OS-EXT-STS:vm_state': server.vmState,
        addresses: GAP,
        flavor: GAP,
        id: server.id,
        image: GAP,
        name: server.name,
        status: statusOf(server),
        volumes_attached: new Formatted(mapped.map(pairsIn).join('\n'), mapped),
      };
      return details(known, UNKNOWN.server, flags);
    },
  },
};
