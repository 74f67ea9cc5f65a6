import type { TimingName } from '../scenario/timings.ts';
import type { AnyVocabulary } from './component.ts';
import type { Note, PartyName } from './components.ts';
import type { Config } from './config.ts';
import type { About } from './events.ts';
import type { NoteOf, TraceEvent } from './trace.ts';

/** One event in words. */
export interface Story {
  readonly label: string;
  readonly weight: 'major' | 'minor';
  readonly tone: 'normal' | 'failure' | 'trouble';
  /** One to three plain sentences. */
  readonly says: string;
}

/** The label of a write that changes nothing. It does not tell which write that is. */
export const NO_CHANGE = 'no change';

export function major(label: string, says: string, tone: Story['tone'] = 'normal'): Story {
  return { label, weight: 'major', tone, says };
}

export function minor(label: string, says: string, tone: Story['tone'] = 'normal'): Story {
  return { label, weight: 'minor', tone, says };
}

/** What is known of one kind of event. */
export interface EventWords {
  /** The function that performs it upstream. */
  readonly upstream: (about: About, config: Config) => string | null;
  /** The timing that says how long it takes to come. */
  readonly timing: TimingName | null;
  readonly story: (about: About, event: TraceEvent, config: Config) => Story;
}

export function from(
  upstream: string | null | EventWords['upstream'],
  timing: TimingName | null,
  story: EventWords['story'],
): EventWords {
  return { upstream: typeof upstream === 'function' ? upstream : () => upstream, timing, story };
}

export type NoteStory<Told> = (
  note: Told,
  about: About,
  config: Config,
  event: TraceEvent,
) => Story | undefined;

export interface Stories<Own extends AnyVocabulary> {
  readonly events: {
    readonly [Name in keyof Own['events']]: Readonly<Record<Own['events'][Name] & string, EventWords>>;
  };
  /** Notes that are the point of any event of the party in which they occur, and tell it in place of its own story. */
  readonly notes?: {
    readonly [Name in PartyName]?: { readonly [Kind in Note['kind']]?: NoteStory<NoteOf<Kind>> };
  };
}
