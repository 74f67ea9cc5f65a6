import { ANY, before, since } from '../../versions/releases.ts';
import { always, messagesOf, onlyRead } from '../log/message.ts';
import { CONTROLLER_LOG } from '../log/phrases.ts';

/** Our sources give the PV controller's own lines for 1.3 alone. */
const ONLY_1_3 = before('1.4');

export const RECLAIM = messagesOf(
  'pv-controller',
  { log: CONTROLLER_LOG, file: 'controller' },
  {
    released: {
      means: 'claim-released',
      wordings: [
        [ANY, /volume "(?<pv>[^"]+)" is released and reclaim policy "(?<state>\w+)" will be executed/],
        [ANY, /Volume is released and reclaim policy will be executed".{0,300}reclaimPolicy="?(?<state>\w+)/],
        [ONLY_1_3, 'volume "{pv}" is released and reclaim policy "{policy}" will be executed'],
      ],
    },
    claimKept: onlyRead(
      'claim-kept',
      /Keeping PVC (?:because it is being used|(?<claim>[a-z0-9./-]+), it is used by pod)/,
    ),
    claimFreed: onlyRead(
      'claim-freed',
      /Removed protection finalizer from PVC(?: (?<claim>[a-z0-9-]+\/[a-z0-9.-]+))?/,
    ),
    claimBound: onlyRead(
      'claim-bound',
      /"Volume bound to claim"/,
      /volume "(?<pv>[^"]+)" bound to claim "(?<claim>[^"]+)"/,
    ),
    enteredPhase: {
      means: 'pv-phase',
      wordings: [
        [ANY, /volume "(?<pv>[^"]+)" entered phase "(?<state>\w+)"/],
        [ANY, /Volume entered phase".{0,300}phase="?(?<state>\w+)/],
        [ONLY_1_3, 'volume "{pv}" entered phase "{phase}"'],
      ],
    },
    isReleased: {
      means: 'delete-started',
      wordings: [
        [ANY, /isVolumeReleased\[(?<pv>[^\]]+)\]: volume is released/],
        [ONLY_1_3, 'isVolumeReleased[{pv}]: volume is released'],
      ],
    },
    failedEvent: {
      means: 'delete-failed',
      log: 'persistentvolume-controller',
      event: ['Warning', 'VolumeFailedDelete'],
      wordings: [
        [ANY, '«Delete of volume "{pv}" failed»: {error}'],
        [since('1.4'), '{posted}'],
        [since('1.13'), '{error}'],
      ],
    },
    inUseEvent: always('{error}', { log: 'persistentvolume-controller', event: ['Normal', 'VolumeDelete'] }),
  },
);
