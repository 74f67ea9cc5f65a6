import { rememberLast } from '../engine/remember.ts';
import { configOf } from '../model/config.ts';
import type { Scenario } from '../scenario/types.ts';
import { finderOf } from './analyse.ts';
import { judge, type Judgement } from './judge.ts';
import type { Analysis } from './types.ts';

/** What a worker can send of an analysis. A trace cannot be sent, since it holds the machines' own states. */
export type Sendable = Omit<Analysis, 'run' | 'event' | 'scenario'>;

export function sendable({ run: _run, event: _event, scenario: _scenario, ...rest }: Analysis): Sendable {
  return rest;
}

/** The lanes and the verdict need no trace. Whoever does ask for it waits while the run is made again. */
export function received(sent: Sendable, scenario: Scenario): Analysis {
  const judged = rememberLast(() => judge(scenario));
  const run: Judgement = {
    scenario,
    config: configOf(scenario),
    findings: sent.findings,
    verdict: sent.verdict,
    get trace() {
      return judged().trace;
    },
    get history() {
      return judged().history;
    },
    get gaps() {
      return judged().gaps;
    },
  };
  return { ...sent, scenario, run, event: finderOf(sent.events), lacksTrace: true };
}
