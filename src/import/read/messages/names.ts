import type { CloudId } from '../../../versions/clouds.ts';
import { withNames, type Names } from '../mention.ts';
import { CINDER_DRIVER, isUuid, openStackNames } from './openstack.ts';
import { firstCapture, spaced } from './spaced.ts';

/** The last form is an id that its owner has partly blanked out. */
const DISK = /vol-(?:[0-9a-f]{17}|[0-9a-f]{8}(?![0-9a-f]{3}))|(?<![\w-])vol-[0-9a-fxX*]{3,20}(?![\w-])/;
const INSTANCE = /^i-(?:[0-9a-f]{17}|[0-9a-f]{8}|[0-9a-f]*[xX*]{3}[0-9a-fxX*]*)$/;
const UNIQUE_NAME = new RegExp(
  String.raw`kubernetes\.io/(?:aws-ebs/(?:aws://[\w-]*/)?|csi/ebs\.csi\.aws\.com\^)(?:${DISK.source})`,
);

const PATTERNS = {
  pv: [
    /spec\.Name: "([^"]+)"/,
    /InnerVolumeSpecName:? "([^"]+)"/,
    // The lines of an unmount give the pod's own name for the volume.
    /(?<!(?:TearDown failed|UnmountVolume started) )(?:for|and|attach|of|leaving) volume "(?!vol-|nil")([\w.-]+)"/,
    /(?:PV|pv|volumeName|persistentVolume)="(?!vol-)([\w.-]+)"/,
    /(pvc-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/,
  ],
  node: [
    /(?:from|on|to|for) node "(?!i-[0-9a-f]+")([\w.-]+)"/,
    /(?:node|[nN]odeName|Node)"?[=:]"?([a-z0-9][\w.-]*)(?=["\s}]|$)/,
    /Kind:"Node", Namespace:"[^"]*", Name:"([^"]+)"/,
    /object="([^"]+)"(?: fieldPath="")? kind="Node"/,
  ],
  instance: [
    /(?:from|on|to) node "?(i-[0-9a-fx*]+)/,
    /(?<!attached\s?)(?:to|from) instance "(i-[0-9a-fx*]+)/,
    /(?:nodeID|NodeId|node_id|instanceID|InstanceId)"?[=:] "?(i-[0-9a-fx*]+)/,
  ],
  pod: [
    /pod "([a-z0-9.-]+)_[a-z0-9-]+ ?\(/,
    /pod "([a-z0-9.-]+)" \(UID/,
    /(?:pod=|Pod=|scheduledPods=\[)"(?:[a-z0-9-]+\/)?([a-z0-9.-]+)"/,
    /Kind:"Pod", Namespace:"[^"]*", Name:"([^"]+)"/,
    /object="(?:[a-z0-9-]+\/)?([^"]+)"(?: fieldPath="[^"]*")? kind="Pod"/,
  ],
  namespace: [
    /(?:pod=|Pod=|PVC=|object=|scheduledPods=\[)"([a-z0-9-]+)\//,
    /pod "[a-z0-9.-]+_([a-z0-9-]+) ?\(/,
    /Kind:"(?:Pod|PersistentVolumeClaim)", Namespace:"([^"]+)"/,
  ],
  claim: [
    /PVC="([^"]+)"/,
    /Kind:"PersistentVolumeClaim", Namespace:"[^"]*", Name:"([^"]+)"/,
    /object="([^"]+)"(?: fieldPath="")? kind="PersistentVolumeClaim"/,
    /persistentvolumeclaims? "([^"]+)"/,
  ],
  podUid: [/(?:\(UID: "|podUID="?|[a-z0-9]\()([0-9a-f]{8}-[0-9a-f-]{27})/],
};
const FIELDS = new Map(
  Object.entries(PATTERNS).map(
    // An optional space is already optional.
    ([field, patterns]) =>
      [field, patterns.map((pattern) => spaced(new RegExp(pattern.source.replaceAll(' ?', ' '))))] as const,
  ),
);

/** The names in a unique name, an `aws://` id, a path or any other text that is about one volume. */
export function diskNames(text = ''): Names {
  const disk = DISK.exec(text)?.[0];
  if (disk) return withNames({ disk, uniqueName: UNIQUE_NAME.exec(text)?.[0] });
  return withNames({ ...openStackNames(text), instance: undefined });
}

/** A field that is known to hold the id of a Cinder volume. */
export function cinderNames(id = ''): Names {
  return isUuid(id) ? { disk: id } : {};
}

/** The `volumeHandle` of a CSI volume. */
export function handleNames(driver: string | undefined, handle: string | undefined): Names {
  return driver === CINDER_DRIVER ? cinderNames(handle) : diskNames(handle);
}

/** The CSI drivers whose volumes are read. The second is that of EKS Auto Mode. */
export function isKnownDriver(driver: string | undefined): boolean {
  return driver === 'ebs.csi.aws.com' || driver === 'ebs.csi.eks.amazonaws.com' || driver === CINDER_DRIVER;
}

/** The cloud whose disks have ids of this shape. */
export function cloudOfDisk(id: string): CloudId | undefined {
  return id.startsWith('vol-') ? 'aws' : isUuid(id) ? 'openstack' : undefined;
}

/** The instance in a Node's `providerID`. */
export function instanceIn(providerId = ''): string | undefined {
  return /i-[0-9a-f]+$|(?<=^openstack:\/\/[\w-]*\/)[0-9a-f-]{36}$/.exec(providerId)?.[0];
}

/** A node goes by a name or by an instance id. */
export function nodeNames(name: string | undefined): Names {
  if (!name || name.startsWith('<')) return {};
  return INSTANCE.test(name) || isUuid(name) ? { instance: name } : { node: name };
}

/** The kubelet gives a pod's UID for its name once it has forgotten the pod. */
function podNames(name: string | undefined): Names {
  if (!name) return {};
  return isUuid(name)
    ? { podUid: name }
    : { pod: name.replace(/^.*\//, ''), namespace: /^(.+)\//.exec(name)?.[1] };
}

/** The names in a message. Those that its own pattern captured come first. */
export function namesIn(message: string, captured: Readonly<Record<string, string | undefined>>): Names {
  const named = (field: keyof typeof PATTERNS) =>
    captured[field] ?? firstCapture(FIELDS.get(field) ?? [], message);
  const plain = {
    attachment: /csi-[0-9a-f]{64}/.exec(message)?.[0],
    pv: named('pv'),
    instance: named('instance') ?? (DISK.test(message) ? undefined : openStackNames(message).instance),
    podUid: named('podUid'),
    claim: named('claim'),
    namespace: named('namespace'),
  };
  return withNames(
    podNames(named('pod')),
    Object.assign(diskNames(message), plain, nodeNames(named('node'))),
  );
}
