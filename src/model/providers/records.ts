import type { Ec2Call } from '../../scenario/names.ts';
import type { CloudError } from './errors.ts';

export interface Attachment {
  readonly node: string;
  readonly device: string;
  readonly state: 'attaching' | 'attached' | 'detaching' | 'busy';
}

export interface VolumeRecord {
  /** `absent`: it has not been created, or was discarded. */
  readonly state: 'absent' | 'creating' | 'available' | 'in-use' | 'deleting' | 'deleted';
  readonly attachment: Attachment | null;
  /** The cloud's own word, where it has more states than these. */
  readonly status?: string;
}

/** The latest CreateVolume that the cloud accepted for a volume. */
export interface Creation {
  readonly zone: string;
  /** Its client token. Null if it had none, or EC2 has forgotten it. */
  readonly token: number | null;
}

export type InstanceState =
  'unknown' | 'pending' | 'running' | 'stopping' | 'stopped' | 'shutting-down' | 'terminated';

/** A volume and its device path, as in an instance's block device mappings or a node's `volumesAttached`. */
export interface Mapping {
  readonly volume: string;
  readonly device: string;
}

export interface InstanceRecord {
  readonly node: string;
  readonly state: InstanceState;
  readonly mappings: readonly Mapping[];
}

export interface CloudRequest {
  readonly call: Ec2Call;
  /** For DescribeInstances, the volume on whose behalf it is called, if any. */
  readonly volume?: string;
  /** The instances to describe, or the one that the call is about. */
  readonly nodes: readonly string[];
  readonly device?: string;
  readonly force?: boolean;
  readonly zone?: string;
  /** The number of the client token of a create. On a delete, that of the create which it undoes. */
  readonly token?: number;
  /** A search by name, which finds nothing where a lookup by id would fail. */
  readonly byName?: true;
}

export interface CloudAnswer {
  readonly error: CloudError | null;
  readonly volume: VolumeRecord | null;
  readonly instances: readonly InstanceRecord[];
}

export function refusal(error: CloudError): CloudAnswer {
  return { error, volume: null, instances: [] };
}

export const ACCEPTED: CloudAnswer = { error: null, volume: null, instances: [] };
