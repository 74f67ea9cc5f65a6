import { readScenario } from '../../../scenario/read.ts';
import type { Scenario } from '../../../scenario/types.ts';
import type { Fields } from '../../../scenario/reread.ts';

/** A deployment's pod that is deleted twice, on a cluster where a node and a volume share the name "b". */
export function shop(fields: Fields = {}): Scenario {
  return readScenario({
    version: 1,
    profile: 'openshift-4.1',
    nodes: [{ name: 'a' }, { name: 'b' }],
    volumes: [{ name: 'data' }, { name: 'b' }],
    pods: [{ name: 'web', node: 'a', volumes: ['data', 'b'], owner: 'deployment' }],
    actions: [
      { at: '5s', do: 'delete-pod', pod: 'web' },
      { at: '5m', do: 'delete-pod', pod: 'web-r1' },
      { at: '9m', do: 'stop-kubelet', node: 'b' },
    ],
    faults: [{ kind: 'throttle', from: '1m', until: '2m', volume: 'b' }],
    ...fields,
  });
}

/** The StatefulSet "db", which is rolled out, and the Deployment "web", which is a workload under its pod's name. */
export function shopWithWorkloads(fields: Fields = {}): Scenario {
  const member = { volumes: [], owner: 'statefulset', workload: 'db' };
  return shop({
    workloads: [
      { name: 'db', disruptionBudget: 1 },
      { name: 'web', strategy: 'Recreate' },
    ],
    pods: [
      { name: 'web', node: 'a', volumes: ['data'], owner: 'deployment' },
      { name: 'db-0', node: 'a', ...member },
    ],
    actions: [
      { at: '1s', do: 'create-claim', volume: 'logs' },
      { at: '2s', do: 'create-pod', pod: 'db-1', ...member, volumes: ['logs'] },
      { at: '1m', do: 'rollout', workload: 'db' },
      { at: '1m', do: 'rollout', workload: 'web' },
    ],
    faults: [{ kind: 'slow-mount', takes: '1s', from: '0s', volume: 'logs' }],
    ...fields,
  });
}
