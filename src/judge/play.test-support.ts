import { notesOf } from '../model/trace.ts';
import { readScenario } from '../scenario/read.ts';
import { judge } from './judge.ts';

export const WEB_0 = { name: 'web-0', node: 'node-a', volumes: ['data'] };

/** Two nodes and one volume, which web-0 has mounted on node-a, with `fields` of a scenario file laid over them. */
export function scenarioWith(fields) {
  return readScenario({
    version: 1,
    profile: 'openshift-4.1',
    nodes: [{ name: 'node-a' }, { name: 'node-b' }],
    volumes: [{ name: 'data' }],
    pods: [WEB_0],
    ...fields,
  });
}

export const deletePod = (at, pod = 'web-0', more = {}) => ({ at, do: 'delete-pod', pod, ...more });
export const createPod = (at, node, pod = 'web-1', volumes = ['data']) => ({
  at,
  do: 'create-pod',
  pod,
  node,
  volumes,
});
export const onNode = (at, verb, node = 'node-a') => ({ at, do: verb, node });
export const onVolume = (at, verb, more = {}) => ({ at, do: verb, volume: 'data', ...more });

export function kindsOf({ findings }) {
  return [...new Set(findings.map(({ kind }) => kind))].toSorted((a, b) => a.localeCompare(b));
}

export function inspect(scenario) {
  const run = judge(scenario);
  const { events } = run.trace;
  const notes = events.flatMap((event) =>
    notesOf(event).map((note) => ({ ...note, atMs: event.atMs, id: event.id })),
  );
  const frames = (volume = 'data') => run.history.frames.get(volume);
  return {
    ...run,
    kinds: kindsOf(run),
    frames,
    /** The times of the events whose id starts like this. */
    times: (prefix) => events.filter(({ id }) => id.startsWith(prefix)).map(({ atMs }) => atMs),
    notes: (kind) => notes.filter((note) => note.kind === kind),
    /** The successive values of something about a volume. */
    sequence: (read, volume = 'data') =>
      frames(volume)
        .map(read)
        .filter((value, index, all) => index === 0 || value !== all[index - 1]),
    startOf: (pod) =>
      [...run.history.pods.values()]
        .flat()
        .find(({ view, event }) => view.pod === pod && view.running && event)?.atMs,
  };
}

export function play(fields) {
  return inspect(scenarioWith(fields));
}

export const awsState = ({ cloud }) => cloud.attachment?.state ?? cloud.state;
