import { play } from '../judge/play.test-support.ts';
import { summaryOf } from '../judge/summary/summary.ts';
import { cloudOf } from '../versions/profiles.ts';

export const nitro = (name, more = {}) => ({ name, hypervisor: 'nitro', ...more });

/** A workload `db` on node-a, whose pods db-0, db-1… have the volumes data-0, data-1… */
export function database(replicas, pod = {}, workload = {}) {
  const numbers = [...Array.from({ length: replicas }).keys()];
  return {
    volumes: numbers.map((number) => ({ name: `data-${number}` })),
    workloads: [{ name: 'db', ...workload }],
    pods: numbers.map((number) => ({
      name: `db-${number}`,
      node: 'node-a',
      volumes: [`data-${number}`],
      owner: 'statefulset',
      workload: 'db',
      ...pod,
    })),
  };
}

/** Plays a scenario on two Nitro nodes of the newest release, with a database of one pod unless `fields` say otherwise. */
export function today(fields) {
  const { profile = 'csi-2026' } = fields;
  const hasNitro = !cloudOf({ profile }).lacks.includes('hypervisor');
  const run = play({
    profile,
    nodes: ['node-a', 'node-b'].map((name) => (hasNitro ? nitro(name) : { name })),
    ...database(1),
    ...fields,
  });
  return { ...run, summary: summaryOf(run).text, at: (prefix) => run.times(prefix)[0] };
}

export const rollOut = (at) => ({ at, do: 'rollout', workload: 'db' });

/** A new claim, and a pod that uses it. */
export function provisioned(claim = {}, ...more) {
  return {
    volumes: [],
    workloads: [],
    pods: [],
    actions: [
      { at: '1s', do: 'create-claim', volume: 'new', ...claim },
      { at: '5s', do: 'create-pod', pod: 'web', volumes: ['new'] },
      ...more,
    ],
  };
}
