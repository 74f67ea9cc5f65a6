const VIRTUAL_DAYS = 30;

export const LIMITS = {
  nodes: 20,
  /** The largest cluster that Kubernetes supports. */
  otherNodes: 5000,
  volumes: 200,
  pods: 400,
  /** Actions, faults and edits together. */
  steps: 1000,
  notes: 50,
  noteCharacters: 500,
  scenarioBytes: 1_000_000,
  /** The longest time that a scenario can state. Its run goes on from there until it has settled. */
  virtualTimeMs: VIRTUAL_DAYS * 24 * 3_600_000,
  virtualDays: VIRTUAL_DAYS,
  events: 500_000,
  /** Once a loop has only repeated itself for this many events, its rounds are left out until the scenario's next step. */
  repeatedEvents: 20_000,
  /** A run is cut off after this many failed replacements of one pod. Each has a new name, so the run never repeats. */
  failedSuccessors: 20,
} as const;
