import { LISTS } from '../../../scenario/inventory.ts';
import { eventId, seriesOf, splitEventId } from '../../../engine/event-id.ts';
import type { Analysis } from '../../../judge/types.ts';
import { flexible } from '../../../model/events.ts';
import { withNoteIds } from '../../../scenario/notes.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { carryEdits } from '../../../model/carry/carry-edits.ts';
import { withIds } from '../../../model/carry/edit-ids.ts';
import { listsOf, withFields, type ListName, type Place } from './items.ts';
import { reread, type Fields } from '../../../scenario/reread.ts';
import { scriptIds } from '../../../model/carry/script-ids.ts';
import { podNameOf, workloadIn } from './workloads.ts';

export const NAMED_THINGS = ['node', 'volume', 'pod', 'workload'] as const;
export type Noun = (typeof NAMED_THINGS)[number];

export interface Renaming {
  readonly noun: Noun;
  readonly old: string;
  readonly name: string;
}

const REPLACEMENT = /-r[1-9]\d*$/;
const NAMED: Partial<Record<ListName, Noun>> = {
  nodes: 'node',
  volumes: 'volume',
  workloads: 'workload',
  pods: 'pod',
};
/** The kinds of event whose subject is a workload, which often has the name of a pod. */
const WORKLOAD_EVENTS = ['rollout', 'sync-workload', 'rolled-out'];

/** The field in which an item brings a new name into the scenario, and what it names. */
export function introduces(list: ListName, item: Fields): { field: string; noun: Noun } | undefined {
  if (item.do === 'create-pod') return { field: 'pod', noun: 'pod' };
  if (item.do === 'add-node') return { field: 'node', noun: 'node' };
  if (item.do === 'create-claim') return { field: 'volume', noun: 'volume' };
  const noun = NAMED[list];
  return noun && { field: 'name', noun };
}

/** Every item that introduces a name for one kind of thing. A pod that is made again is there twice, and a workload with each of its pods. */
export function introductionsOf(scenario: Scenario, noun: Noun): { name: string; item: Fields }[] {
  const lists = listsOf(scenario);
  return LISTS.flatMap((list) =>
    lists[list].flatMap((item) => {
      const naming = introduces(list, item);
      if (naming?.noun === noun) return [{ name: String(item[naming.field]), item }];
      const name = noun === 'workload' ? workloadIn(item) : undefined;
      return name === undefined ? [] : [{ name, item }];
    }),
  );
}

/** How many pods and steps use a name. */
export function usesOf(scenario: Scenario, noun: Noun, name: string): number {
  const items = Object.values(listsOf(scenario)).flat();
  return items.filter((item) => [item[noun], noun === 'volume' && item.volumes].flat().includes(name)).length;
}

export function namesOf(scenario: Scenario, noun: Noun): string[] {
  return introductionsOf(scenario, noun).map(({ name }) => name);
}

type Follow = (noun: Noun, used: string) => string;

/** What becomes of each name in use. The replacements of a pod follow it. */
function follower(scenario: Scenario, renamings: readonly Renaming[]): Follow {
  const pods = namesOf(scenario, 'pod');
  return (noun, used) => {
    const own = noun === 'pod' && !pods.includes(used) ? used.replace(REPLACEMENT, '') : used;
    const renaming = renamings.find((each) => each.noun === noun && each.old === own);
    return renaming ? renaming.name + used.slice(own.length) : used;
  };
}

function subjectsOf(subjects: Partial<Record<Noun, unknown>>, follow: Follow) {
  const followed: Partial<Record<Noun, string>> = {};
  for (const noun of NAMED_THINGS) {
    const used = subjects[noun];
    if (typeof used === 'string') followed[noun] = follow(noun, used);
  }
  return followed;
}

/** A pod that is a workload under its own name has to name that workload once the two names part. */
function ownWorkloadOf(item: Fields, follow: Follow): Fields {
  const [pod, own] = [podNameOf(item), workloadIn(item)];
  if (pod === undefined || own === undefined) return {};
  const workload = follow('workload', own);
  return workload === follow('pod', pod) ? {} : { workload };
}

