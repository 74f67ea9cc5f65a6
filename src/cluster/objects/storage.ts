import { recursUnseen } from '../../judge/omissions.ts';
import { asOf, nodeIn } from '../../judge/history/history.ts';
import { zoneOf } from '../../judge/history/zone-of.ts';
import { awaitsConsumer, awaitsDiskDeletion, firstStateOf } from '../../model/api-server/claim.ts';
import { cautionOn, CAUTIONS } from '../../model/log/cautions.ts';
import { GAP } from '../../model/log/message.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import type { VolumeSpec } from '../../scenario/types.ts';
import { clusterCloudOf } from '../clouds.ts';
import { idsOf, NAMESPACE } from '../identities.ts';
import { logsOf } from '../logs/run-logs.ts';
import {
  CAUTION,
  soFar,
  timestamp,
  timestampOf,
  timestampSince,
  unlessEmpty,
  ZONE_LABEL,
  type Moment,
} from './object.ts';

const attacherFinalizer = ({ run }: Moment) =>
  `external-attacher/${run.config.cloud.naming.driver.replaceAll('.', '-')}`;
const PROVISIONER_FINALIZER = 'external-provisioner.volume.kubernetes.io/finalizer';

/** A claim and its PV as they are now, and their changes so far. */
function stateOf(spec: VolumeSpec, moment: Moment) {
  const changes = soFar(moment.run.history.claims.get(spec.name), moment);
  const untouched = {
    ...firstStateOf(spec),
    selectedNode: null,
    isRequested: false,
    pvTerminating: false,
    hasAttacherFinalizer: false,
    awaitsDiskDeletion: awaitsDiskDeletion(spec, moment.run.config),
  };
  return { ...untouched, ...changes.at(-1)?.view, changes };
}

/** A claim that an action creates has a StorageClass of its own, under the same name. */
function sharedBy({ name, bindingMode }: VolumeSpec) {
  return {
    accessModes: ['ReadWriteOnce'],
    storageClassName: bindingMode ? name : '',
    volumeMode: 'Filesystem',
  };
}

function provisionerOf({ migrated }: VolumeSpec, { run }: Moment): string {
  const { driver, plugin } = run.config.cloud.naming;
  return run.config.csi && !migrated ? driver : `kubernetes.io/${plugin}`;
}

function zoneKeyOf({ run }: Moment): string {
  return (run.config.csi && clusterCloudOf(run).objects.topologyKey) || ZONE_LABEL;
}

export function claims(moment: Moment) {
  const { run } = moment;
  return allVolumes(run.scenario).flatMap((spec) => {
    const { claim, phase, selectedNode, isRequested, changes } = stateOf(spec, moment);
    if (claim === 'absent' || claim === 'gone') return [];
    const wasBound = !spec.bindingMode || changes.some(({ view }) => view.claim === 'bound');
    const deleted = changes.find(({ view }) => view.claim === 'terminating');
    return {
      metadata: {
        name: spec.name,
        namespace: NAMESPACE,
        creationTimestamp: timestampOf(moment, spec.bindingMode && changes[0]),
        deletionTimestamp: deleted && timestampOf(moment, deleted),
        finalizers: unlessEmpty([run.config.on['pvc-protection'] && 'kubernetes.io/pvc-protection']),
        annotations: {
          'pv.kubernetes.io/bind-completed': wasBound ? 'yes' : undefined,
          'volume.beta.kubernetes.io/storage-provisioner': isRequested
            ? provisionerOf(spec, moment)
            : undefined,
          'volume.kubernetes.io/selected-node': selectedNode ?? undefined,
        },
      },
      spec: { ...sharedBy(spec), volumeName: wasBound ? idsOf(run).pv(spec.name) : undefined },
      status: { phase: !wasBound ? 'Pending' : phase === 'gone' ? 'Lost' : 'Bound' },
    };
  });
}

