import fc from 'fast-check';
import { CLOUDS } from '../versions/clouds.ts';
import { CINDER_PROFILES, LIBRARY_PROFILES } from '../versions/presets.ts';
import { cloudOf } from '../versions/profiles.ts';
import { switchesOn } from '../versions/switches.ts';
import type { Command } from './actions.ts';
import { byHandOn } from './by-hand.ts';
import type { FaultEffect } from './faults.ts';
import { EC2_CALLS } from './names.ts';
import { defaultTimings, TIMING_NAMES, TIMINGS } from './timings.ts';
import type { Action, Edit, EventFault, FaultWindow, PodSpec, Scenario } from './types.ts';

const NODE_VERBS = [
  'stop-kubelet',
  'start-kubelet',
  'stop-instance',
  'start-instance',
  'reboot-instance',
  'terminate-instance',
  'delete-node',
  'taint-out-of-service',
  'remove-taint',
] as const;
const DISRUPTIONS = [
  'cordon',
  'uncordon',
  'drain',
  'drain',
  'consolidate-node',
  'spot-interruption',
  'shutdown-node',
  'partition-node',
  'heal-partition',
  'add-interface',
  'remove-interface',
] as const;

const NODE_NAMES = ['node-a', 'node-b', '__proto__', 'ip-10-0-0-1.ec2.internal'];
const VOLUME_NAMES = ['data', 'logs', '<script>', 'a/b #1 "é"'];
const POD_NAMES = ['web-0', 'web-1', 'constructor', 'db|0'];
const ADDED_NODE = 'node-added';
const CLAIMED_VOLUME = 'claimed';
const WORKLOADS = { deployment: 'shop', statefulset: 'queue' };

/** Mostly within the first half minute, where steps overlap and race. */
const timeMs = fc.oneof({ weight: 3, arbitrary: fc.nat(30_000) }, { weight: 1, arbitrary: fc.nat(900_000) });
const lagMs = fc.nat(20_000);
const owner = fc.constantFrom('deployment', 'statefulset');
const call = fc.constantFrom(...EC2_CALLS);

/** Like `fc.record`, but plain objects in which the fields of `optional` are sometimes left out. */
function record<Required extends object, Optional extends object>(
  required: { [Field in keyof Required]: fc.Arbitrary<Required[Field]> },
  optional: { [Field in keyof Optional]: fc.Arbitrary<Optional[Field]> },
) {
  return fc
    .tuple(fc.record<Required>(required), fc.record<Optional, never>(optional, { requiredKeys: [] }))
    .map(([always, sometimes]) => ({ ...always, ...sometimes }));
}

function rarely<Fields extends object>(fields: fc.Arbitrary<Fields>): fc.Arbitrary<Partial<Fields>> {
  return fc.oneof({ weight: 3, arbitrary: fc.constant({}) }, { weight: 1, arbitrary: fields });
}

function merged<A extends object, B extends object>(
  a: fc.Arbitrary<A>,
  b: fc.Arbitrary<B>,
): fc.Arbitrary<A & B> {
  return fc.tuple(a, b).map(([first, second]) => ({ ...first, ...second }));
}

const rareNodeFields = record(
  {},
  {
    advertisedLimit: fc.integer({ min: 1, max: 5 }),
    overLimit: fc.constantFrom('refused', 'hangs'),
    startupTaint: fc.boolean(),
    gracefulShutdown: fc.boolean(),
  },
);

const nodeFields = record(
  {
    hypervisor: fc.constantFrom('xen', 'xen', 'nitro'),
    mountedDetach: fc.constantFrom('stays-busy', 'stays-busy', 'pulled-from-guest', 'leaves-stale-line'),
  },
  { attachLimit: fc.integer({ min: 1, max: 4 }) },
).chain((fields) => rarely(rareNodeFields).map((more) => ({ ...fields, ...more })));

/** An owned pod is often one of a workload with others. */
const ownership = record({}, { owner, gracePeriodMs: fc.nat(90_000), stopTakesMs: fc.nat(60_000) }).chain(
  (fields) =>
    fc.constantFrom(fields, fields.owner ? { ...fields, workload: WORKLOADS[fields.owner] } : fields),
);

const workloads = fc.tuple(
  ...Object.values(WORKLOADS).map((name) =>
    record(
      { name: fc.constant(name), strategy: fc.constantFrom('RollingUpdate', 'Recreate') },
      { disruptionBudget: fc.nat(2) },
    ),
  ),
);

const someOf = (names: readonly string[]) =>
  fc.shuffledSubarray([...names], { minLength: 1, maxLength: Math.min(3, names.length) });

const rarelyZoned = fc.constantFrom<{ zone?: string }>({}, {}, {}, {}, {}, {}, {}, { zone: 'us-east-1b' });