function followedLists(scenario: Scenario, follow: Follow): Record<ListName, readonly Fields[]> {
  const lists = listsOf(scenario);
  for (const list of LISTS) {
    const noun = NAMED[list];
    lists[list] = lists[list].map((item) => ({
      ...item,
      ...subjectsOf(item, follow),
      ...ownWorkloadOf(item, follow),
      ...(noun && { name: follow(noun, String(item.name)) }),
      ...(Array.isArray(item.volumes) && { volumes: item.volumes.map((used) => follow('volume', used)) }),
    }));
  }
  return lists;
}

/** Gives things names that are not yet in use, everywhere: in pods, steps and the ids of edits and notes. */
export function withNames({ scenario, run, event }: Analysis, renamings: readonly Renaming[]): Scenario {
  const follow = follower(scenario, renamings);
  const renamed = (id: string) => {
    const { series, occurrence } = splitEventId(id);
    const about = run.trace.events[event(id)?.index ?? -1]?.route.about;
    if (about) return eventId(flexible({ ...about, ...subjectsOf(about, follow) }).series, occurrence);
    // The run does not say which part of a dormant edit's id is which, so any that spells the name follows.
    const isOfWorkload = WORKLOAD_EVENTS.includes(series.split('/')[1] ?? '');
    const candidates = renamings.filter(({ noun }) => (noun === 'workload') === isOfWorkload);
    const parts = series.split('/').map((part, index) => {
      const ownOf = (noun: Noun) => (noun === 'pod' ? [part, part.replace(REPLACEMENT, '')] : [part]);
      const renaming = index > 1 && candidates.find(({ noun, old }) => ownOf(noun).includes(seriesOf([old])));
      return renaming ? seriesOf([renaming.name]) + part.slice(seriesOf([renaming.old]).length) : part;
    });
    return parts.join('/') + id.slice(series.length);
  };
  const edits = scenario.edits.map((edit) => withIds(edit, renamed));
  return reread(withNoteIds({ ...scenario, edits }, renamed), followedLists(scenario, follow));
}

/** For a pod that is made again: the actions from that creation until the next. Undefined for any other item. */
function laterLife({ scenario, event }: Analysis, place: Place, pod: string): number[] | undefined {
  if (place.list !== 'actions') return undefined;
  const turnOf = (index: number) => event(scriptIds(scenario).actions[index]?.[0] ?? '')?.index ?? Infinity;
  const creations = scenario.actions
    .flatMap((action, index) => (action.do === 'create-pod' && action.pod === pod ? [turnOf(index)] : []))
    .concat(scenario.pods.some(({ name }) => name === pod) ? [-1] : []);
  const start = turnOf(place.index);
  if (!creations.some((turn) => turn < start)) return undefined;
  const end = Math.min(...creations.filter((turn) => turn > start));
  return [...scenario.actions.keys()].filter(
    (index) => index === place.index || (turnOf(index) > start && turnOf(index) < end),
  );
}

/** Renames what an item introduces. To rename a pod where it is made again makes another pod of it from there on. */
export function withName(analysis: Analysis, place: Place, name: string): Scenario {
  const { scenario } = analysis;
  const lists = listsOf(scenario);
  const item = lists[place.list][place.index];
  const naming = item && introduces(place.list, item);
  if (!naming) return scenario;
  const { field, noun } = naming;
  // An empty name is refused here, where the error is clearest.
  if (name === '') return withFields(scenario, place, { [field]: name });

  const old = String(item[field]);
  const renamings: Renaming[] = [{ noun, old, name }];
  const life = noun === 'pod' ? laterLife(analysis, place, old) : undefined;
  if (!life && !namesOf(scenario, noun).includes(name)) {
    const takesWorkload =
      item.owner !== undefined &&
      item.workload === undefined &&
      !namesOf(scenario, 'workload').includes(name);
    return withNames(analysis, takesWorkload ? [...renamings, { noun: 'workload', old, name }] : renamings);
  }

  // Pods or workloads part or come to share a name, which renumbers their events.
  const followed = followedLists(scenario, follower(scenario, renamings));
  const actions =
    life && followed.actions.map((each, index) => (life.includes(index) ? each : lists.actions[index]));
  return carryEdits(scenario, reread(scenario, actions ? { actions } : followed));
}
