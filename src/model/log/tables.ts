import { ATTACH_DETACH } from '../attach-detach/messages.ts';
import { LIFECYCLE } from '../controller-manager/messages.ts';
import { ATTACHER, PROVISIONER } from '../csi/messages.ts';
import { KUBELET } from '../kubelet/messages.ts';
import { DRIVER } from '../providers/aws/driver/messages.ts';
import { PROVIDER } from '../providers/aws/in-tree/messages.ts';
import { RECLAIM } from '../pv-controller/messages.ts';
import { SCHEDULER } from '../scheduler/messages.ts';
import type { MessageTable } from './message.ts';

/** Every table of messages, in the order in which the importer tries them. */
export const MESSAGE_TABLES: readonly MessageTable[] = [
  ATTACH_DETACH,
  KUBELET,
  ATTACHER,
  RECLAIM,
  PROVISIONER,
  DRIVER,
  PROVIDER,
  LIFECYCLE,
  SCHEDULER,
];
