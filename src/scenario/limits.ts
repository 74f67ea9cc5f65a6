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
  virtualTimeMs: 30 * 24 * 3_600_000,
  events: 500_000,
  /** Of a loop that only repeats until the scenario's next step. Beyond this, its rounds are left out. */
  repeatedEvents: 20_000,
  /** Of one pod and its successors. Each has a new name, so a run in which they all fail would never be seen to repeat. */
  failedSuccessors: 20,
} as const;