const cluster = fc.tuple(someOf(NODE_NAMES), someOf(VOLUME_NAMES)).chain(([nodeNames, volumeNames]) => {
  const node = (name: string) => fc.tuple(nodeFields, rarelyZoned).map(([a, b]) => ({ name, ...a, ...b }));
  const volume = (name: string) =>
    fc
      .tuple(
        fc.constantFrom('Delete', 'Delete', 'Retain'),
        rarelyZoned,
        rarely(fc.constant({ migrated: true })),
      )
      .map(([reclaimPolicy, zone, origin]) => ({ name, reclaimPolicy, ...zone, ...origin }));
  const pod = record(
    {
      name: fc.constantFrom(...POD_NAMES),
      node: fc.constantFrom(...nodeNames),
      volumes: someOf(volumeNames),
    },
    {},
  );
  return fc
    .tuple(
      fc.tuple(...nodeNames.map(node)),
      fc.tuple(...volumeNames.map(volume)),
      fc.uniqueArray(merged(pod, ownership), { selector: ({ name }) => name, maxLength: 3 }),
    )
    .map(([nodes, volumes, pods]) => ({ nodes, volumes, pods: thoseThatCanStart(pods, { nodes, volumes }) }));
});

function thoseThatCanStart(
  pods: readonly PodSpec[],
  { nodes, volumes }: Pick<Scenario, 'nodes' | 'volumes'>,
) {
  const started: PodSpec[] = [];
  for (const pod of pods) {
    const { zone, attachLimit = Infinity } = nodes.find(({ name }) => name === pod.node) ?? {};
    const here = started.filter(({ node }) => node === pod.node).flatMap((other) => other.volumes);
    const elsewhere = started.filter(({ node }) => node !== pod.node).flatMap((other) => other.volumes);
    const areFree = volumes
      .filter(({ name }) => pod.volumes.includes(name))
      .every((volume) => !elsewhere.includes(volume.name) && (volume.zone ?? zone) === zone);
    if (areFree && new Set([...here, ...pod.volumes]).size <= attachLimit) started.push(pod);
  }
  return started;
}

function timed(command: fc.Arbitrary<Command>): fc.Arbitrary<Action> {
  return fc.tuple(timeMs, command).map(([atMs, fields]) => ({ atMs, ...fields }));
}

function actionsAmong(nodes: readonly string[], volumes: readonly string[], pods: readonly PodSpec[]) {
  const node = fc.constantFrom(...nodes);
  const volume = fc.constantFrom(...volumes);
  const force = fc.constantFrom(false, false, true);
  const strip = fc.constant('remove-finalizer');
  const creation = record(
    {
      do: fc.constant('create-pod'),
      pod: fc.constantFrom('new-0', 'new-1', 'new-2'),
      volumes: someOf(volumes),
    },
    { node },
  );
  return fc
    .uniqueArray(merged(creation, ownership), { selector: ({ pod }) => pod, maxLength: 3 })
    .chain((creations) => {
      const podNames = [...pods, ...creations.map((each) => ({ ...each, name: each.pod }))].flatMap((pod) =>
        pod.owner === 'deployment' ? [pod.name, pod.name, `${pod.name}-r1`] : [pod.name],
      );
      const commands: fc.Arbitrary<Command>[] = [
        fc.record({ do: fc.constantFrom('delete-claim', 'delete-claim', 'delete-pv', 'aws-delete'), volume }),
        fc.record({ do: fc.constantFrom('aws-attach', 'delete-volume-attachment'), volume, node }),
        fc.record({ do: fc.constant('aws-detach'), volume, force }),
        fc.record({ do: fc.constantFrom(...NODE_VERBS), node }),
        fc.record({ do: fc.constantFrom(...NODE_VERBS), node }),
        fc.record({
          do: fc.constantFrom(
            'stop-controller',
            'start-controller',
            'restart-attacher',
            'restart-driver',
            'stop-attacher',
            'start-attacher',
          ),
        }),
        fc.record({ do: fc.constantFrom(...DISRUPTIONS), node }),
        fc.record({ do: fc.constantFrom(...DISRUPTIONS), node }),
        fc.record({ do: fc.constantFrom(...DISRUPTIONS), node }),
        fc.record({ do: fc.constant('rollout'), workload: fc.constantFrom(...Object.values(WORKLOADS)) }),
        fc.oneof(
          fc.record({ do: strip, object: fc.constant('volume-attachment'), volume, node }),
          fc.record({ do: strip, object: fc.constantFrom('pv', 'claim'), volume }),
          fc.record({ do: strip, object: fc.constant('node'), node }),
        ),
      ];
      if (podNames.length > 0) {
        const deletion = fc.record({
          do: fc.constant('delete-pod'),
          pod: fc.constantFrom(...podNames),
          force,
        });
        commands.push(deletion, deletion, deletion);
      }
      return fc
        .tuple(
          fc.tuple(...creations.map((each) => timed(fc.constant(each)))),
          fc.array(timed(fc.oneof(...commands)), { maxLength: 6 }),
        )
        .map((lists) => lists.flat());
    });
}

