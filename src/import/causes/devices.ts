import { areDifferentDevices, areDifferentNodes } from '../comparable.ts';
import type { Disagreement } from '../diagnose/disagreements.ts';
import type { Fact, ObservedEvent } from '../observations.ts';
import { factClue } from './clues.ts';
import type { Blockage, Evidence } from './evidence.ts';

// Causes that show only when two views of the volume are laid side by side.

function isGiven({ kind, device }: ObservedEvent): boolean {
  return ['device-assigned', 'device-already-assigned', 'attach-succeeded'].includes(kind) && Boolean(device);
}

function isUsed({ component, kind, device }: ObservedEvent): boolean {
  return component === 'kubelet' && kind !== 'kubelet-forgot' && Boolean(device?.startsWith('/dev/'));
}

/** The line by which the node uses a device, and the one that gives the volume another, if that is how the lines end. */
export function otherDeviceName(evidence: Evidence): [ObservedEvent | Fact, ObservedEvent] | undefined {
  let given: ObservedEvent | undefined;
  let used: ObservedEvent | undefined;
  for (const event of evidence.events.filter(({ timing }) => timing === 'exact')) {
    if (/^(?:unmount-succeeded|device-unmounted|kubelet-forgot)$/.test(event.kind)) used = undefined;
    if (
      event.kind === 'detach-succeeded' ||
      (event.kind === 'attach-failed' && event.error === 'VolumeInUse')
    )
      given = undefined;
    if (isGiven(event)) given = event;
    if (isUsed(event)) used = event;
  }
  const { node = null, device = null } = given ?? {};
  const other = [...(used ? [used] : []), ...evidence.facts('mount')].find(
    (line) => !areDifferentNodes(line.node, node) && areDifferentDevices(line.device, device),
  );
  return other && given && [other, given];
}

function ofDisagreement({ kind, text, facts }: Disagreement): Blockage[] {
  const [belief, answer] = facts;
  if (!belief || answer?.kind !== 'ec2-attachment') return [];
  const isElsewhere = kind === 'ghost-attachment' && answer.node !== null;
  return [
    {
      id: isElsewhere ? 'attached-elsewhere' : 'device-missing',
      confidence: 'medium',
      step: isElsewhere ? 'attach' : 'mount',
      node: 'node' in belief ? belief.node : null,
      oldNode: answer.node,
      clues: [{ text, lines: facts }],
      error: kind === 'stale-device-path' ? 'device-mismatch' : null,
    },
  ];
}

export function mismatchesIn(evidence: Evidence, disagreements: readonly Disagreement[]): Blockage[] {
  const found = disagreements.flatMap(ofDisagreement);
  const lines = otherDeviceName(evidence);
  if (lines) {
    const clues = [{ text: 'the node uses one device name, and the attach another', lines }];
    const confidence = 'index' in lines[0] ? 'high' : 'medium';
    found.push({
      id: 'device-missing',
      confidence,
      step: 'mount',
      error: 'device-mismatch',
      node: lines[1].node,
      clues,
    });
  }
  const pod = evidence.waitingPod;
  const holder = evidence
    .facts('ec2-attachment')
    .find(({ state, node }) => state === 'attached' && areDifferentNodes(node, pod?.node ?? null));
  if (pod && holder) {
    const about = { pod: pod.pod, node: pod.node, oldNode: holder.node, clues: [holder, pod].map(factClue) };
    found.push({ ...about, id: 'attached-elsewhere', confidence: 'medium', step: 'attach' });
  }
  return found;
}
