import { setup } from 'xstate';
import { to } from '../addresses.ts';
import { CONTROLLER_PROCESS, defineActor, tellAll, tellLast, type Output } from '../wiring.ts';

export type ManagerEvent = { type: 'ALREADY_RUNNING' | 'START' | 'STOP' | 'LIST_PODS' };

/** `sinceBefore` is for time 0, when the controller has been running all along and remembers every attachment. */
function startUp(sinceBefore: boolean): Output[] {
  return [
    { do: 'start', process: CONTROLLER_PROCESS },
    tellAll(to.claim, { type: 'LIST_FOR_CONTROLLER' }),
    tellAll(to.nodeObject, { type: 'LIST_FOR_CONTROLLER', sinceBefore }),
    // A pod is only added to the desired state if its claim is already in the cache.
    tellLast(to.manager(), { type: 'LIST_PODS' }),
  ];
}

const machine = setup({
  types: {} as { events: ManagerEvent },
  actions: {
    startUp: (_, sinceBefore: boolean) => startUp(sinceBefore),
    listPods: () => [
      tellAll(to.volumeAttachment, { type: 'LIST_FOR_CONTROLLER' }),
      tellAll(to.pod, { type: 'LIST_FOR_CONTROLLER' }),
    ],
    loseMemory: (): Output => ({ do: 'stop', process: CONTROLLER_PROCESS }),
  },
}).createMachine({
  id: 'manager',
  initial: 'stopped',
  states: {
    stopped: {
      on: {
        ALREADY_RUNNING: { target: 'running', actions: { type: 'startUp', params: true } },
        START: { target: 'running', actions: { type: 'startUp', params: false } },
      },
    },
    running: {
      on: { LIST_PODS: { actions: 'listPods' }, STOP: { target: 'stopped', actions: 'loseMemory' } },
    },
  },
});

/** The kube-controller-manager process. Every controller's state is in its memory, and goes when it stops. */
export function managerActor() {
  return defineActor(to.manager, {
    machine,
    input: () => ({}),
    view: ({ value }) => ({ of: 'controller', running: value === 'running' }),
  });
}
