import { splitEventId } from '../../engine/event-id.ts';
import { isOn, PARTIES } from '../../model/components.ts';
import { NO_CHANGE } from '../../model/story.ts';
import { nameOn, type CloudTraits } from '../../versions/clouds.ts';

const SPELLED_OUT = new Map([
  ['va', 'VolumeAttachment'],
  ['pv', 'PV'],
  ['aws', 'AWS'],
  ['openstack', 'OpenStack'],
  ['rpc', 'CSI call'],
]);

/**
 * Names an event that no run at hand has, from its id alone: `the action “delete pod web-0”`, or
 * `EC2’s “DescribeVolumes” (data, precheck, number 2)`. A file may give any text as an id.
 */
export function nameFromId(id: string, cloud: CloudTraits): string {
  const { series, occurrence } = splitEventId(id);
  const [actor = '', kind, ...subject] = series
    .split('/')
    .map((part) => part.replace(/%(25|2F|23)/g, decodeURIComponent));
  const party = PARTIES.get(actor);
  if (!party || !kind || !Number.isInteger(occurrence) || occurrence < 1) return `the unknown event “${id}”`;

  const owner = isOn(cloud.id, party) ? party.owner : 'another cloud’s';
  const words = nameOn(cloud, kind)
    .split('-')
    .map((word) => SPELLED_OUT.get(word) ?? word);
  const isScripted = actor === 'user' || actor === 'fault';
  const name = [...words, ...(isScripted ? subject : [])].join(' ');
  const details = [...(isScripted ? [] : subject), ...(occurrence > 1 ? [`number ${occurrence}`] : [])];
  return `${owner} “${name}”${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

/** An event by its label, or by its id in words if the run lacks it or the label does not name it. */
export function nameOf(
  id: string,
  find: (id: string) => { readonly label: string } | undefined,
  cloud: CloudTraits,
): string {
  const event = find(id);
  return event && event.label !== NO_CHANGE ? `“${event.label}”` : nameFromId(id, cloud);
}
