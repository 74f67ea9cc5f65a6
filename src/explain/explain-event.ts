import type { RunRecord } from '../judge/history/run-record.ts';
import { tellsTheStory } from '../judge/lanes/telling.ts';
import type { Analysis, RunEvent } from '../judge/types.ts';
import { PARTIES } from '../model/components.ts';
import type { About } from '../model/events.ts';
import { storyOf, wordsFor } from '../model/narrate.ts';
import { faultsFor, type TraceEvent } from '../model/trace.ts';
import { formatSpan } from '../scenario/text.ts';
import { TIMINGS } from '../scenario/timings.ts';
import type { EventFault } from '../scenario/types.ts';
import { heldBy } from './held-by.ts';
import { senderOf } from './sender.ts';

const NEIGHBOURS_SHOWN = 3;

function actorName({ actor, node }: Pick<About, 'actor' | 'node'>): string {
  const { name = '', lane } = PARTIES.get(actor) ?? {};
  return lane?.subtitle === null ? `${name} on ${node}` : name;
}

function routeOf(event: TraceEvent): string {
  const sender = senderOf(event);
  const [from, to] = [sender && actorName(sender), actorName(event.route.about)];
  return from === null || from === to ? to : `${from} to ${to}`;
}

function causesOf(event: TraceEvent, events: readonly RunEvent[]): RunEvent[] {
  const causes: RunEvent[] = [];
  for (let cause = event.cause; cause && causes.length < NEIGHBOURS_SHOWN; cause = cause.cause) {
    const told = events[cause.index];
    if (told && (cause === event.cause || tellsTheStory(told))) causes.unshift(told);
  }
  return causes;
}

function effectsOf(event: TraceEvent, { trace }: RunRecord, events: readonly RunEvent[]): RunEvent[] {
  const descendants = new Set([event]);
  const major: RunEvent[] = [];
  const direct: RunEvent[] = [];
  for (const later of trace.events.slice(event.index + 1)) {
    const told = events[later.index];
    if (!told || !later.cause || !descendants.has(later.cause)) continue;
    descendants.add(later);
    if (later.cause === event) direct.push(told);
    if (tellsTheStory(told) && major.push(told) === NEIGHBOURS_SHOWN) break;
  }
  return major.length > 0 ? major : direct.slice(0, NEIGHBOURS_SHOWN);
}

function assumptionOf(event: TraceEvent, { scenario, config }: RunRecord): string | null {
  const { timing } = wordsFor(event.route.about, config);
  if (!timing || TIMINGS[timing].basis !== 'assumed') return null;
  const origin =
    timing in scenario.timings ? 'is set by this scenario' : 'is our assumption, not an upstream constant';
  if (timing.endsWith('Phase')) return `Where in its period this loop falls ${origin} (${timing}).`;
  return `The usual ${formatSpan(config.ms[timing])} that this takes ${origin} (${timing}).`;
}

export function explainEvent({ run, events, event: find }: Analysis, told: RunEvent): EventExplanation {
  const event = run.trace.events[told.index];
  if (!event) throw new Error(`${told.id} is not an event of this run`);
  return {
    route: routeOf(event),
    description: storyOf(event, run.config).says,
    causes: causesOf(event, events),
    effects: effectsOf(event, run, events),
    heldBy: heldBy(told, find),
    upstream: wordsFor(event.route.about, run.config).upstream(event.route.about, run.config),
    assumption: assumptionOf(event, run),
    faults: faultsFor(event, run.config),
  };
}

export interface EventExplanation {
  /** Who does it or where it goes, such as "EC2 to controller". */
  readonly route: string;
  /** One to three plain sentences. */
  readonly description: string;
  /** The nearest major events before and after it along its chain of causes, in time order. */
  readonly causes: readonly RunEvent[];
  readonly effects: readonly RunEvent[];
  /** What stops it from coming earlier, as a sentence. `earlier.ts` adds what to move. */
  readonly heldBy: string;
  /** The upstream function, for events that Kubernetes performs. */
  readonly upstream: string | null;
  /** Says so when its timing rests on an assumed figure. */
  readonly assumption: string | null;
  /** The faults that can be put on it. */
  readonly faults: readonly EventFault['kind'][];
}
