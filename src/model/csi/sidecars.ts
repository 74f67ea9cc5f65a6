import { setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { timer } from '../events.ts';
import { ATTACHER_PROCESS, DRIVER_PROCESS, PROVISIONER_PROCESS, tellAll, type Output } from '../wiring.ts';
import { toCsi } from './addresses.ts';

export type SidecarsEvent = {
  type: 'ALREADY_RUNNING' | 'STOP_ATTACHER' | 'START_ATTACHER' | 'RESTART_ATTACHER' | 'RESTART_DRIVER';
};

function createMachine({ csi, cloud }: Config) {
  return setup({
    types: {} as { events: SidecarsEvent },
    guards: { exitsOnConnectionLoss: () => csi?.attacherExitsWithDriver === true },
    actions: {
      startDriver: (): Output => ({ do: 'start', process: DRIVER_PROCESS }),
      killDriver: (): Output => ({ do: 'stop', process: DRIVER_PROCESS }),
      failCalls: () => tellAll(toCsi.attacher, { type: 'DRIVER_LOST' }),
      startAttacher: (): Output[] => [
        { do: 'start', process: ATTACHER_PROCESS },
        tellAll(toApi.volumeAttachment, { type: 'LIST_FOR_ATTACHER' }),
      ],
      killAttacher: (): Output[] => [
        { do: 'stop', process: ATTACHER_PROCESS },
        tellAll(cloud.driver.publish, { type: 'CALLER_GONE' }),
        tellAll(cloud.driver.unpublish, { type: 'CALLER_GONE' }),
      ],
      startProvisioner: (): Output[] => [
        { do: 'start', process: PROVISIONER_PROCESS },
        tellAll(toApi.claim, { type: 'LIST_FOR_PROVISIONER' }),
      ],
      killProvisioner: (): Output => ({ do: 'stop', process: PROVISIONER_PROCESS }),
    },
    delays: { attacherLease: csi?.leaseMs ?? 0, provisionerLease: csi?.leaseMs ?? 0 },
  }).createMachine({
    id: 'sidecars',
    initial: 'absent',
    states: {
      absent: { on: { ALREADY_RUNNING: 'deployed' } },
      deployed: {
        type: 'parallel',
        states: {
          driver: {
            initial: 'serving',
            states: {
              serving: {
                entry: 'startDriver',
                on: { RESTART_DRIVER: { actions: ['killDriver', 'startDriver'] } },
              },
            },
          },
          attacher: {
            initial: 'leading',
            states: {
              leading: {
                entry: 'startAttacher',
                exit: 'killAttacher',
                on: {
                  STOP_ATTACHER: 'stopped',
                  RESTART_ATTACHER: 'awaitingLease',
                  RESTART_DRIVER: [
                    { guard: 'exitsOnConnectionLoss', target: 'awaitingLease' },
                    { actions: 'failCalls' },
                  ],
                },
              },
              awaitingLease: { after: { attacherLease: 'leading' }, on: { STOP_ATTACHER: 'stopped' } },
              stopped: { on: { START_ATTACHER: 'awaitingLease' } },
            },
          },
          // It has exited with the driver since 1.1.
          provisioner: {
            initial: 'leading',
            states: {
              leading: {
                entry: 'startProvisioner',
                exit: 'killProvisioner',
                on: { RESTART_DRIVER: 'awaitingLease' },
              },
              awaitingLease: { after: { provisionerLease: 'leading' } },
            },
          },
        },
      },
    },
  });
}

/** The processes of the driver's controller pod. A restart loses reservations, failure counts and calls in flight. */
export function sidecarsActor(config: Config) {
  return defineActor(toCsi.sidecars, createMachine(config), {
    input: () => ({}),
    timers: {
      attacherLease: () => timer({ actor: 'attacher', kind: 'elected' }),
      provisionerLease: () => timer({ actor: 'provisioner', kind: 'elected' }),
    },
    view: (snapshot) => ({
      of: 'sidecars',
      attacherRunning: snapshot.matches({ deployed: { attacher: 'leading' } }),
      attacherStopped: snapshot.matches({ deployed: { attacher: 'stopped' } }),
      provisionerRunning: snapshot.matches({ deployed: { provisioner: 'leading' } }),
    }),
  });
}
