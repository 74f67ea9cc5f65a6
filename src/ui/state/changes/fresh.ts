import type { Analysis } from '../../../judge/types.ts';
import { formatDuration } from '../../../scenario/duration.ts';
import { ScenarioError } from '../../../scenario/error.ts';
import { allNodes, allPods } from '../../../scenario/inventory.ts';
import { readScenario } from '../../../scenario/read.ts';
import { FORMAT_VERSION } from '../../../scenario/schema.ts';
import type { Scenario } from '../../../scenario/types.ts';
import type { VersionChoice } from '../../../versions/profiles.ts';
import { formOf, type FormField } from './form.ts';
import { withItem, type ListName, type Place } from './items.ts';
import { introduces, namesOf, type Noun } from './rename.ts';
import { orRefusal, type Fields } from '../../../scenario/reread.ts';
import { FIRST_WINDOW_MS } from './windows.ts';
import { membersOf } from './workloads.ts';

const FIRST_VALUES: Fields = { lag: '3s', takes: '2m', perSecond: 20 };
const NAME_PATTERNS = {
  node: (count: number) => `node-${(10 + count).toString(36)}`,
  volume: (count: number) => (count === 0 ? 'data' : `data-${count + 1}`),
  pod: (count: number) => `web-${count}`,
  workload: (count: number) => (count === 0 ? 'app' : `app-${count + 1}`),
};

/** The least that the format allows. */
export function blankScenario({ profile, versions }: VersionChoice): Scenario {
  const [nodes, volumes] = [[{ name: NAME_PATTERNS.node(0) }], [{ name: NAME_PATTERNS.volume(0) }]];
  return readScenario({ version: FORMAT_VERSION, profile, versions, nodes, volumes });
}

/** The names that a field can refer to. Replacement pods are known only from the run. */
export function choicesOf({ scenario, run }: Analysis, list: ListName, noun: Noun): string[] {
  // A pod that runs at time 0 cannot have what an action adds.
  if (list === 'pods' && (noun === 'node' || noun === 'volume'))
    return scenario[`${noun}s`].map(({ name }) => name);
  const replacements = noun === 'pod' ? run.trace.events.flatMap(({ route }) => route.about.pod ?? []) : [];
  return [...new Set([...namesOf(scenario, noun), ...replacements])];
}

function unusedName(scenario: Scenario, noun: Noun): string {
  const taken = namesOf(scenario, noun);
  let count = 0;
  while (taken.includes(NAME_PATTERNS[noun](count))) count++;
  return NAME_PATTERNS[noun](count);
}

/** A workload that has pods and no settings yet, or else a new one. */
function workloadToList(scenario: Scenario): string {
  const isListed = (workload: string) => scenario.workloads.some(({ name }) => name === workload);
  return namesOf(scenario, 'workload').find((name) => !isListed(name)) ?? unusedName(scenario, 'workload');
}

function workloadToRollOut(scenario: Scenario): string {
  const workload = namesOf(scenario, 'workload').find((name) => membersOf(scenario, name).length > 0);
  if (workload !== undefined) return workload;
  throw new ScenarioError(
    'A rollout replaces the pods of a workload, and no pod has an owner yet. Give one an owner first.',
  );
}

/** Steps on a node tend to follow each other, as an uncordon does a drain, and the first is for a node with a pod. */
function nodeToActOn(scenario: Scenario, verb: unknown): string | undefined {
  const last = scenario.actions.findLast(
    (action) => 'node' in action && !['create-pod', 'add-node'].includes(action.do),
  );
  const nodes = allNodes(scenario);
  const likely = [last && 'node' in last && last.node, scenario.pods[0]?.node]
    .flatMap((used) => nodes.filter(({ name }) => name === used))
    .concat(nodes);
  const needsNitro = verb === 'add-interface' || verb === 'remove-interface';
  return (likely.find(({ hypervisor }) => needsNitro && hypervisor === 'nitro') ?? likely[0])?.name;
}

