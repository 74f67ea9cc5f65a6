import { asOf } from '../../../judge/history/history.ts';
import { nodeZoneOf, zoneOf } from '../../../judge/history/zone-of.ts';
import { GAP } from '../../../model/log/message.ts';
import type { InstanceState } from '../../../model/providers/records.ts';
import { noteOf } from '../../../model/trace.ts';
import { allNodes } from '../../../scenario/inventory.ts';
import { hex, idsOf, NAMESPACE } from '../../identities.ts';
import { timestampSince, type Moment } from '../../objects/object.ts';

// What EC2 answers a person: the fields that the model knows, and never a stale or a throttled answer.

const STATE_CODES = {
  pending: 0,
  running: 16,
  'shutting-down': 32,
  terminated: 48,
  stopping: 64,
  stopped: 80,
  unknown: 0,
};

export function instanceState(state: InstanceState) {
  return { Code: STATE_CODES[state], Name: state };
}

export function awsTime(time: string): string {
  return time.replace('Z', '+00:00');
}

export function attachmentOf(volume: string, moment: Moment) {
  const frames = moment.run.history.frames.get(volume) ?? [];
  const attachment = asOf(frames, moment.index)?.cloud.attachment;
  if (!attachment) return undefined;
  const ids = idsOf(moment.run);
  return {
    VolumeId: ids.disk(volume),
    InstanceId: ids.instance(attachment.node),
    Device: attachment.device,
    State: attachment.state,
    AttachTime: awsTime(
      timestampSince(moment, frames, ({ cloud }) => cloud.attachment?.node === attachment.node),
    ),
  };
}

export function ec2Volumes(moment: Moment) {
  const { run, index } = moment;
  const ids = idsOf(run);
  const described = (volume: string, VolumeId: string, State: string) => ({
    Tags: Object.entries({ 'pvc/name': volume, 'pvc/namespace': NAMESPACE, 'pv/name': ids.pv(volume) }).map(
      ([key, Value]) => ({
        Key: `kubernetes.io/created-for/${key}`,
        Value,
      }),
    ),
    VolumeId,
    AvailabilityZone: zoneOf(volume, run),
    State,
    Attachments: [VolumeId === ids.disk(volume) && attachmentOf(volume, moment)].flatMap(
      (each) => each || [],
    ),
  });
  // The model follows only a volume's latest disk, so it does not know when an earlier one is ready.
  const orphans = run.trace.events.slice(0, index + 1).flatMap((event) => {
    const volume = noteOf(event, 'disk-orphaned')?.volume;
    return volume === undefined
      ? []
      : { ...described(volume, `vol-0${hex(event.id, 16)}`, GAP), AvailabilityZone: GAP };
  });
  const latest = [...run.history.frames].flatMap(([volume, frames]) => {
    const { state = 'absent' } = asOf(frames, index)?.cloud ?? {};
    return state === 'deleted' || state === 'absent' ? [] : described(volume, ids.disk(volume), state);
  });
  return [...orphans, ...latest];
}

export function ec2Instances(moment: Moment) {
  const { run, index } = moment;
  const attachments = ec2Volumes(moment).flatMap(({ Attachments }) => Attachments);
  return allNodes(run.scenario).flatMap(({ name }) => {
    const { state = 'unknown', interfaces = 0 } = asOf(run.history.instances.get(name), index)?.view ?? {};
    if (state === 'unknown') return [];
    const InstanceId = idsOf(run).instance(name);
    return {
      BlockDeviceMappings: attachments
        .filter((attachment) => attachment.InstanceId === InstanceId)
        .map(({ Device, AttachTime, State, VolumeId }) => ({
          DeviceName: Device,
          Ebs: { AttachTime, Status: State === 'busy' ? 'detaching' : State, VolumeId },
        })),
      NetworkInterfaces: Array.from({ length: state === 'terminated' ? 0 : interfaces + 1 }, (_, place) => ({
        NetworkInterfaceId: `eni-0${hex(`interface ${place} ${name}`, 16)}`,
      })),
      Tags: [{ Key: 'Name', Value: name }],
      InstanceId,
      State: instanceState(state),
      PrivateDnsName: state === 'terminated' ? '' : name,
      Placement: { AvailabilityZone: nodeZoneOf(name, run) },
    };
  });
}
