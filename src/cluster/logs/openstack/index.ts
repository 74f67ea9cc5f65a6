import { CINDER_DEVICE } from '../../../model/providers/openstack/in-tree/messages.ts';
import type { CloudLines } from '../clouds.ts';
import { nodePluginError } from './driver-errors.ts';
import { driverWriters } from './driver-lines.ts';
import { inTreePlugin } from './in-tree-lines.ts';

export const OPENSTACK_LINES: CloudLines = {
  inTreePlugin,
  device: CINDER_DEVICE.messages,
  driverWriters,
  driverSteps: [],
  nodePluginError,
};
