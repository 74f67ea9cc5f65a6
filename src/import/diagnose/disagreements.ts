import type { FindingKind } from '../../scenario/names.ts';
import { shortDevice } from '../../scenario/text.ts';
import { areDifferentDevices, isInstanceId } from '../comparable.ts';
import type { Fact, ObservedNode } from '../observations.ts';
import { onNode } from '../words.ts';

/** Snapshots of one volume that cannot all be true at once. */
export interface Disagreement {
  readonly kind: FindingKind;
  /** A clause. */
  readonly text: string;
  readonly facts: readonly Fact[];
}

interface Holding {
  readonly fact: Fact;
  readonly says: string;
  readonly node: string | null;
  readonly device: string | null;
}

/** `volumesInUse` is left out: a kubelet lists a volume there before it is attached. */
function holdingsOf(fact: Fact): Holding[] {
  if (fact.kind === 'volumes-attached')
    return [{ ...fact, fact, says: 'node status has the volume attached' }];
  if (fact.kind === 'mount') return [{ ...fact, fact, says: 'the volume is mounted' }];
  return fact.kind === 'volume-attachment' && fact.attached && !fact.deleting
    ? [{ fact, says: 'a VolumeAttachment has the volume attached', node: fact.node, device: null }]
    : [];
}

export function disagreementsIn(facts: readonly Fact[], nodes: readonly ObservedNode[]): Disagreement[] {
  // A name and an instance id that nothing has joined may still be one machine.
  const hasInstance = (node: string) =>
    node.startsWith('i-') || nodes.some(({ id, instanceId }) => id === node && instanceId !== null);
  const differ = (a: string | null, b: string | null) =>
    a !== null &&
    b !== null &&
    a !== b &&
    (isInstanceId(a) ? hasInstance(b) : !isInstanceId(b) || hasInstance(a));

  const holdings = facts.flatMap(holdingsOf);
  const answers = facts.filter((fact) => fact.kind === 'ec2-attachment');

  return holdings.flatMap(({ fact, says, node, device }, place): Disagreement[] => {
    const ghost = (text: string, other: Fact): Disagreement[] => [
      { kind: 'ghost-attachment', text: `${says}${onNode(node)}, but ${text}`, facts: [fact, other] },
    ];
    const agreeing = answers.filter((answer) => answer.state !== 'detached' && !differ(node, answer.node));
    const answer = agreeing.at(-1) ?? answers.at(-1);
    if (!answer) {
      const rival = holdings.slice(place + 1).find((other) => differ(node, other.node));
      return rival ? ghost(`${rival.says}${onNode(rival.node)}`, rival.fact) : [];
    }
    const inEc2 = answer.state === 'detached' ? ' attached nowhere' : onNode(answer.node);
    if (agreeing.length === 0) return ghost(`EC2 has it${inEc2}`, answer);
    if (!agreeing.every((each) => areDifferentDevices(each.device, device))) return [];
    const text = `${says} as ${shortDevice(device ?? '')}, but EC2 has it as ${shortDevice(answer.device ?? '')}`;
    return [{ kind: 'stale-device-path', text, facts: [fact, answer] }];
  });
}