export function persistentVolumes(moment: Moment) {
  const { run, index } = moment;
  const ids = idsOf(run);
  return allVolumes(run.scenario).flatMap((spec) => {
    const { name } = spec;
    const { phase, changes, ...state } = stateOf(spec, moment);
    if (phase === 'none' || phase === 'gone') return [];
    const deleted = changes.find(({ view }) => view.pvTerminating);
    const failure = logsOf(run).postings.findLast(
      ({ eventIndex, object, reason }) =>
        eventIndex <= index && object.key === name && reason === 'VolumeFailedDelete',
    );
    // Migration translates a PV in memory, and leaves the object as it was.
    const isCsi = provisionerOf(spec, moment) === ids.naming.driver;
    const inZone = { key: zoneKeyOf(moment), operator: 'In', values: [zoneOf(name, run)] };
    return {
      metadata: {
        name: ids.pv(name),
        creationTimestamp: timestampOf(
          moment,
          spec.bindingMode && changes.find(({ view }) => view.phase !== 'none'),
        ),
        deletionTimestamp: deleted && timestampOf(moment, deleted),
        annotations: { 'pv.kubernetes.io/provisioned-by': provisionerOf(spec, moment) },
        finalizers: unlessEmpty([
          state.hasAttacherFinalizer && attacherFinalizer(moment),
          state.awaitsDiskDeletion && PROVISIONER_FINALIZER,
          run.config.on['pvc-protection'] && (phase === 'Bound' || !deleted) && 'kubernetes.io/pv-protection',
        ]),
      },
      spec: {
        ...sharedBy(spec),
        storageClassName: spec.bindingMode && name,
        claimRef: { name, namespace: NAMESPACE },
        persistentVolumeReclaimPolicy: spec.reclaimPolicy,
        csi: isCsi ? { driver: ids.naming.driver, volumeHandle: ids.disk(name) } : undefined,
        ...(!isCsi && { [clusterCloudOf(run).objects.inTreeSource.field]: { volumeID: ids.inTreeId(name) } }),
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [inZone] }] } },
      },
      status: { phase, message: phase === 'Failed' ? failure?.message : undefined },
    };
  });
}

function savedError(volume: string, node: string, rpc: 'publish' | 'unpublish', moment: Moment) {
  const all = logsOf(moment.run).savedErrors.filter(
    (each) => each.volume === volume && each.node === node && each.rpc === rpc,
  );
  const { text = GAP, atMs = moment.atMs } =
    all.findLast(({ eventIndex }) => eventIndex <= moment.index) ?? {};
  const isSavedAgain = recursUnseen(moment.run.trace, atMs, moment.atMs, () => all.map((each) => each.atMs));
  return { message: text, time: isSavedAgain ? GAP : timestamp(moment, atMs) };
}

export function volumeAttachments(moment: Moment) {
  const { config } = moment.run;
  const ids = idsOf(moment.run);
  return [...moment.run.history.frames].flatMap(([volume, all]) => {
    const { nodes = [], cloud } = asOf(all, moment.index) ?? {};
    return nodes.flatMap(({ node, va }) => {
      if (!va) return [];
      const isThere = cloud?.attachment?.node === node;
      const untrue = isThere ? CAUTIONS.notAttachedYet : CAUTIONS.falseAttachment;
      return {
        [CAUTION]:
          va.attached === isThere ? null : cautionOn(untrue, config.cloud, config.csi?.reconcilesAttachments),
        metadata: {
          name: ids.attachment(volume, node),
          creationTimestamp: timestampSince(moment, all, (frame) => nodeIn(frame, node)?.va),
          deletionTimestamp: va.deleting
            ? timestampSince(moment, all, (frame) => nodeIn(frame, node)?.va?.deleting)
            : undefined,
          finalizers: va.finalizer ? [attacherFinalizer(moment)] : undefined,
        },
        spec: {
          attacher: ids.naming.driver,
          nodeName: node,
          source: { persistentVolumeName: ids.pv(volume) },
        },
        status: {
          attached: va.attached,
          attachmentMetadata: va.attached ? { devicePath: va.device } : undefined,
          attachError: va.attachError ? savedError(volume, node, 'publish', moment) : undefined,
          detachError: va.detachError ? savedError(volume, node, 'unpublish', moment) : undefined,
        },
      };
    });
  });
}

export function storageClasses(moment: Moment) {
  return allVolumes(moment.run.scenario)
    .filter(({ bindingMode }) => bindingMode)
    .map((spec) => ({
      metadata: { name: spec.name, creationTimestamp: timestampOf(moment) },
      provisioner: provisionerOf(spec, moment),
      reclaimPolicy: spec.reclaimPolicy,
      volumeBindingMode: awaitsConsumer(spec, moment.run.config) ? 'WaitForFirstConsumer' : 'Immediate',
      allowedTopologies:
        spec.zone === undefined
          ? undefined
          : [{ matchLabelExpressions: [{ key: zoneKeyOf(moment), values: [spec.zone] }] }],
    }));
}

/** The scenario's name for the volume of a PV. */
export function volumeOfPv(pv: string, { run }: Moment): string {
  return allVolumes(run.scenario).find(({ name }) => idsOf(run).pv(name) === pv)?.name ?? pv;
}
