import { counted, inWords } from '../scenario/text.ts';
import { CLOUDS } from '../versions/clouds.ts';
import { isOnlyTyped } from './diagnose/diagnose.ts';
import { lineCounts, type Overview, type Reproduction } from './inquiry.ts';
import { capitalised } from './words.ts';

function withoutCause({
  volume,
  volumes,
  observedRun,
  sources,
  worries,
  hasCluster,
  cloud,
}: Overview): string {
  const { product } = CLOUDS[cloud];
  const aVolume = `${/^[AEIOU]/.test(product) ? 'an' : 'a'} ${product} volume`;
  const { disagreements, setbacks, recovery, stuckPods, unreadWarnings } = worries;
  const [[disagreement], [stuck], [warning]] = [disagreements, stuckPods, unreadWarnings];
  if (disagreement) return `The snapshots disagree: ${disagreement}.`;
  const unread = warning && `the warning at ${warning} was not understood`;
  if (observedRun.marks.length === 0) {
    if (hasCluster && !unread) return 'These objects have no status, so there is nothing to diagnose.';
    const nothing =
      volume.id === null
        ? `No line tells of ${aVolume} being attached, mounted or deleted`
        : 'The volume is named, but no line tells what happened to it';
    return unread ? `${nothing}, and ${unread}.` : `${nothing}.`;
  }
  const seen = inWords(setbacks);
  const waiting = stuck && `pod ${stuck.pod} is ${stuck.phase}${stuck.reason ? ` (“${stuck.reason}”)` : ''}`;
  const doubts = [waiting, !recovery && seen, unread].flatMap((clause) => clause || []);
  const open = `${capitalised(doubts.join(', and '))}. These lines are too little to blame a volume.`;
  if (recovery) return `${capitalised(seen)}, but that passes: later ${recovery}.${stuck ? ` ${open}` : ''}`;
  if (doubts.length > 0) return open;
  if (volumes.some(({ id, label }) => id !== volume.id && label !== null))
    return 'The lines that were understood show nothing going wrong with this volume.';
  if (worries.foreignFailure) return `These lines show nothing going wrong with ${aVolume}.`;
  return lineCounts(sources).unread > 0
    ? 'The lines that were understood show nothing going wrong.'
    : 'These lines show nothing going wrong.';
}

/** What blocks one volume, in a sentence. */
export function conclusionOf(overview: Overview): string {
  const [[cause], [bug]] = [overview.causes, overview.diagnoses];
  if (cause) return cause.summary;
  if (bug) return `These logs show the steps of “${bug.title}”.`;
  const { foreignFailure } = overview.worries;
  return (
    withoutCause(overview) +
    (foreignFailure ? ` The failure at ${foreignFailure} is of another kind of volume.` : '')
  );
}

export function closenessOf({ events }: Reproduction): string {
  const matched = events.filter(({ outcome }) => outcome === 'matched').length;
  return events.length > 0
    ? `The run matches ${matched} of ${counted(events.length, 'observed event')}.`
    : 'The run shows the same cause.';
}

export function whyNoFit(overview: Overview): string {
  const { volume, worries } = overview;
  if (isOnlyTyped(overview))
    return 'No fit: the call that fails was typed by hand, and is no step of Kubernetes.';
  return volume.troubled || worries.setbacks.length + worries.stuckPods.length > 0
    ? 'No fit: none of the runs that were tried shows this trouble without contradicting the logs.'
    : 'No fit: these lines show no pod coming or going that the model could follow.';
}
