import { listAt, textAt, valueAt } from '../read/wrappers/loose-data.ts';

export const OUT_OF_SERVICE = 'node.kubernetes.io/out-of-service';

/** The driver, the driver of EKS Auto Mode, and the in-tree plugin. */
export function isEbs(driver: string | undefined): boolean {
  return ['ebs.csi.aws.com', 'ebs.csi.eks.amazonaws.com', 'kubernetes.io/aws-ebs'].includes(driver ?? '');
}

export function diskIn(text: unknown): string | undefined {
  return typeof text === 'string' ? /vol-[0-9a-f]+/.exec(text)?.[0] : undefined;
}

/** A whole number from 0, which a quantity holds as text. */
export function countAt(data: unknown, path: string): number | undefined {
  const value = valueAt(data, path);
  const count = typeof value === 'string' && value !== '' ? Number(value) : value;
  return typeof count === 'number' && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

export function timeAt(data: unknown, path: string): number | undefined {
  return Date.parse(textAt(data, path) ?? '') || undefined;
}

export function isDeleted(data: unknown): boolean {
  return Boolean(valueAt(data, 'metadata.deletionTimestamp'));
}

/** When it was asked to go. The `deletionTimestamp` of a pod is the end of its grace period. */
export function deletedMsOf(data: unknown): number | undefined {
  const dueMs = timeAt(data, 'metadata.deletionTimestamp');
  return dueMs && dueMs - (countAt(data, 'metadata.deletionGracePeriodSeconds') ?? 0) * 1000;
}

/** When it was made, or asked to go. */
export function changedMsOf(data: unknown): number | undefined {
  return deletedMsOf(data) ?? timeAt(data, 'metadata.creationTimestamp');
}

/** `data` is an object, or its status alone. */
export function conditionOf(data: unknown, ...types: string[]): unknown {
  const conditions = listAt(valueAt(data, 'status') ?? data, 'conditions');
  return conditions.find((condition) => types.includes(textAt(condition, 'type') ?? ''));
}

/** YAML reads an unquoted `True` or `False` as a boolean. */
export function hasStatus(condition: unknown, status: boolean): boolean {
  const given = valueAt(condition, 'status');
  return given === status || given === (status ? 'True' : 'False');
}

export function isOutOfService(node: unknown): boolean {
  return listAt(node, 'spec.taints').some((taint) => textAt(taint, 'key') === OUT_OF_SERVICE);
}

/** A manifest without a namespace goes to `default`. */
export function namespaceOf(data: unknown): string {
  return textAt(data, 'metadata.namespace') ?? 'default';
}

/** The keys of annotations have dots of their own. */
export function annotation(data: unknown, ...keys: string[]): string | undefined {
  return textAt(valueAt(data, 'metadata.annotations'), ...keys);
}