/** A pod at time 0 needs a volume that is free. One that is created is most likely for a new claim that has no pod. */
function volumesToMount(analysis: Analysis, list: ListName): string[] {
  const { scenario } = analysis;
  const choices = choicesOf(analysis, list, 'volume');
  const holders = list === 'pods' ? scenario.pods : allPods(scenario);
  const free = choices.filter((volume) => !holders.some(({ volumes }) => volumes.includes(volume)));
  const claimed = free.filter((volume) => !scenario.volumes.some(({ name }) => name === volume));
  return (list === 'pods' ? free : [...claimed, ...choices]).slice(0, 1);
}

function firstValue(analysis: Analysis, list: ListName, seed: Fields, { name, control, options }: FormField) {
  const { scenario } = analysis;
  const naming = introduces(list, seed);
  if (naming?.field === name)
    return list === 'workloads' ? workloadToList(scenario) : unusedName(scenario, naming.noun);
  if (name === 'workload') return workloadToRollOut(scenario);
  if (name === 'node' && list === 'actions') return nodeToActOn(scenario, seed.do);
  if (name === 'node' || name === 'volume') return choicesOf(analysis, list, name)[0];
  if (name === 'pod') {
    const pods = choicesOf(analysis, list, name);
    if (pods.length === 0)
      throw new ScenarioError('There is no pod yet. Add one under Cluster, or create one first.');
    const deleted = scenario.actions.flatMap((action) => (action.do === 'delete-pod' ? [action.pod] : []));
    return pods.find((pod) => !deleted.includes(pod)) ?? pods[0];
  }
  if (control === 'volumes') return volumesToMount(analysis, list);
  return FIRST_VALUES[name] ?? options[0];
}

/** An item of the kind that `seed` names, with those of its fields that fit and a likely value for the rest. */
function completed(analysis: Analysis, list: ListName, kind: Fields): Fields {
  // The object of remove-finalizer decides its other fields.
  const object = analysis.run.config.csi ? 'volume-attachment' : 'claim';
  const seed: Fields = { object, ...kind };
  return Object.fromEntries(
    formOf(list, seed).map((field) => {
      const given = seed[field.name];
      const fits =
        given !== undefined && (field.control !== 'choice' || field.options.some((each) => each === given));
      return [
        field.name,
        fits ? given : field.required ? firstValue(analysis, list, seed, field) : undefined,
      ];
    }),
  );
}

/** `kind` holds the verb of an action or the kind of a fault. Steps begin at `atMs`. */
export function withNewItem(analysis: Analysis, list: ListName, atMs: number, kind: Fields = {}): Scenario {
  const { scenario } = analysis;
  const [at, until] = [formatDuration(atMs), formatDuration(atMs + FIRST_WINDOW_MS)];
  const item = completed(analysis, list, { at, from: at, until, ...kind });
  const add = (fields: Fields) => withItem(scenario, { list, index: scenario[list].length }, fields);
  const added = orRefusal(() => add(item));
  if (!(added instanceof ScenarioError)) return added;
  // The volume that was guessed for a pod may be in another zone, or one too many for its node.
  if (list === 'pods') return add({ ...item, volumes: [] });
  throw added;
}

/** Turns a step into one of another verb, kind or object. A name that it only used is not one that it can introduce. */
export function withKind(analysis: Analysis, place: Place, item: Fields, kind: Fields): Scenario {
  const seed = { ...item, ...kind };
  const names = [introduces(place.list, item), introduces(place.list, seed)];
  const forgotten = Object.fromEntries(
    names.flatMap((naming) => (naming ? [[naming.field, undefined]] : [])),
  );
  // What the step has brought in goes with it, and so cannot be chosen for what it becomes.
  const { scenario } = analysis;
  const others = { ...scenario, [place.list]: scenario[place.list].toSpliced(place.index, 1) };
  return withItem(
    scenario,
    place,
    completed({ ...analysis, scenario: others }, place.list, { ...seed, ...forgotten, workload: undefined }),
  );
}
