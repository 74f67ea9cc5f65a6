import { minorInOpenShift, minorOf } from '../../../versions/releases.ts';
import type { Platform, Stack, StatedVersion } from '../../observations.ts';

type Version = Pick<StatedVersion, 'product' | 'version' | 'minor'>;

const STATEMENT = new RegExp(
  [
    String.raw`(?:ebs-csi-driver|EBS CSI driver|Driver: ebs\.csi\.aws\.com)(?: version)?[-:/ ]{1,3}v?(?<driver>\d\.\d{1,2}\.\d{1,3})`,
    String.raw`(?:openshift(?:\.x86_64)?|\bOCP|\bOSE)(?: version:?)?[-\s]{1,12}v?(?<openshift>[34]\.\d{1,2}(?:\.\d{1,3}){0,2})`,
    String.raw`(?:\b(?:kubernetes|k8s|EKS|kubelet)(?: ?version)?"?[:/= ]{1,3}\s{0,30}"?|Server Version: (?:version\.Info\{[^}]{0,60}GitVersion:")?)v?(?<kubernetes>1\.\d{1,2}(?:\.\d{1,3})?)`,
  ].join('|'),
  'gi',
);

export function versionsIn(text: string): Version[] {
  if (!/\d\.\d/.test(text) || text.search(STATEMENT) < 0) return [];
  return [...text.matchAll(STATEMENT)].map(
    ({ groups: { driver, openshift, kubernetes = '' } = {} }): Version => {
      if (driver) return { product: 'ebs-csi-driver', version: driver, minor: null };
      return openshift
        ? { product: 'openshift', version: openshift, minor: minorInOpenShift(openshift) }
        : { product: 'kubernetes', version: kubernetes, minor: minorOf(kubernetes) };
    },
  );
}

const CSI_WORDS =
  /ebs\.csi\.aws\.com|ebs-csi-driver|cinder\.csi\.openstack\.org|Failed to (?:(?:At|De)tachVolume|WaitDisk)|csi-[0-9a-f]{64}|Controller(?:Unp|P)ublishVolume|rpc error: code/;
const IN_TREE_WORDS =
  /kubernetes\.io[/~](?:aws-ebs|cinder)|Cinder disk \\*"|(?:ing|ed) cinder volume|Attach volume "|detatached|aws:\/\/[\w-]*\/vol-|ing EBS (?:Disk )?volume|\(ec2::|mount device|^kubernetes\/v/;

export function platformOf(text: string): Platform | null {
  if (/-eks-[0-9a-f]{6}|eks\.amazonaws\.com|\bEKS\b|^eksctl /.test(text)) return 'eks';
  return /^(?:sudo )?oc |[oO]pen[sS]hift|\bOCP\b/.test(text) ? 'openshift' : null;
}

export function stackOf(text: string): Stack | null {
  return CSI_WORDS.test(text) ? 'csi' : IN_TREE_WORDS.test(text) ? 'in-tree' : null;
}
