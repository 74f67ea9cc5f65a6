import type { CauseId } from '../../scenario/names.ts';
import type { CloudTraits } from '../../versions/clouds.ts';
import { capitalised, onNode, shortNode } from '../words.ts';
import type { Blockage } from './evidence.ts';

/** The parts from which a sentence is made, each with a stand-in where the lines give no name. */
interface Parts extends Blockage {
  readonly cloud: CloudTraits;
  readonly volume: string;
  readonly waiter: string;
  readonly holder: string;
  readonly there: string;
  /** The reason that the error states, after a colon, or nothing. */
  readonly why: string;
  readonly tense: (present: string, past: string) => string;
}

function callFor({ step, volume }: Parts): string {
  const verb = step === 'provision' ? 'create' : step;
  return verb && verb !== 'mount' && verb !== 'unmount'
    ? `the call to ${verb} ${volume}`
    : 'calls from the cluster';
}

function notDone(parts: Parts, name: string, preposition: string): string {
  const { volume, node, error, why, tense } = parts;
  const what = `the ${name} of ${volume}${onNode(node, preposition)}`;
  return error
    ? `${what} ${tense('fails', 'failed')}${why}`
    : `${what} ${tense('has begun and not finished', 'took minutes')}`;
}

function leftInError({ volume, step }: Parts): string {
  return `the ${step} of ${volume} has failed in Cinder`;
}

