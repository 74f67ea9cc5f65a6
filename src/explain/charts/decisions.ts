import type { View } from '../../model/components.ts';

const STEPS = {
  'await-unmount': 'start the unmount timer, but not yet detach',
  withdraw: 'take the volume out of node status, but not yet detach',
  detach: 'start DetachVolume',
  touch: 'reset the detach request',
  'multi-attach': 'report the Multi-Attach error',
  attach: 'start AttachVolume',
  verify: 'start VerifyControllerAttachedVolume',
  mount: 'start MountVolume',
  unmount: 'start UnmountVolume',
  'unmount-device': 'start UnmountDevice',
  forget: 'mark the volume as detached',
};

const REASONS = {
  'still-mounted': 'ASOW has it as mounted by the node',
  attached: 'ASOW has it as attached',
  'multi-attach': 'ASOW has it on another node',
  'operation-pending': 'an operation is pending',
  'backing-off': 'a failed operation is backing off',
  'not-reported-in-use': 'it is not yet reported as in use',
  'not-in-cached-node': 'the cached Node does not list it as attached',
};

function words({ step, reason }: { step: keyof typeof STEPS | null; reason: keyof typeof REASONS | null }) {
  return [step ? STEPS[step] : 'nothing', reason ? ` (${REASONS[reason]})` : ''].join('');
}

/** What a reconciler's next pass would do, or undefined for any other actor. */
export function decisionIn(view: View | undefined): string | undefined {
  if (view?.of === 'kubelet-volume') return words(view.decision);
  if (view?.of !== 'reconciler') return undefined;
  return view.decisions.map((each) => `${each.node}: ${words(each)}`).join('; ') || 'nothing';
}
