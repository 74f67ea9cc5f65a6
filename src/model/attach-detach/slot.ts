import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { RECONCILER_TICK, timer } from '../events.ts';
import { slotMachine, slotOf } from '../operation-slot.ts';
import { CONTROLLER_PROCESS, tell, tellLast } from '../wiring.ts';
import { toController } from './addresses.ts';

/** A volume's entry in the controller's operation table. It has one for all nodes together. */
export function controllerSlotActor(config: Config) {
  return defineActor(
    toController.slot,
    slotMachine(config, config.on['backoff-per-operation'], ({ volume }) =>
      tellLast(toController.reconciler(volume), { type: 'PASS' }),
    ),
    {
      input: ([volume]) => ({ volume, home: '' }),
      process: () => CONTROLLER_PROCESS,
      timers: {
        backoff: ({ volume }) => timer({ actor: 'controller', kind: 'retry', volume }, RECONCILER_TICK),
      },
      shares: (snapshot) => [
        tell(toController.reconciler(snapshot.context.volume), { type: 'SLOT', slot: slotOf(snapshot) }),
      ],
      view(snapshot) {
        const { volume, backoffMs } = snapshot.context;
        return { of: 'controller-slot', volume, backoffMs, ...slotOf(snapshot) };
      },
    },
  );
}
