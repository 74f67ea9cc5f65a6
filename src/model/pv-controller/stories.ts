import { reasonFor } from '../providers/errors.ts';
import { from, major, minor, type Stories, type Story } from '../story.ts';
import type { NoteOf } from '../trace.ts';
import type { Vocabulary } from './index.ts';

export function deleteOutcome(
  { volume, error, staysReleased }: NoteOf<'delete-finished'>,
  who: string,
): Story {
  if (!error)
    return major('delete done', `The disk of ${volume} is being deleted, so the ${who} removes the PV.`);
  const outcome = staysReleased ? 'The PV stays Released' : 'The PV controller counts that as a failure';
  return major(
    staysReleased ? 'cannot delete yet' : 'delete fails',
    `${volume} cannot be deleted, because ${reasonFor(error)}. ${outcome}, and it will be tried again.`,
    'failure',
  );
}

function claimProtected({ volume }: NoteOf<'claim-protected'>): Story {
  return major(
    'claim protected',
    `A pod still uses the claim on ${volume}, so its finalizer stays. It waits for the pod, not for the detach.`,
  );
}

export const stories: Stories<Vocabulary> = {
  events: {
    'pv-controller': {
      'claim-update': from('PersistentVolumeController, syncVolume', 'watchLatency', ({ volume, detail }) =>
        (detail === 'gone' ? major : minor)(
          `sees claim ${detail}`,
          `The watch shows that the claim on ${volume} is ${detail}. The PV controller knows nothing of attachments.`,
        ),
      ),
      'pv-update': from('PersistentVolumeController, syncVolume', 'watchLatency', ({ volume, detail }) =>
        minor(
          `sees PV ${detail}`,
          `The watch shows that the PV of ${volume} is ${detail}. Any change to a PV makes the controller look at it again.`,
        ),
      ),
      'pv-written': from('PersistentVolumeController, updateVolumePhase', 'apiLatency', ({ volume }) =>
        minor('phase written', `The API server answers the write to the PV of ${volume}.`),
      ),
      'pv-read': from('PersistentVolumeController, deleteVolumeOperation', 'apiLatency', ({ volume }) =>
        minor(
          'reads the PV',
          `The PV controller checks that ${volume} is still released before it deletes the disk.`,
        ),
      ),
      retry: from('PersistentVolumeController, syncVolume', 'pvResyncPhase', ({ volume }) =>
        minor(
          'tries again',
          `The PV controller's resync comes round, and it tries again to delete ${volume}.`,
        ),
      ),
    },
  },
  notes: {
    controller: { 'claim-protected': claimProtected },
    'pv-controller': {
      'claim-protected': claimProtected,
      'delete-finished': (finished) => deleteOutcome(finished, 'PV controller'),
    },
  },
};
