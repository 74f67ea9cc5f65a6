import { counted, inWords } from '../scenario/text.ts';
import { lineCounts, type Overview, type Reproduction } from './inquiry.ts';
import { capitalised } from './words.ts';

function withoutDiagnosis({ volume, observedRun, sources, worries }: Overview): string {
  const { disagreements, setbacks, recovers, stuckPods, unreadWarnings } = worries;
  const [[disagreement], [stuck], [warning]] = [disagreements, stuckPods, unreadWarnings];
  if (disagreement) return `The snapshots disagree: ${disagreement}.`;
  const unread = warning && `the warning at ${warning} was not understood`;
  if (observedRun.marks.length === 0) {
    const nothing =
      volume.id === null
        ? 'No line tells of a volume being attached, mounted or deleted'
        : 'The volume is named, but no line tells what happened to it';
    return unread ? `${nothing}, and ${unread}.` : `${nothing}.`;
  }
  const seen = inWords(setbacks);
  if (volume.troubled)
    return `${capitalised(seen || 'something goes wrong')}, but these logs do not point to any bug in the library.`;
  const passing = seen && recovers ? `${seen}, though a later step succeeds` : seen;
  const doubts = [stuck && `pod ${stuck.pod} is ${stuck.phase}`, passing, unread].flatMap(
    (clause) => clause || [],
  );
  if (doubts.length > 0) return `${capitalised(doubts.join(', and '))}. That is too little to name a bug.`;
  return lineCounts(sources).unread > 0
    ? 'No diagnosis: the lines that were understood show nothing going wrong.'
    : 'No diagnosis: these lines show nothing going wrong.';
}

/** The diagnosis of one volume, in a sentence. */
export function conclusionOf(overview: Overview): string {
  const [best, rival] = overview.diagnoses;
  if (!best) return withoutDiagnosis(overview);
  if (best.confidence !== 'low') return `These logs fit “${best.title}”.`;
  return rival
    ? `“${best.title}” fits best, but other bugs leave much the same lines.`
    : `“${best.title}” might fit, but these logs are too thin to tell.`;
}

export function closenessOf({ events, contradictions }: Reproduction): string {
  const matched = events.filter(({ outcome }) => outcome === 'matched').length;
  const but =
    contradictions.length > 0
      ? `, but contradicts the logs in ${counted(contradictions.length, 'place')}`
      : '';
  return `The run matches ${matched} of ${counted(events.length, 'observed event')}${but}.`;
}

export function whyNoFit({ volume, worries }: Overview): string {
  return volume.troubled || worries.setbacks.length + worries.stuckPods.length > 0
    ? 'No fit: none of the runs that were tried shows the trouble in these logs.'
    : 'No fit: these lines show no pod coming or going that the model could follow.';
}
