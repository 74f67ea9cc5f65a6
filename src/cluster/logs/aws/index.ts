import { EBS_DEVICE } from '../../../model/providers/aws/in-tree/messages.ts';
import type { CloudLines } from '../clouds.ts';
import { driverWriters, nodePluginError, writeDriverSteps } from './driver-lines.ts';
import { inTreePlugin } from './in-tree-lines.ts';

export const AWS_LINES: CloudLines = {
  inTreePlugin,
  device: EBS_DEVICE.messages,
  driverWriters,
  driverSteps: [writeDriverSteps],
  nodePluginError,
};