const faultEffect: fc.Arbitrary<FaultEffect> = fc.oneof(
  record({ kind: fc.constantFrom('throttle', 'throttle', 'denied', 'unreachable') }, { call }),
  record(
    { kind: fc.constant('slow-mount'), takesMs: timeMs },
    { step: fc.constantFrom('ownership', 'stage') },
  ),
  fc.record({ kind: fc.constant('extra-mount'), in: fc.constantFrom('host', 'container') }),
  fc.record({
    kind: fc.constant('stale-read'),
    call: fc.constantFrom('DescribeVolumes', 'DescribeInstances'),
    lagMs,
  }),
  fc.record({ kind: fc.constant('lost-reply'), call }),
  fc.record({
    kind: fc.constant('slow-cloud'),
    operation: fc.constantFrom('attach', 'detach'),
    takesMs: timeMs,
  }),
  fc.record({ kind: fc.constantFrom('unmount-fails', 'device-held', 'node-plugin-down', 'create-fails') }),
  fc.record({ kind: fc.constant('udev-lag'), lagMs }),
  fc.record({ kind: fc.constant('account-load'), perSecond: fc.nat(200) }),
);

function faultAmong(nodes: readonly string[], volumes: readonly string[]): fc.Arbitrary<FaultWindow> {
  const scope = record(
    { fromMs: timeMs },
    { node: fc.constantFrom(...nodes), volume: fc.constantFrom(...volumes) },
  );
  return fc.tuple(faultEffect, scope, fc.option(timeMs)).map(([effect, where, lastsMs]) => ({
    ...effect,
    ...where,
    ...(lastsMs === null ? {} : { untilMs: where.fromMs + lastsMs + 1 }),
  }));
}

const eventFault: fc.Arbitrary<EventFault> = fc.oneof(
  record({ kind: fc.constantFrom('throttle', 'lost-reply', 'unmount-fails') }, {}),
  record({ kind: fc.constant('stale-read'), lagMs }, {}),
);

/** A scenario with valid edits of the given events. */
export function editedArbitrary(scenario: Scenario, eventIds: readonly string[]): fc.Arbitrary<Scenario> {
  if (eventIds.length === 0) return fc.constant(scenario);
  const fault = eventFault.filter(({ kind }) => !cloudOf(scenario).lacks.includes(kind));
  const event = fc.constantFrom(...eventIds);
  const enabled = fc.constantFrom(true, true, true, false);
  const edit: fc.Arbitrary<Edit> = fc.oneof(
    record({ event, enabled, shiftMs: fc.integer({ min: -30_000, max: 120_000 }) }, {}),
    record({ event, enabled, after: event }, {}),
    record({ event, enabled, fault }, {}),
  );
  return fc
    .uniqueArray(edit, { selector: (each) => `${'fault' in each}:${each.event}`, maxLength: 5 })
    .map((edits) => ({ ...scenario, edits }));
}

const timing = fc.constantFrom(...TIMING_NAMES).chain((name) => {
  const { minMs } = TIMINGS[name];
  const defaultMs = defaultTimings({ profile: 'csi-2026' })[name];
  // A period far below its default makes a run long without making it any different.
  const min = Math.max(minMs, Math.floor(defaultMs / 10));
  return fc.tuple(fc.constant(name), fc.integer({ min, max: 2 * defaultMs + 1000 }));
});

const settings = record(
  {
    profile: fc.constantFrom(...LIBRARY_PROFILES),
    switches: fc
      .array(fc.tuple(fc.constantFrom(...switchesOn('aws')), fc.boolean()), { maxLength: 4 })
      .map((entries) => Object.fromEntries(entries)),
    seed: fc.nat(1000),
    workloads,
    timings: fc.array(timing, { maxLength: 3 }).map((entries) => Object.fromEntries(entries)),
  },
  {
    title: fc.constantFrom('A race', '<b>"Quoted" | piped</b>', '卷 🙂'),
    otherNodes: fc.nat(2),
    phases: fc.constant('random'),
  },
);

const claimCreation = merged(
  fc.record({
    do: fc.constant('create-claim'),
    volume: fc.constant(CLAIMED_VOLUME),
    bindingMode: fc.constantFrom('WaitForFirstConsumer', 'Immediate'),
    reclaimPolicy: fc.constantFrom('Delete', 'Retain'),
  }),
  rarelyZoned,
);

