import { ANY, since } from '../../versions/releases.ts';
import { always, messagesOf, onlyRead } from '../log/message.ts';
import { FROM_1_20, PROVISIONER_EVENTS } from '../log/phrases.ts';

const SUCCEEDED = { event: ['Normal', 'ProvisioningSucceeded'] } as const;
const FAILED = { event: ['Warning', 'ProvisioningFailed'] } as const;

/** The Events on a claim. A scenario does not name its storage class. */
export const PROVISIONING = messagesOf(
  'provisioner',
  { log: 'persistentvolume-controller', about: 'persistentvolumeclaim' },
  {
    consumerRead: onlyRead('consumer-awaited', /waiting for first consumer to be created before binding/),
    externalRead: onlyRead('provision-awaited', /[wW]aiting for a volume to be created,? either by/),
    startRead: onlyRead(
      'provision-started',
      /External provisioner is provisioning volume for claim "(?<claim>[^"]+)"/,
    ),
    successRead: onlyRead(
      'provision-succeeded',
      /Successfully provisioned volume (?<pv>[a-z0-9.-]*[a-z0-9])/,
      /successfully created PV (?<pv>[a-z0-9.-]+?) for PVC (?<claim>[a-z0-9.-]+?) and csi volume/,
    ),
    failureRead: onlyRead(
      'provision-failed',
      /error syncing claim "(?<claim>[a-z0-9-]+\/[^"]+)": failed to provision volume/,
      /[fF]ailed to provision volume with StorageClass|(?:reason: '|reason=")ProvisioningFailed/,
      /no persistent volumes available for this claim and no storage class is set/,
    ),
    lossRead: onlyRead(
      { means: 'claim-unready', error: 'pv-deleted' },
      /Bound claim has lost its PersistentVolume/,
    ),
    awaitsConsumer: {
      event: ['Normal', 'WaitForFirstConsumer'],
      wordings: [[FROM_1_20, 'waiting for first consumer to be created before binding']],
    },
    awaitsScheduling: {
      event: ['Normal', 'WaitForPodScheduled'],
      wordings: [[FROM_1_20, 'waiting for pod {pod} to be scheduled']],
    },
    external: {
      event: ['Normal', 'ExternalProvisioning'],
      wordings: [
        [
          FROM_1_20,
          'waiting for a volume to be created, either by external provisioner "{driver}" or manually created by system administrator',
        ],
        [
          since('1.29'),
          "Waiting for a volume to be created either by the external provisioner '{driver}' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.",
        ],
      ],
    },
    started: always('External provisioner is provisioning volume for claim "{claim}"', {
      log: PROVISIONER_EVENTS,
      event: ['Normal', 'Provisioning'],
    }),
    succeeded: always('Successfully provisioned volume {pv}', { ...SUCCEEDED, log: PROVISIONER_EVENTS }),
    failed: {
      ...FAILED,
      log: PROVISIONER_EVENTS,
      wordings: [
        [ANY, 'failed to provision volume with StorageClass "…": {error}'],
        [since('6.0', 'provisioner'), '{error}'],
      ],
    },
    lost: {
      event: ['Warning', 'ClaimLost'],
      wordings: [[FROM_1_20, 'Bound claim has lost its PersistentVolume. Data on the volume is lost!']],
    },
    succeededInTree: {
      ...SUCCEEDED,
      wordings: [[FROM_1_20, 'Successfully provisioned volume {pv} using {plugin}']],
    },
    /** The earliest that was seen is in a report on 1.11. */
    failedInTree: {
      ...FAILED,
      wordings: [[since('1.11'), 'Failed to provision volume with StorageClass "…": {error}']],
    },
  },
);
