import { CLOUDS, type CloudTraits } from '../versions/clouds.ts';
import { followComponents, isOn, type Note } from './components.ts';
import type { Config } from './config.ts';
import type { About } from './events.ts';
import type { EventWords, NoteStory, Story } from './story.ts';
import { notesOf, type TraceEvent } from './trace.ts';

type ByParty<Value> = Readonly<Record<string, Readonly<Record<string, Value>>>>;

function merged<Value>(tables: readonly object[]): ByParty<Value> {
  const all: Record<string, ByParty<Value>[string]> = {};
  for (const table of tables)
    for (const [party, kinds] of Object.entries(table as ByParty<Value>))
      all[party] = { ...all[party], ...kinds };
  return all;
}

interface Words {
  readonly events: ByParty<EventWords>;
  readonly notes: ByParty<NoteStory<Note>>;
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
  const words = WORDS[cloud.id]?.events[actor]?.[kind];
  if (!words) throw new Error(`No component has words for ${actor}/${kind}`);
  return words;
}

/** The story of the event's first major note, or else of its last minor one, or else the event's own. */
export function storyOf(event: TraceEvent, config: Config): Story {
  const { about } = event.route;
  const stories = WORDS[config.cloud.id]?.notes[about.actor];
  let last: Story | undefined;
  for (const note of notesOf(event)) {
    last = stories?.[note.kind]?.(note, about, config, event) ?? last;
    if (last?.weight === 'major') break;
  }
  return last ?? wordsFor(about, config).story(about, event, config);
}
