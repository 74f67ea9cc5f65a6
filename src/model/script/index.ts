import type { Command } from '../../scenario/actions.ts';
import type { FaultEffect } from '../../scenario/faults.ts';
import type { Component } from '../component.ts';
import { toScript } from './addresses.ts';
import { faultActor } from './fault.ts';
import { stories } from './stories.ts';

export interface Vocabulary {
  readonly events: { user: Command['do']; fault: FaultEffect['kind'] };
  readonly note: never;
  readonly view: { of: 'fault'; index: number; active: boolean };
}

export const script: Component<Vocabulary, typeof toScript> = {
  title: 'Scenario',
  addresses: toScript,
  actors: { fault: faultActor },
  parties: {
    user: { name: 'You', owner: 'the action', lane: { subtitle: () => 'kubectl', isAlwaysShown: true } },
    fault: { name: 'Fault', owner: 'the fault', drawnWith: 'user' },
  },
  stories,
};
