import { max, min, sort } from 'd3-array';
import { simulate } from '../../model/simulate.ts';
import { LIMITS } from '../../scenario/limits.ts';
import type { Scenario } from '../../scenario/types.ts';
import { closestMoment, type Moment } from './closest-moment.ts';
import { factReader, factsOfInput } from './facts.ts';
import { Names } from './names.ts';
import { originsOf, type Origins } from './origins.ts';
import type { Remark } from './remarks.ts';
import { scenarioOf, type Setting } from './scenario.ts';
import { stepsTo, type Rivals, type Step } from './steps.ts';
import type { Cluster, ClusterVolume } from './types.ts';

interface Choices extends Rivals {
  readonly byHand: ReadonlySet<ClusterVolume>;
  /** The steps that rest on these guesses are left out. */
  readonly spared: readonly Remark[];
}

export interface Attempt extends Moment {
  readonly choices: Choices;
  readonly scenario: Scenario;
  readonly origins: Origins;
  readonly names: Names;
  readonly steps: readonly Step[];
}

/** The input names these causes, so they stay though a run may time out without them. */
const READ_FROM_ERRORS: readonly Remark[] = ['throttled', 'unreachable'];
/** A step of a healthy move takes less than this. */
export const STUCK_MS = 20_000;
const PASSING_MS = 500;
/** A trouble that the input shows to be younger than this may be a step of a healthy move. */
const YOUNG_MS = 60_000;

/** The newest time among the objects is the earliest that the dump can have been taken. Only heartbeats keep it recent. */
export function isYoung({ nodes, pods }: Cluster, troubled: Iterable<ClusterVolume>): boolean {
  const heardMs = max(nodes.values(), ({ object }) => (object?.isReady ? object.heartbeatMs : undefined));
  const began = [...troubled].map((volume) =>
    max([...volume.pods, ...volume.attachments, volume.claim, volume.pv], (each) => each?.changedMs),
  );
  if (heardMs === undefined || began.includes(undefined)) return false;
  const newestMs = Math.max(heardMs, max(pods, ({ changedMs }) => changedMs) ?? 0);
  return newestMs - (min(began, (ms) => ms) ?? 0) < YOUNG_MS;
}

/** The model's scheduler takes the first node that fits, other than the one that a pod is leaving. */
function inSchedulingOrder(cluster: Cluster, { first }: Origins): Cluster {
  const moves = first.filter(({ successor }) => successor);
  const order = [...moves.map(({ node }) => node), ...moves.map(({ successor }) => successor?.node)];
  const nodes = sort(cluster.nodes, ([name]) => (order.includes(name) ? order.indexOf(name) : order.length));
  return { ...cluster, nodes: new Map(nodes) };
}

/** The run that comes closest to the state of the input, with as few guesses as that takes. */
export function reach(cut: Cluster, setting: Setting, keepsNames: boolean, mayBePassing: boolean): Attempt {
  const wanted = factsOfInput(cut);
  const tried = new Map<string, Moment>();
  let eventsLeft: number = LIMITS.events;

  function attempt(choices: Choices): Attempt {
    const origins = originsOf(cut, choices.byHand);
    const cluster = inSchedulingOrder(cut, origins);
    const names = new Names(cluster, origins, keepsNames);
    const steps = stepsTo(cluster, origins, names, choices).filter(
      ({ guess }) => !guess || !choices.spared.includes(guess[0]),
    );
    const scenario = scenarioOf(
      cluster,
      origins,
      names,
      setting,
      steps.map(({ does }) => does),
    );
    const key = JSON.stringify(scenario);
    let moment = tried.get(key);
    if (!moment) {
      const trace = simulate(scenario);
      eventsLeft -= trace.events.length;
      const fromMs = max([
        ...scenario.actions.map(({ atMs }) => atMs),
        ...scenario.faults.map((each) => each.fromMs),
      ]);
      const span = { fromMs: fromMs ?? 0, lastsMs: mayBePassing ? PASSING_MS : STUCK_MS };
      moment = closestMoment(trace, wanted, factReader(cluster, names), span);
      tried.set(key, moment);
    }
    return { ...moment, choices, scenario, origins, names, steps };
  }

  let best = attempt({ byHand: new Set(), spared: [] });
  const consider = (change: Partial<Choices>, margin: number) => {
    if (eventsLeft <= 0 || best.differences.length < margin) return;
    const next = attempt({ ...best.choices, ...change });
    if (next.differences.length <= best.differences.length - margin) best = next;
  };
  const differing = () =>
    new Set([...best.choices.byHand, ...best.differences.flatMap(({ volumes }) => volumes)]);
  for (const rival of [{}, { stopsInstances: true }, { stopsAttacher: true }]) {
    consider(rival, 1);
    consider({ ...rival, byHand: differing() }, 1);
  }
  for (const remark of new Set(best.steps.flatMap(({ guess }) => guess?.[0] ?? [])))
    if (!READ_FROM_ERRORS.includes(remark)) consider({ spared: [...best.choices.spared, remark] }, 0);
  return best;
}
