import type { OfPair } from '../../judge/summary/state-claims.ts';
import type { KubeletError } from '../../model/kubelet/mount-operation.ts';
import type { LogMessage } from '../../model/log/message.ts';
import type { CloudId } from '../../versions/clouds.ts';
import { AWS_LINES } from './aws/index.ts';
import type { VolumePlugin } from './controller-lines.ts';
import type { ErrorTexts } from './csi/rpc-errors.ts';
import type { EventWriter, Failure, Logger, Writers } from './logger.ts';
import { OPENSTACK_LINES } from './openstack/index.ts';

/** All that a run logs in the words of its cloud. */
export interface CloudLines {
  inTreePlugin(): VolumePlugin;
  /** The in-tree plugin's `WaitForAttach`, in the kubelet. */
  readonly device: Readonly<Record<'found' | 'notFound' | 'emptyPath', LogMessage>>;
  /** The CSI driver's controller and node plugin. The errors that the controller returns are kept in `returned`. */
  driverWriters(returned: ErrorTexts): Writers;
  /** What the driver logs at steps that have no note. */
  readonly driverSteps: readonly EventWriter[];
  /** Null for an error that does not come from the node plugin. */
  nodePluginError(pair: OfPair, error: KubeletError | null, log: Logger): Failure | null;
}

const CLOUD_LINES: Readonly<Record<CloudId, CloudLines>> = {
  aws: AWS_LINES,
  openstack: OPENSTACK_LINES,
};

export function cloudLinesOf({ run }: Pick<Logger, 'run'>): CloudLines {
  return CLOUD_LINES[run.config.cloud.id];
}