const onAws: fc.Arbitrary<Scenario> = fc
  .tuple(
    cluster,
    fc.array(timed(nodeFields.map((fields) => ({ do: 'add-node', node: ADDED_NODE, ...fields }))), {
      maxLength: 1,
    }),
    fc.array(timed(claimCreation), { maxLength: 1 }),
  )
  .chain(([start, additions, claims]) => {
    const nodes = [...start.nodes.map(({ name }) => name), ...additions.map(() => ADDED_NODE)];
    const volumes = [...start.volumes.map(({ name }) => name), ...claims.map(() => CLAIMED_VOLUME)];
    return fc
      .tuple(
        settings,
        actionsAmong(nodes, volumes, start.pods),
        fc.array(faultAmong(nodes, volumes), { maxLength: 2 }),
      )
      .map(([chosen, actions, faults]) => ({
        version: 1,
        ...chosen,
        ...start,
        actions: [...additions, ...claims, ...actions],
        faults,
        edits: [],
      }));
  });

/** A workload of up to four pods on a few like nodes, to which several things are done at once. */
const disruptedOnAws: fc.Arbitrary<Scenario> = fc
  .tuple(owner, fc.array(fc.constantFrom('node-a', 'node-a', 'node-b'), { minLength: 1, maxLength: 4 }))
  .chain(([kind, homes]) => {
    const [workload, nodes] = [WORKLOADS[kind], ['node-a', 'node-b', 'node-c']];
    const pods = homes.map((node, index) => ({
      name: `${workload}-${index}`,
      node,
      volumes: [`data-${index}`],
      owner: kind,
      workload,
    }));
    const volumes = pods.flatMap((pod) => pod.volumes);
    const disruption = fc.oneof(
      fc.record({ do: fc.constantFrom(...DISRUPTIONS), node: fc.constantFrom('node-a', 'node-a', 'node-b') }),
      fc.constant({ do: 'rollout', workload } as const),
    );
    return fc
      .tuple(
        settings,
        fc.array(timed(disruption), { minLength: 1, maxLength: 3 }),
        actionsAmong(nodes, volumes, pods),
        fc.array(faultAmong(nodes, volumes), { maxLength: 1 }),
      )
      .map(([chosen, disruptions, others, faults]) => ({
        version: 1,
        ...chosen,
        nodes: nodes.map((name) => ({ name, hypervisor: 'nitro', mountedDetach: 'stays-busy' }) as const),
        volumes: volumes.map((name) => ({ name, reclaimPolicy: 'Delete' }) as const),
        pods,
        actions: [...disruptions, ...others.slice(0, 2)],
        faults,
        edits: [],
      }));
  });

/** The same story on a Cinder profile, less what has no meaning there. Its seed picks the profile and a switch. */
function onCinder(scenario: Scenario): Scenario {
  const { lacks } = CLOUDS.openstack;
  const byHand = byHandOn(CLOUDS.openstack);
  const kept = <Fields extends object>(fields: Fields) =>
    ({
      ...Object.fromEntries(Object.entries(fields).filter(([name]) => !lacks.includes(name))),
      ...('hypervisor' in fields && { hypervisor: 'xen' }),
    }) as Fields;
  const own = (action: Action): Action => {
    const { atMs } = action;
    if (action.do === 'aws-attach') return { atMs, ...byHand.attach(action.volume, action.node) };
    if (action.do === 'aws-detach') return { atMs, ...byHand.detach(action.volume) };
    return action.do === 'aws-delete' ? { atMs, ...byHand.delete(action.volume) } : kept(action);
  };
  const turn = Math.floor(scenario.seed / CINDER_EVERY) + scenario.actions.length;
  const ofCinder = switchesOn('openstack').filter((name) => name.startsWith('cinder-'));
  const switches = Object.entries(scenario.switches).map(([name, isOn], place) => [
    switchesOn('openstack').find((each) => each === name) ?? ofCinder[(turn + place) % ofCinder.length],
    isOn,
  ]);
  return {
    ...scenario,
    profile: CINDER_PROFILES[turn % CINDER_PROFILES.length] ?? 'cinder-csi-2026',
    switches: Object.fromEntries(switches) as Scenario['switches'],
    nodes: scenario.nodes.map(kept),
    volumes: scenario.volumes.map(kept),
    actions: scenario.actions.map(own).filter((action) => !lacks.includes(action.do)),
    faults: scenario.faults.filter(({ kind }) => !lacks.includes(kind)),
  };
}

const CINDER_EVERY = 5;

function onAnyCloud(scenario: Scenario): Scenario {
  return scenario.seed % CINDER_EVERY === CINDER_EVERY - 1 ? onCinder(scenario) : scenario;
}

/** Valid scenarios on small clusters. They have no edits: those need the ids of a run, and `editedArbitrary`. */
export const scenarioArbitrary = onAws.map(onAnyCloud);
export const disruptedArbitrary = disruptedOnAws.map(onAnyCloud);
export const cinderArbitrary = fc.oneof(onAws, disruptedOnAws).map(onCinder);
