import type { CloudId } from '../../versions/clouds.ts';
import { ATTACH_DETACH } from '../attach-detach/messages.ts';
import { LIFECYCLE } from '../controller-manager/messages.ts';
import { ATTACHER, PROVISIONER, RESIZER, SIDECAR } from '../csi/messages.ts';
import { KARPENTER, KUBECTL } from '../drains/messages.ts';
import { KUBELET } from '../kubelet/messages.ts';
import { OUTAGES } from '../outages/messages.ts';
import { DRIVER, DRIVER_ALONE } from '../providers/aws/driver/messages.ts';
import { EBS_DEVICE, EBS_RECLAIM, PROVIDER } from '../providers/aws/in-tree/messages.ts';
import { CINDER_ALONE, CINDER_DRIVER } from '../providers/openstack/driver/messages.ts';
import { CINDER_DEVICE, CINDER_PLUGIN, CINDER_RECLAIM } from '../providers/openstack/in-tree/messages.ts';
import { PROVISIONING } from '../provisioning/messages.ts';
import { RECLAIM } from '../pv-controller/messages.ts';
import { SCHEDULER } from '../scheduler/messages.ts';
import type { MessageTable } from './message.ts';

/** The errors that are read without the words that come before them. */
export const INNER_ERRORS: readonly MessageTable[] = [DRIVER_ALONE, CINDER_ALONE];

/** The tables of each cloud's own programs. A wording of theirs that names a release of the driver means that cloud's. */
export const CLOUD_TABLES: Readonly<Record<CloudId, readonly MessageTable[]>> = {
  aws: [EBS_DEVICE, EBS_RECLAIM, DRIVER, PROVIDER, DRIVER_ALONE],
  openstack: [CINDER_DEVICE, CINDER_RECLAIM, CINDER_DRIVER, CINDER_PLUGIN, CINDER_ALONE],
};

/** Every table of messages, in the order in which the importer tries them. */
export const MESSAGE_TABLES: readonly MessageTable[] = [
  ATTACH_DETACH,
  KUBELET,
  EBS_DEVICE,
  CINDER_DEVICE,
  ATTACHER,
  PROVISIONING,
  RESIZER,
  RECLAIM,
  EBS_RECLAIM,
  CINDER_RECLAIM,
  PROVISIONER,
  CINDER_DRIVER,
  CINDER_PLUGIN,
  DRIVER,
  PROVIDER,
  LIFECYCLE,
  SCHEDULER,
  OUTAGES,
  KUBECTL,
  KARPENTER,
  SIDECAR,
  ...INNER_ERRORS,
];

/** The tables from which a run on this cloud writes. */
export function tablesOn(cloud: CloudId): MessageTable[] {
  const owned = Object.values(CLOUD_TABLES).flat();
  return MESSAGE_TABLES.filter((table) => CLOUD_TABLES[cloud].includes(table) || !owned.includes(table));
}
