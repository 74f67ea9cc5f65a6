import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { RECONCILER_TICK, timer } from '../events.ts';
import { slotMachine, slotOf } from '../operation-slot.ts';
import { kubeletProcess, tell, tellLast } from '../wiring.ts';
import { toKubelet } from './addresses.ts';

/** A volume's entry in one kubelet's operation table. */
export function kubeletSlotActor(config: Config) {
  return defineActor(
    toKubelet.slot,
    slotMachine(config, config.kubeletBackoffPerOperation, ({ volume, home }) =>
      tellLast(toKubelet.volumeManager(volume, home), { type: 'PASS' }),
    ),
    {
      input: ([volume, node]) => ({ volume, home: node }),
      process: ([, node]) => kubeletProcess(node),
      timers: {
        backoff: ({ volume, home }) =>
          timer({ actor: 'kubelet', kind: 'retry', volume, node: home }, RECONCILER_TICK),
      },
      shares: (snapshot) => [
        tell(toKubelet.volumeManager(snapshot.context.volume, snapshot.context.home), {
          type: 'SLOT',
          slot: slotOf(snapshot),
        }),
      ],
      view: ({ context: { volume, home, backoffMs } }) => ({
        of: 'kubelet-slot',
        volume,
        node: home,
        backoffMs,
      }),
    },
  );
}
