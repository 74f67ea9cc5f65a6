export const LIMITS = {
  nodes: 20,
  volumes: 200,
  pods: 400,
  /** Actions, faults and edits together. */
  steps: 1000,
  scenarioBytes: 1_000_000,
  virtualTimeMs: 30 * 24 * 3_600_000,
  events: 500_000,
} as const;
