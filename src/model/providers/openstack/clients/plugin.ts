import { toController } from '../../../attach-detach/addresses.ts';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { toPvController } from '../../../pv-controller/addresses.ts';
import { CONTROLLER_PROCESS, tell } from '../../../wiring.ts';
import { answerCreate } from '../../driver.ts';
import { toPlugin } from './addresses.ts';
import { ask, finish, ON_FAILURE, OPERATION, operationSetup, pollAgain, wiringIn } from './operation.ts';

// The in-tree Cinder plugin of 2016. It tests only `attachments[0]`, and never the status.

const WIRING = wiringIn(CONTROLLER_PROCESS);

/** `cinderDiskAttacher.Attach`. */
export function attachActor(config: Config) {
  const machine = operationSetup(config, {
    self: ({ volume }) => toPlugin.attach(volume),
    report: ({ volume, node }, { error, device }) =>
      tell(toController.reconciler(volume), {
        type: 'ATTACH_DONE',
        result: error ? { ok: false, node, error } : { ok: true, node, device },
      }),
  }).createMachine({
    ...OPERATION,
    states: {
      idle: { entry: 'rest', on: { CALL: { target: 'findingServer', actions: 'begin' } } },
      findingServer: {
        entry: ask('lookup'),
        on: {
          ANSWER: [
            ON_FAILURE,
            { guard: 'serverNotFound', ...finish({ error: 'instance-not-found' }) },
            { target: 'diskIsAttached' },
          ],
        },
      },
      // An error here is only logged.
      diskIsAttached: {
        entry: ask('precheck'),
        on: { ANSWER: [{ guard: 'listedHere', target: 'readingDevice' }, { target: 'attachDisk' }] },
      },
      attachDisk: {
        entry: ask('attach-check'),
        on: {
          ANSWER: [
            ON_FAILURE,
            { guard: 'listedHere', target: 'readingDevice' },
            { guard: 'listsAttachment', ...finish({ error: 'held-elsewhere' }) },
            { target: 'callingNova' },
          ],
        },
      },
      callingNova: {
        entry: ask('attach'),
        on: {
          ANSWER: [ON_FAILURE, { guard: 'waitsForAttach', target: 'waiting' }, { target: 'readingDevice' }],
        },
      },
      waiting: {
        entry: ask('attach-poll'),
        on: {
          ANSWER: [ON_FAILURE, { guard: 'listedHere', target: 'readingDevice' }, ...pollAgain('attach-poll')],
        },
      },
      // `GetAttachmentDiskPath` reads once, so an attach that is still under way fails: kubernetes#44536.
      readingDevice: {
        entry: ask('device'),
        on: {
          ANSWER: [
            ON_FAILURE,
            { guard: 'listedHere', ...finish() },
            { guard: 'listsAttachment', ...finish({ error: 'held-elsewhere' }) },
            finish({ error: 'not-listed' }),
          ],
        },
      },
    },
  });
  return defineActor(toPlugin.attach, machine, WIRING);
}

/** The detach operation's safety check, then `cinderDiskDetacher.Detach`, which succeeds as soon as Nova accepts. */
export function detachActor(config: Config) {
  const machine = operationSetup(config, {
    self: ({ volume }) => toPlugin.detach(volume),
    report: ({ volume, node }, { error, skipped }) =>
      tell(toController.reconciler(volume), {
        type: 'DETACH_DONE',
        result: error ? { ok: false, node, error } : { ok: true, node, skipped },
      }),
  }).createMachine({
    ...OPERATION,
    states: {
      idle: {
        on: {
          CALL: [
            { guard: 'verifySafeToDetach', target: 'verifying', actions: 'begin' },
            { target: 'findingServer', actions: 'begin' },
          ],
        },
      },
      verifying: {
        entry: 'getNode',
        on: {
          NODE_READ: [
            { guard: 'stillInUse', ...finish({ error: 'still-in-use' }) },
            { guard: 'needsMissingNode', ...finish({ error: 'node-not-found' }) },
            { target: 'findingServer', actions: 'reportSafe' },
          ],
        },
      },
      // The lookup's error is dropped, and it goes on with an empty id, on which no volume is ever listed.
      findingServer: {
        entry: ask('detach-lookup'),
        on: {
          ANSWER: [
            { guard: 'callFailed', target: 'lookupFailed' },
            { guard: 'serverNotFound', target: 'noServer' },
            { target: 'diskIsAttached' },
          ],
        },
      },
      lookupFailed: {
        entry: ask('detach-precheck'),
        on: { ANSWER: [ON_FAILURE, finish({ skipped: 'lookup-failed' })] },
      },
      noServer: {
        entry: ask('detach-precheck'),
        on: { ANSWER: [ON_FAILURE, finish({ skipped: 'instance-not-found' })] },
      },
      diskIsAttached: {
        entry: ask('detach-precheck'),
        on: {
          ANSWER: [
            { guard: 'callFailed', target: 'detachDisk' },
            { guard: 'listedHere', target: 'detachDisk' },
            finish({ skipped: 'not-attached' }),
          ],
        },
      },
      detachDisk: {
        entry: ask('detach-check'),
        on: {
          ANSWER: [
            ON_FAILURE,
            { guard: 'listedHere', target: 'callingNova' },
            finish({ error: 'not-listed' }),
          ],
        },
      },
      callingNova: { entry: ask('detach'), on: { ANSWER: finish() } },
    },
  });
  return defineActor(toPlugin.detach, machine, WIRING);
}

/** `DeleteVolume`. kubernetes#31978 put `diskIsUsed` before it. */
export function deleteActor(config: Config) {
  const machine = operationSetup(config, {
    self: ({ volume }) => toPlugin.delete(volume),
    report: ({ volume }, { error }) => tell(toPvController.reclaim(volume), { type: 'DELETE_DONE', error }),
  }).createMachine({
    ...OPERATION,
    states: {
      idle: { on: { CALL: [{ guard: 'checksIfUsed', target: 'diskIsUsed' }, { target: 'deleting' }] } },
      diskIsUsed: {
        entry: ask('delete-precheck'),
        on: {
          ANSWER: [
            ON_FAILURE,
            { guard: 'listsAttachment', ...finish({ error: 'still-attached' }) },
            { target: 'deleting' },
          ],
        },
      },
      deleting: { entry: ask('delete'), on: { ANSWER: finish() } },
    },
  });
  return defineActor(toPlugin.delete, machine, WIRING);
}

/** `CreateVolume`, which neither looks for an earlier disk nor waits for the new one. */
export function createActor(config: Config) {
  const machine = operationSetup(config, {
    self: ({ volume }) => toPlugin.create(volume),
    report: ({ volume }, { error }) => answerCreate(volume, error, config),
  }).createMachine({
    ...OPERATION,
    states: {
      idle: { entry: 'rest', on: { CALL: { target: 'creating', actions: 'begin' } } },
      creating: { entry: ask('create'), on: { ANSWER: finish() } },
    },
  });
  return defineActor(toPlugin.create, machine, WIRING);
}
