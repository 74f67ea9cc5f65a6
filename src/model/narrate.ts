import { CLOUDS, type CloudTraits } from '../versions/clouds.ts';
import { followComponents, isOn, type Note } from './components.ts';
import type { Config } from './config.ts';
import type { About } from './events.ts';
import type { EventWords, NoteStory, Story } from './story.ts';
import { notesOf, type TraceEvent } from './trace.ts';

type ByParty<Value> = Readonly<Record<string, Readonly<Record<string, Value>>>>;

function merged<Value>(tables: readonly object[]): ReadonlyMap<string, Value> {
  return new Map(
    tables.flatMap((table) =>
      Object.entries(table as ByParty<Value>).flatMap(([party, kinds]) =>
        Object.entries(kinds).map(([kind, value]) => [`${party}/${kind}`, value] as const),
      ),
    ),
  );
}

interface Words {
  readonly events: ReadonlyMap<string, EventWords>;
  readonly notes: ReadonlyMap<string, NoteStory<Note>>;
}

/** Each cloud has its own words for the kinds of event that all have, such as a call. */
let WORDS: Readonly<Record<string, Words>>;

followComponents((components) => {
  const wordsOn = ({ id }: CloudTraits): [string, Words] => {
    const stories = components
      .filter((component) => isOn(id, component))
      .map((component) => component.stories);
    return [
      id,
      {
        events: merged(stories.map(({ events }) => events)),
        notes: merged(stories.map(({ notes = {} }) => notes)),
      },
    ];
  };
  WORDS = Object.fromEntries(Object.values(CLOUDS).map(wordsOn));
});

export function wordsFor({ actor, kind }: About, { cloud }: Config): EventWords {
  const words = WORDS[cloud.id]?.events.get(`${actor}/${kind}`);
  if (!words) throw new Error(`No component has words for ${actor}/${kind}`);
  return words;
}

/** The story of the event's first major note, or else of its last minor one, or else the event's own. */
export function storyOf(event: TraceEvent, config: Config): Story {
  const { about } = event.route;
  const told = notesOf(event).flatMap(
    (note) =>
      WORDS[config.cloud.id]?.notes.get(`${about.actor}/${note.kind}`)?.(note, about, config, event) ?? [],
  );
  return (
    told.find(({ weight }) => weight === 'major') ??
    told.at(-1) ??
    wordsFor(about, config).story(about, event, config)
  );
}
