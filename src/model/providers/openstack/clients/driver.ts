import type { Config } from '../../../config.ts';
import type { Rpc } from '../../../csi/attacher.ts';
import { defineActor } from '../../../define-actor.ts';
import { DRIVER_PROCESS, note } from '../../../wiring.ts';
import { answerAttacher, answerCreate, answerDelete } from '../../driver.ts';
import { toCinderDriver } from './addresses.ts';
import { ask, finish, ON_FAILURE, OPERATION, operationSetup, pollAgain, wiringIn } from './operation.ts';

// The controller of the Cinder CSI driver: `controllerserver.go` and `openstack_volumes.go`.

const WIRING = wiringIn(DRIVER_PROCESS);

/** The driver has no lock. A call whose caller has given up may go on beside the next, and only the latest is followed. */
const CALLS = {
  CALL: {
    target: '.inFlight',
    reenter: true,
    actions: ['begin', { type: 'announce', params: 'driver-called' }],
  },
} as const;

const CANCELS = {
  CALLER_GONE: {
    guard: 'cancelsCalls',
    target: 'idle',
    actions: ['cancelCall', { type: 'announce', params: 'driver-cancelled' }],
  },
} as const;

function rpcSetup(rpc: Rpc, config: Config) {
  return operationSetup(config, {
    self: ({ volume, node }) => toCinderDriver[rpc](volume, node),
    report: (pair, { error, device, skipped }) =>
      answerAttacher(
        rpc,
        pair,
        { error, device: rpc === 'publish' && !error ? device : '', skipped: skipped !== undefined },
        config,
      ),
    announce: ({ volume, node }, kind) => note({ kind, rpc, volume, node }),
  });
}

export function publishActor(config: Config) {
  const machine = rpcSetup('publish', config).createMachine({
    ...OPERATION,
    on: CALLS,
    states: {
      idle: { entry: 'rest' },
      inFlight: {
        on: CANCELS,
        initial: 'getVolume',
        states: {
          getVolume: { entry: ask('precheck'), on: { ANSWER: [ON_FAILURE, { target: 'getInstance' }] } },
          getInstance: { entry: ask('lookup'), on: { ANSWER: [ON_FAILURE, { target: 'attachVolume' }] } },
          // The status is not checked, so a retry during an attach goes to Nova again.
          attachVolume: {
            entry: ask('attach-check'),
            on: {
              ANSWER: [
                ON_FAILURE,
                { guard: 'listedHere', target: 'waiting' },
                { guard: 'refusesOtherHolder', ...finish({ error: 'held-elsewhere' }) },
                { target: 'callingNova' },
              ],
            },
          },
          callingNova: { entry: ask('attach'), on: { ANSWER: [ON_FAILURE, { target: 'waiting' }] } },
          waiting: {
            entry: ask('attach-poll'),
            on: {
              ANSWER: [
                { guard: 'failedButNot404', ...finish() },
                { guard: 'listedHere', target: 'readingDevice' },
                ...pollAgain('attach-poll'),
              ],
            },
          },
          readingDevice: {
            entry: ask('device'),
            on: {
              ANSWER: [
                ON_FAILURE,
                { guard: 'notInUse', ...finish({ error: 'not-in-use' }) },
                { guard: 'listedHere', ...finish() },
                finish({ error: 'not-listed' }),
              ],
            },
          },
        },
      },
    },
  });
  return defineActor(toCinderDriver.publish, machine, WIRING);
}

export function unpublishActor(config: Config) {
  // Before 1.18, a volume that was deleted between two polls is an error for ever: cloud-provider-openstack#381.
  const errors = [
    { guard: 'missingIsDetached', ...finish({ error: null, skipped: 'not-attached' }) },
    ON_FAILURE,
  ] as const;
  const machine = rpcSetup('unpublish', config).createMachine({
    ...OPERATION,
    on: CALLS,
    states: {
      idle: { entry: 'rest' },
      inFlight: {
        on: CANCELS,
        initial: 'getInstance',
        states: {
          getInstance: {
            entry: ask('detach-lookup'),
            on: { ANSWER: [...errors, { target: 'detachVolume' }] },
          },
          detachVolume: {
            entry: ask('detach-check'),
            on: {
              ANSWER: [
                ...errors,
                { guard: 'volumeAvailable', target: 'waiting' },
                { guard: 'detachIsUnderWay', target: 'waiting' },
                { guard: 'notInUse', ...finish({ error: 'not-in-use' }) },
                { guard: 'listedHere', target: 'callingNova' },
                { guard: 'ignoresOtherHolder', target: 'waiting' },
                finish({ error: 'not-listed' }),
              ],
            },
          },
          callingNova: { entry: ask('detach'), on: { ANSWER: [ON_FAILURE, { target: 'waiting' }] } },
          waiting: {
            entry: ask('detach-poll'),
            on: { ANSWER: [...errors, { guard: 'notListedHere', ...finish() }, ...pollAgain('detach-poll')] },
          },
        },
      },
    },
  });
  return defineActor(toCinderDriver.unpublish, machine, WIRING);
}

/** It does not wait for the disk to go, and takes one that is gone for deleted. */
export function deleteActor(config: Config) {
  const gone = { guard: 'notFound', ...finish({ error: null }) } as const;
  const machine = operationSetup(config, {
    self: ({ volume }) => toCinderDriver.delete(volume),
    report: ({ volume }, { error }) => answerDelete(volume, error, config),
  }).createMachine({
    ...OPERATION,
    states: {
      idle: { on: { CALL: 'diskIsUsed' } },
      diskIsUsed: {
        entry: ask('delete-precheck'),
        on: {
          ANSWER: [
            gone,
            ON_FAILURE,
            { guard: 'listsAttachment', ...finish({ error: 'still-attached' }) },
            { target: 'deleting' },
          ],
        },
      },
      deleting: { entry: ask('delete'), on: { ANSWER: [gone, finish()] } },
    },
  });
  return defineActor(toCinderDriver.delete, machine, WIRING);
}

/** It returns while the disk is still being created. */
export function createActor(config: Config) {
  const machine = operationSetup(config, {
    self: ({ volume }) => toCinderDriver.create(volume),
    report: ({ volume }, { error }) => answerCreate(volume, error, config),
  }).createMachine({
    ...OPERATION,
    on: CALLS,
    states: {
      idle: { entry: 'rest' },
      inFlight: {
        on: CANCELS,
        initial: 'getVolumesByName',
        states: {
          getVolumesByName: {
            entry: ask('create-lookup'),
            on: { ANSWER: [ON_FAILURE, { guard: 'volumeExists', ...finish() }, { target: 'creating' }] },
          },
          creating: { entry: ask('create'), on: { ANSWER: finish() } },
        },
      },
    },
  });
  return defineActor(toCinderDriver.create, machine, WIRING);
}
