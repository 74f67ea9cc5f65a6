import { setup } from 'xstate';
import { to } from '../addresses.ts';
import { timer } from '../events.ts';
import { ATTACHER_PROCESS, defineActor, DRIVER_PROCESS, tellAll, type Output } from '../wiring.ts';

export type SidecarsEvent = { type: 'ALREADY_RUNNING' | 'RESTART_ATTACHER' | 'RESTART_DRIVER' };

const LEASE_MS = 15_000;

const machine = setup({
  types: {} as { events: SidecarsEvent },
  actions: {
    startDriver: (): Output => ({ do: 'start', process: DRIVER_PROCESS }),
    killDriver: (): Output[] => [
      { do: 'stop', process: DRIVER_PROCESS },
      tellAll(to.attacher, { type: 'DRIVER_LOST' }),
      tellAll(to.provisioner, { type: 'DRIVER_LOST' }),
    ],
    startAttacher: (): Output[] => [
      { do: 'start', process: ATTACHER_PROCESS },
      tellAll(to.volumeAttachment, { type: 'LIST_FOR_ATTACHER' }),
    ],
    killAttacher: (): Output[] => [
      { do: 'stop', process: ATTACHER_PROCESS },
      tellAll(to.driverPublish, { type: 'CALLER_GONE' }),
      tellAll(to.driverUnpublish, { type: 'CALLER_GONE' }),
    ],
  },
  delays: { lease: LEASE_MS },
}).createMachine({
  id: 'sidecars',
  initial: 'absent',
  states: {
    absent: { on: { ALREADY_RUNNING: { target: 'deployed', actions: ['startDriver', 'startAttacher'] } } },
    deployed: {
      initial: 'attacherLeading',
      on: { RESTART_DRIVER: { actions: ['killDriver', 'startDriver'] } },
      states: {
        attacherLeading: { on: { RESTART_ATTACHER: { target: 'awaitingLease', actions: 'killAttacher' } } },
        awaitingLease: { after: { lease: { target: 'attacherLeading', actions: 'startAttacher' } } },
      },
    },
  },
});

/** The processes of the driver's controller pod. A restart loses reservations, failure counts and calls in flight. */
export function sidecarsActor() {
  return defineActor(to.sidecars, {
    machine,
    input: () => ({}),
    timer: () => timer({ actor: 'attacher', kind: 'elected' }),
    view: (snapshot) => ({
      of: 'sidecars',
      attacherRunning: snapshot.matches({ deployed: 'attacherLeading' }),
    }),
  });
}
