import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { writeScenario } from '../../src/scenario/write.ts';
import type { Change } from './changes.ts';

/** A loop of a real program. The last five are a kubelet's, and have its node's name after a space. */
export type Loop =
  | 'controller-up'
  | 'node-monitor'
  | 'pod-gc'
  | 'sync'
  | 'evictions'
  | `${'kubelet-up' | 'pods-listed' | 'status' | 'status-written' | 'last-heartbeat'} ${string}`;

/** What real Kubernetes did in one scenario. Times are in milliseconds from the scenario's 0 s. */
export interface Recording {
  /** The build, such as 1.34.3. */
  readonly kubernetes: string;
  readonly durationMs: number;
  readonly scenario: Scenario;
  /** When each loop came round. For the node monitor, which does not log its rounds, only its first. */
  readonly rounds: Readonly<Partial<Record<Loop, readonly number[]>>>;
  /** In the order in which etcd stored them. */
  readonly changes: readonly Change[];
  /** Each different Event: its type, reason, source and message, as `shapeOf` leaves them. */
  readonly events: readonly string[];
  /** Each different line about volumes: its program, severity, source file and message, likewise. */
  readonly logs: readonly string[];
}

export function recordingText(recording: Recording): string {
  return JSON.stringify({ ...recording, scenario: writeScenario(recording.scenario) });
}

export function isRecording(text: string): boolean {
  return /^\{\s*"kubernetes":/.test(text);
}

export function readRecording(text: string): Recording {
  const stored = JSON.parse(text) as Omit<Recording, 'scenario'> & { readonly scenario: unknown };
  return { ...stored, scenario: readScenario(stored.scenario) };
}
