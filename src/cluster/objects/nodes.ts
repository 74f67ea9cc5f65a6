import { viewAt } from '../../explain/charts/actor-history.ts';
import { nodeZoneOf } from '../../judge/history/zone-of.ts';
import type { NodeObject } from '../../model/api-server/node-object.ts';
import { toManager } from '../../model/controller-manager/addresses.ts';
import { GAP } from '../../model/log/message.ts';
import { profileOf } from '../../versions/profiles.ts';
import { clusterCloudOf } from '../clouds.ts';
import { idsOf } from '../identities.ts';
import { taintsOf, type Taint } from '../taints.ts';
import { heldSince, soFar, timestampOf, unlessEmpty, ZONE_LABEL, type Moment } from './object.ts';

const KARPENTER_FINALIZER = 'karpenter.sh/termination';

/** The nodes that have a Node object, with its changes so far. */
export function nodeViews(moment: Moment) {
  return [...moment.run.history.nodes].flatMap(([node, all]) => {
    const changes = soFar(all, moment);
    const { object, advertisedLimit = null } = changes.at(-1)?.view ?? {};
    const creationTimestamp = timestampOf(
      moment,
      heldSince(changes, ({ view }) => view.object),
    );
    return object ? { node, object, advertisedLimit, changes, creationTimestamp } : [];
  });
}

function readiness({ ready, shuttingDown }: NodeObject) {
  if (ready) return { status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' };
  return shuttingDown
    ? { status: 'False', reason: 'KubeletNotReady', message: 'node is shutting down' }
    : { status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' };
}

/** The node controller repeats the taint of a NotReady node as NoExecute, once it lets that node's pods be evicted. */
function allTaintsOf(node: string, { run, index }: Moment): Taint[] {
  const view = viewAt(run.trace, toManager.nodeLifecycle(node), index);
  const isEvicting = view?.of === 'node-standing' && view.standing === 'unreachable';
  return taintsOf(run, node, index).flatMap((taint) =>
    isEvicting && /\/(unreachable|not-ready)$/.test(taint.key)
      ? [taint, { ...taint, effect: 'NoExecute' }]
      : taint,
  );
}

export function nodes(moment: Moment) {
  const { run } = moment;
  const ids = idsOf(run);
  const { providerId, topologyKey } = clusterCloudOf(run).objects;
  return nodeViews(moment).map(({ node, object, changes, creationTimestamp }) => {
    const zone = nodeZoneOf(node, run);
    // The kubelet adds the driver's label when the node plugin registers, and never takes it off.
    const hasRegistered = run.config.csi && changes.some(({ view }) => view.advertisedLimit !== null);
    const disrupted = heldSince(changes, ({ view }) => view.object?.disrupted);
    const transition = heldSince(changes, ({ view }) => view.object?.ready === object.ready);
    return {
      metadata: {
        name: node,
        creationTimestamp,
        deletionTimestamp: disrupted && timestampOf(moment, disrupted),
        finalizers: disrupted && [KARPENTER_FINALIZER],
        labels: {
          'kubernetes.io/hostname': node,
          ...(topologyKey && hasRegistered && { [topologyKey]: zone }),
          [ZONE_LABEL]: zone,
        },
      },
      spec: {
        providerID: providerId(ids.instance(node), zone),
        taints: unlessEmpty(
          allTaintsOf(node, moment).map((taint) => ({ ...taint, value: taint.value || undefined })),
        ),
        unschedulable: object.cordoned || undefined,
      },
      status: {
        conditions: [
          { type: 'Ready', ...readiness(object), lastTransitionTime: timestampOf(moment, transition) },
        ] as const,
        nodeInfo: { kubeletVersion: `v${profileOf(run.scenario).versions.kubernetes}.${GAP}` },
        volumesAttached: unlessEmpty(
          object.volumesAttached.map(({ volume, device }) => ({
            devicePath: device,
            name: ids.uniqueName(volume),
          })),
        ),
        volumesInUse: unlessEmpty(object.volumesInUse.map((volume) => ids.uniqueName(volume))),
      },
    };
  });
}

export function csiNodes(moment: Moment) {
  const ids = idsOf(moment.run);
  const { topologyKey } = clusterCloudOf(moment.run).objects;
  const topologyKeys = unlessEmpty([topologyKey]);
  return (moment.run.config.csi ? nodeViews(moment) : []).map(
    ({ node, advertisedLimit: count, creationTimestamp }) => ({
      metadata: { name: node, creationTimestamp },
      spec: {
        drivers:
          count === null
            ? null
            : [{ name: ids.naming.driver, nodeID: ids.instance(node), allocatable: { count }, topologyKeys }],
      },
    }),
  );
}
