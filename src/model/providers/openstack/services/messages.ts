import { ANY, before, between, since } from '../../../../versions/releases.ts';
import { always } from '../../../log/message.ts';

// The Cinder profiles pair each Kubernetes with the OpenStack and the gophercloud of its time.

const EXPECTED =
  'Expected HTTP response code [{expected}] when accessing [{method} {url}], but got {status} instead';
/** The gophercloud of 2019 has a wording of its own for some statuses. */
const BY_STATUS = between('1.16', '1.36');

/** What Nova and Cinder say when they refuse a call. */
export const REFUSALS = {
  noVolume: always('Volume {disk} could not be found.'),
  noServer: always('Instance {instance} could not be found.'),
  noMapping: always('Instance {instance} is not attached to volume {disk}'),
  serverBusy: always("Cannot '{action}' instance {instance} while it is in …"),
  mapped: always('Invalid volume: volume {disk} is already attached to instances: {holder}'),
  notAvailable: {
    wordings: [
      [before('1.10'), "Invalid volume: volume '{disk}' status must be 'available'. Currently in '{status}'"],
      [
        since('1.10'),
        '… Invalid volume: Volume {disk} status must be available or downloading to reserve, but the current status is {status}. …',
      ],
    ],
  },
  notInUse: always("… Invalid volume: Unable to detach volume. Volume status must be 'in-use' …"),
  notDeletable: always('Invalid volume: Volume status must be available or error …'),
  tooManyDisks: always('The maximum allowed number of disk devices …'),
  forbidden: always("Policy doesn't allow … to be performed."),
} as const;

/** How gophercloud hands a refusal on. */
export const HTTP_ERRORS = {
  unexpected: {
    wordings: [
      [ANY, `${EXPECTED}\n{body}`],
      [since('1.36'), `${EXPECTED}: {body}`],
    ],
  },
  badRequest: { wordings: [[BY_STATUS, 'Bad request with: [{method} {url}], error message: {body}']] },
  forbidden: { wordings: [[BY_STATUS, 'Request forbidden: [{method} {url}], error message: {body}']] },
  itemNotFound: { wordings: [[BY_STATUS, 'Resource not found']] },
  conflictingRequest: { wordings: [] },
  /** Go's own `url.Error`. */
  unanswered: {
    wordings: [
      [ANY, '{verb} {url}: …'],
      [since('1.19'), '{verb} "{url}": …'],
    ],
  },
} as const;
