import { byHandOn } from '../../scenario/by-hand.ts';
import { ScenarioError } from '../../scenario/error.ts';
import type { CauseId } from '../../scenario/names.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { CloudTraits } from '../../versions/clouds.ts';
import { cloudOf, type VersionChoice } from '../../versions/profiles.ts';
import type { Cause } from '../causes/cause.ts';
import { CLOUD_ADVICE } from '../diagnose/clouds.ts';

// The fewest steps that bring each cause about, as they would be written in a scenario file.

type Written = Readonly<Record<string, unknown>>;
interface Plot {
  readonly nodes?: readonly Written[];
  readonly volumes?: readonly Written[];
  readonly pods?: readonly Written[];
  readonly actions: readonly Written[];
  readonly faults?: readonly Written[];
}

const volume = 'data';
const OLD_POD = { name: 'web-0', node: 'node-a', volumes: [volume] };
const NEW_POD = { at: '10s', do: 'create-pod', pod: 'web-1', node: 'node-b', volumes: [volume] };
const { node: _, ...UNPLACED_POD } = NEW_POD;
const DELETE = { at: '5s', do: 'delete-pod', pod: 'web-0' };
const FORCE_DELETE = { ...DELETE, force: true };
const LOSE_NODE = { at: '2s', do: 'stop-kubelet', node: 'node-a' };
const NODES = [{ name: 'node-a' }, { name: 'node-b' }];
/** A slow step that is still under way is taken to go on for this much longer. */
const REMAINS_S = 600;

const arrival = (...before: Written[]): Plot => ({ actions: [...before, NEW_POD] });
const move = (...before: Written[]): Plot => ({ pods: [OLD_POD], actions: [...before, NEW_POD] });
const struck = (plot: Plot, fault: Written): Plot => ({ ...plot, faults: [fault] });

/** A fault of the cloud, in the step that it blocks. */
function inStep({ step }: Cause, fault: Written): Plot[] {
  if (step === 'provision')
    return [
      struck({ volumes: [], actions: [{ at: '2s', do: 'create-claim', volume }, UNPLACED_POD] }, fault),
    ];
  if (step === 'delete') return [struck({ actions: [{ at: '2s', do: 'delete-claim', volume }] }, fault)];
  const [plot, call] = step === 'detach' ? [move(DELETE), 'DetachVolume'] : [arrival(), 'AttachVolume'];
  return [struck(plot, { ...fault, call }), struck(plot, fault)];
}

function deleteDuringDetach(takes: string): Plot {
  const plot = { pods: [OLD_POD], actions: [DELETE, { at: '6s', do: 'delete-claim', volume }] };
  return struck(plot, { kind: 'slow-cloud', operation: 'detach', takes });
}

function fullNode({ lacks }: CloudTraits): Written {
  return { name: 'node-b', ...(!lacks.includes('hypervisor') && { hypervisor: 'nitro' }), attachLimit: 1 };
}

const WITH_NEIGHBOUR = {
  volumes: [{ name: volume }, { name: 'logs' }],
  pods: [{ name: 'other', node: 'node-b', volumes: ['logs'] }],
};

/** `takes` is how long a slow step is to last. A cause that is not here needs a race, or a reason that the model lacks. */
const PLOTS: Readonly<Partial<Record<CauseId, (cause: Cause, takes: string, cloud: CloudTraits) => Plot[]>>> =
  {
    'old-pod-holds-volume': () => [move()],
    'node-lost': () =>
      ['deployment', 'statefulset'].map((owner) => ({ pods: [{ ...OLD_POD, owner }], actions: [LOSE_NODE] })),
    'unmount-unconfirmed': () => [
      move({ ...LOSE_NODE, do: 'terminate-instance' }, FORCE_DELETE),
      move(LOSE_NODE, FORCE_DELETE),
    ],
    'unmount-failing': ({ error }) => [
      struck(
        move(DELETE),
        error === 'still-referenced'
          ? { kind: 'extra-mount', in: 'host' }
          : { kind: error === 'device-open' ? 'device-held' : 'unmount-fails' },
      ),
    ],
    'detach-failing': (_cause, takes) => [
      struck(move(DELETE), { kind: 'slow-cloud', operation: 'detach', takes }),
    ],
    'attached-elsewhere': (_cause, _takes, cloud) => [
      arrival({ at: '2s', ...byHandOn(cloud).attach(volume, 'node-a') }),
    ],
    'attach-slow': (_cause, takes) => [struck(arrival(), { kind: 'slow-cloud', operation: 'attach', takes })],
    'mount-slow': (_cause, takes) =>
      ['stage', 'ownership'].map((step) => struck(arrival(), { kind: 'slow-mount', step, takes })),
    'attach-limit': ({ step }, _takes, cloud) => [
      {
        nodes: [fullNode(cloud)],
        ...WITH_NEIGHBOUR,
        actions: [step === 'schedule' ? UNPLACED_POD : NEW_POD],
      },
    ],
    'zone-conflict': ({ step }, _takes, cloud) => [
      {
        nodes: [{ name: 'node-b', zone: CLOUD_ADVICE[cloud.id].otherZone }],
        volumes: [{ name: volume, zone: cloud.defaultZone }],
        actions: [step === 'schedule' ? UNPLACED_POD : NEW_POD],
      },
    ],
    'permission-denied': (cause) => inStep(cause, { kind: 'denied' }),
    'cloud-throttled': (cause) => inStep(cause, { kind: 'throttle' }),
    'cloud-unreachable': (cause) => inStep(cause, { kind: 'unreachable' }),
    'disk-missing': (_cause, _takes, cloud) => [arrival({ at: '2s', ...byHandOn(cloud).delete(volume) })],
    'device-missing': (_cause, lag) => [struck(arrival(), { kind: 'udev-lag', lag })],
    'attacher-silent': () => [arrival({ at: '2s', do: 'stop-attacher' })],
    'node-plugin-missing': () => [struck(arrival(), { kind: 'node-plugin-down', node: 'node-b' })],
    'delete-blocked': ({ error }, takes, cloud) => [
      { pods: [OLD_POD], actions: [{ at: '2s', do: 'delete-claim', volume }] },
      ...(error && CLOUD_ADVICE[cloud.id].refusedStaysReleased ? [deleteDuringDetach(takes)] : []),
    ],
    'claim-missing': () => [{ actions: [{ at: '2s', do: 'delete-claim', volume }, UNPLACED_POD] }],
    'provisioning-failed': (cause) =>
      ['denied', 'unreachable', 'throttle', 'create-fails'].flatMap((kind) =>
        inStep({ ...cause, step: 'provision' }, { kind }),
      ),
  };

/** A cause that is over lasts as long as it was seen to. A plot that the versions cannot have is left out. */
export function plotsFor(cause: Cause, choice: VersionChoice): Scenario[] {
  const seconds = Math.ceil(cause.lastedMs / 1000);
  const lasts = cause.isOver ? `${seconds + 1}s` : undefined;
  return (PLOTS[cause.id]?.(cause, lasts ?? `${seconds + REMAINS_S}s`, cloudOf(choice)) ?? []).flatMap(
    ({ faults = [], ...plot }) => {
      const windows = faults.map((fault) => ({ ...fault, from: '0s', ...(lasts && { until: lasts }) }));
      try {
        return readScenario({
          version: 1,
          ...choice,
          nodes: NODES,
          volumes: [{ name: volume }],
          ...plot,
          faults: windows,
        });
      } catch (error) {
        if (error instanceof ScenarioError) return [];
        throw error;
      }
    },
  );
}
