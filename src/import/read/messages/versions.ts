import type { StatedVersion, VersionHints } from '../../observations.ts';

type Version = Pick<StatedVersion, 'product' | 'version' | 'minor'>;

const STATEMENT = new RegExp(
  [
    String.raw`(?:ebs-csi-driver|EBS CSI driver|Driver: ebs\.csi\.aws\.com)(?: version)?[-:/ ]{1,3}v?(?<driver>\d\.\d{1,2}\.\d{1,3})`,
    String.raw`(?:openshift(?:\.x86_64)?|\bOCP|\bOSE)(?: version:?)?[-\s]{1,12}v?(?<openshift>[34]\.\d{1,2}(?:\.\d{1,3}){0,2})`,
    String.raw`(?:\b(?:kubernetes|k8s|EKS|kubelet)(?: ?version)?"?[:/= ]{1,3}\s{0,30}"?|Server Version: (?:version\.Info\{[^}]{0,60}GitVersion:")?)v?(?<kubernetes>1\.\d{1,2}(?:\.\d{1,3})?)`,
  ].join('|'),
  'gi',
);

/** OpenShift 3.x ships Kubernetes 1.x. 4.1 ships 1.13, and 4.3 skipped 1.15. */
function shippedMinor(major: number, minor: number): number {
  if (major === 3) return minor;
  return minor + (minor <= 2 ? 12 : 13);
}

export function versionsIn(text: string): Version[] {
  if (!/\d\.\d/.test(text) || text.search(STATEMENT) < 0) return [];
  return [...text.matchAll(STATEMENT)].map(
    ({ groups: { driver, openshift, kubernetes = '' } = {} }): Version => {
      if (driver) return { product: 'ebs-csi-driver', version: driver, minor: null };
      const version = openshift ?? kubernetes;
      const [major = 0, minor = 0] = version.split('.').map(Number);
      return openshift
        ? { product: 'openshift', version, minor: shippedMinor(major, minor) }
        : { product: 'kubernetes', version, minor };
    },
  );
}

export function stackOf(text: string): VersionHints['stack'] {
  if (
    /ebs\.csi\.aws\.com|ebs-csi-driver|csi-[0-9a-f]{64}|Controller(?:Unp|P)ublishVolume|rpc error: code/.test(
      text,
    )
  )
    return 'csi';
  return /kubernetes\.io[/~]aws-ebs|aws:\/\/[\w-]*\/vol-|ing EBS (?:Disk )?volume|\(ec2::|mount device|^kubernetes\/v/.test(
    text,
  )
    ? 'in-tree'
    : null;
}
