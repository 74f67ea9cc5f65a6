import { setup } from 'xstate';
import { addresses, type PerNode, type PerVolume } from './address.ts';
import type { AnyVocabulary, Component, Party } from './component.ts';
import { defineActor, has } from './define-actor.ts';
import { timer } from './events.ts';
import { toKubelet } from './kubelet/addresses.ts';

// Mistakes in wiring that must not compile. `npm run check:types` fails if one of them does.

type LampEvent = { type: 'PRESS' };

const toLamp = {
  lamp: addresses<LampEvent, PerNode>('lamp', 'Lamp'),
  fuse: addresses<LampEvent, PerVolume>('fuse', 'Fuse'),
};
const machine = setup({
  types: {} as { input: { node: string }; events: LampEvent & { hasPower?: boolean } },
  guards: {
    hasPower: ({ event }) => has(event, 'hasPower'),
    // @ts-expect-error A misspelt fact in a guard.
    hasPowr: ({ event }) => has(event, 'hasPowr'),
  },
  delays: { burnOut: 1000 },
}).createMachine({
  initial: 'off',
  states: { off: { on: { PRESS: 'on' } }, on: { after: { burnOut: 'off' } } },
});

const route = () => timer({ actor: 'kubelet', kind: 'retry' });
const input = ([node]: PerNode) => ({ node });
const timers = { burnOut: route };
const facts = { hasPower: () => true };

const lamp = () => defineActor(toLamp.lamp, machine, { input, timers, facts });

// What is right compiles, so that each mistake below fails for its own reason and not for an unknown name.
type Actors<Addresses> = Component<AnyVocabulary, Addresses>['actors'];
const { host } = toKubelet;
export const complete: Actors<Pick<typeof toLamp, 'lamp'>> = { lamp };
export const guest: Party = { name: 'Lamp', owner: 'the lamp’s', drawnWith: 'kubelet' };

// @ts-expect-error A misspelt fact.
defineActor(toLamp.lamp, machine, { input, timers, facts: { hasPowr: () => true } });

// @ts-expect-error A misspelt timer.
defineActor(toLamp.lamp, machine, { input, facts, timers: { burnOt: route } });

// @ts-expect-error A machine at an address whose messages it does not take.
defineActor(host, machine, { input, timers, facts });

// @ts-expect-error An actor in the place of another.
export const misplaced: Actors<{ host: typeof host }> = { host: lamp };

// @ts-expect-error An address with no actor.
export const incomplete: Actors<typeof toLamp> = { lamp };

defineActor(toLamp.lamp, machine, {
  input,
  timers,
  facts: {
    hasPower(_message, _names, world) {
      // @ts-expect-error A fact that changes the world.
      world.waitStartedMs.set('lamp', 0);
      // @ts-expect-error The same through a method.
      world.faults.set(0, true);
      return true;
    },
  },
});

// @ts-expect-error A party whose events would be drawn nowhere.
export const laneless: Party = { name: 'Lamp', owner: 'the lamp’s' };
