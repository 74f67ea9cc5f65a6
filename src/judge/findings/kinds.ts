import type { FindingKind } from '../../scenario/names.ts';

/** A wanted pod does not serve. */
export const POD_IS_OUT: readonly FindingKind[] = ['pod-stuck', 'pod-not-replaced', 'pod-down'];

/** A wanted pod does not serve, or comes to it late. */
export const POD_WAITS: readonly FindingKind[] = [...POD_IS_OUT, 'pod-delayed'];

/** What became of a pod or a volume. */
export const OUTCOMES: readonly FindingKind[] = [
  ...POD_IS_OUT,
  'pod-not-removed',
  'pod-delayed',
  'cleanup-stuck',
  'volume-leaked',
  'disk-orphaned',
  'claim-pending',
  'drain-stalled',
  'rollout-stalled',
];

/** Findings that are a consequence of others, rather than a view that has gone wrong. */
export const SYMPTOMS: readonly FindingKind[] = [...OUTCOMES, 'retry-storm'];