const SENTENCES: Readonly<Record<CauseId, (parts: Parts) => string>> = {
  'old-pod-holds-volume': ({ holder, oldNode, volume, waiter, tense }) =>
    `${holder}${onNode(oldNode) || ' on another node'} still ${tense('has', 'had')} ${volume}, so ${waiter} ${tense('waits', 'waited')}`,
  'node-lost': ({ there, holder, volume, tense }) =>
    `${there} ${tense('has gone', 'went')} silent while ${holder} there still ${tense('holds', 'held')} ${volume}`,
  'unmount-unconfirmed': ({ there, volume, circumstance, tense }) =>
    `no pod ${circumstance === 'forced' ? 'that the controller knew of ' : ''}${tense('holds', 'held')} ${volume} any more, but ${there} ${tense('has not reported', 'did not report')} it unmounted`,
  'unmount-failing': ({ volume, node, why, tense }) =>
    `the kubelet${onNode(node)} ${tense('cannot', 'could not')} unmount ${volume}${why}`,
  'detach-failing': (parts) => notDone(parts, 'detach', 'from'),
  'attached-elsewhere': ({ volume, oldNode, node, circumstance, tense, cloud }) => {
    if (oldNode && oldNode === node)
      return `${cloud.api} ${tense('reports', 'reported')} ${volume} as attached${onNode(node, 'to')} already, which Kubernetes ${tense('does', 'did')} not expect`;
    const held = `${cloud.api} ${tense('has', 'had')} ${volume} attached`;
    return circumstance === 'maybe-same-server'
      ? `${held}${onNode(oldNode, 'to') || ' to a server'} already, which may be the server that the attach was for, or another`
      : `${held}${onNode(oldNode, 'to') || ' to an instance already'}, so it ${tense('cannot', 'could not')} go${onNode(node, 'to') || ' to another'}`;
  },
  'attach-slow': ({ volume, node, why, tense }) =>
    `the attach of ${volume}${onNode(node, 'to')} ${tense('has begun and not finished', 'took minutes')}${why}`,
  'attach-failing': (parts) => notDone(parts, 'attach', 'to'),
  'mount-slow': ({ volume, node, why, circumstance, error, waiter, tense }) =>
    circumstance === 'ownership'
      ? `the kubelet${onNode(node)} ${tense('is', 'was')} changing the owner of every file on ${volume}, for the fsGroup of ${waiter}`
      : `${error ? 'the mount of ' : ''}${volume}${error ? onNode(node) : ` ${tense('is', 'was')} attached${onNode(node, 'to')}, but its mount`} ${tense('has not finished', 'took minutes')}${why}`,
  'mount-failing': (parts) => notDone(parts, 'mount', 'on'),
  'attach-limit': ({ step, volume, node, waiter, why, tense }) =>
    step === 'schedule'
      ? `${waiter} ${tense('has', 'had')} no node, since those that could take it ${tense('have', 'had')} no slot for ${volume}${why}`
      : `${node ? shortNode(node) : 'the node'} ${tense('has', 'had')} no slot left for ${volume}${why}`,
  'zone-conflict': ({ step, volume, node, waiter, why, tense }) =>
    step === 'schedule'
      ? `no node in the zone of ${volume} ${tense('can', 'could')} take ${waiter}${why}`
      : `${volume} ${tense('is', 'was')} in another zone than ${node ? shortNode(node) : 'its node'}${why}`,
  'permission-denied': (parts) =>
    `${parts.error === 'no-credentials' ? `there ${parts.tense('are', 'were')} no ${parts.cloud.name} credentials for` : `${parts.cloud.name} ${parts.tense('denies', 'denied')}`} ${callFor(parts)}${parts.why}`,
  'cloud-throttled': (parts) =>
    `${parts.cloud.api} ${parts.tense('throttles', 'throttled')} ${callFor(parts)}${parts.why}`,
  'cloud-unreachable': (parts) =>
    `${parts.cloud.name} ${parts.tense('gives', 'gave')} no answer to ${callFor(parts)}${parts.why}`,
  'disk-missing': ({ volume, error, why, tense, cloud }) =>
    `${cloud.api} ${tense('does', 'did')} not find the disk of ${volume}${error === 'not-found' ? ', or else the instance' : ''}${why}`,
  'device-missing': ({ volume, node, error, why, tense, cloud }) =>
    error === 'device-mismatch'
      ? `${node ? shortNode(node) : 'the node'} ${tense('uses', 'used')} another device name for ${volume} than the one that ${cloud.api} ${tense('has', 'had')}`
      : `Kubernetes ${tense('has', 'had')} ${volume} as attached${onNode(node, 'to')}, but the node ${tense('cannot', 'could not')} get at it${why}`,
  'attacher-silent': ({ volume, node, tense }) =>
    `no attacher ${tense('has answered', 'answered')} the VolumeAttachment of ${volume}${onNode(node, 'for')}`,
  'node-plugin-missing': ({ node, why, tense, cloud }) =>
    `the ${cloud.product} CSI node plugin ${tense('is', 'was')} not running${onNode(node) || ' on the node'}${why}`,
  'sidecar-rate-limited': ({ volume, tense }) =>
    `a client, such as the csi-attacher, ${tense('holds', 'held')} back its requests about ${volume} to stay under its own API limit`,
  'attachment-orphaned': ({ volume, node, error, why, tense }) =>
    `the VolumeAttachment of ${volume}${onNode(node)} ${tense('has', 'had')} outlived its ${error === 'pv-deleted' ? 'PV' : 'disk'}, so every detach ${tense('fails', 'failed')}${why}`,
  'delete-blocked': ({ volume, holder, circumstance, error, step, why, tense }) => {
    if (circumstance === 'claim-in-use')
      return `the claim of ${volume} ${tense('is', 'was')} deleted, but ${tense('stays', 'stayed')} while ${holder} ${tense('uses', 'used')} it`;
    if (circumstance === 'claim-unused')
      return `the claim of ${volume} is deleted and no pod uses it, but a finalizer keeps it`;
    if (error !== 'pv-terminating')
      return `${volume} ${tense('cannot be deleted yet', 'could not be deleted')}${why}`;
    return `the PV of ${volume} ${tense('is', 'was')} deleted, but held by a finalizer${step === 'attach' ? ', and the attacher refuses such a PV' : ''}`;
  },
  'claim-missing': ({ waiter, why, tense }) =>
    `the claim of ${waiter} ${tense('is', 'was')} gone, being deleted or without its PV${why}`,
  'provisioning-failed': ({ volume, error, why, tense }) =>
    error && error !== 'claim-unbound'
      ? `no disk ${tense('can', 'could')} be made for ${volume}${why}`
      : `no disk ${tense('has been', 'was')} made for ${volume} yet`,
  'resize-failed': ({ volume, why, tense }) => `${volume} ${tense('cannot', 'could not')} be resized${why}`,
};

/** What blocks a volume, in one sentence. `volume` is the name that its owner knows best, if any. */
export function sentenceOf(blockage: Blockage, volume: string | null, cloud: CloudTraits): string {
  const { id, step, pod, oldPod, oldNode, reason, streak, confidence, circumstance } = blockage;
  const clause = (circumstance === 'left-in-error' ? leftInError : SENTENCES[id])({
    ...blockage,
    cloud,
    volume:
      volume ?? (pod && step !== 'schedule' ? `the volume of ${pod}` : pod ? 'its volume' : 'the volume'),
    waiter: pod ? `pod ${pod}` : 'the pod',
    holder: oldPod ? `pod ${oldPod}` : 'a pod',
    there: oldNode ? shortNode(oldNode) : 'its old node',
    why: reason ? `: “${reason.replace(/\.$/, '')}”` : '',
    tense: (present, past) => (streak?.end ? past : present),
  });
  if (confidence === 'low') return `It may be that ${clause}.`;
  // A name keeps its own spelling.
  return `${/^(?:the|a|no|its|pod|there) /.test(clause) ? capitalised(clause) : clause}.`;
}
