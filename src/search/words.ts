import { titleOf, versionOf } from '../explain/export/outline.ts';
import { counted, formatCount, formatSpan, formatTime, inWords } from '../scenario/text.ts';
import { BOUNDS } from './bounds.ts';
import { DISRUPTIONS, type SearchFault } from './moves.ts';
import type { Progress, Search } from './types.ts';
import type { RaceWindow } from './windows.ts';

export const FAULT_NAMES: Readonly<Record<SearchFault, string>> = {
  'stale-read': 'stale reads',
  throttle: 'throttled calls',
  'lost-reply': 'lost replies',
  'controller-restart': 'controller restarts',
  'kubelet-stop': 'kubelet stops',
  denied: 'denied calls',
  unreachable: 'calls that never arrive',
  'create-fails': 'creates that fail late',
  'slow-mount': 'slow mounts',
  'extra-mount': 'extra mounts',
  partition: 'nodes cut off',
  'attacher-stop': 'attacher stops',
  'network-interface': 'network interfaces',
  drain: 'drains',
  'consolidate-node': 'consolidations',
  'spot-interruption': 'spot notices',
  'shutdown-node': 'graceful shutdowns',
  rollout: 'rollouts',
  'remove-finalizer': 'finalizer removals',
  'aws-delete': 'disk deletions in AWS',
  'openstack-delete': 'disk deletions in OpenStack',
};

/** Names the scenario that a search is of. `leftOut` is the number of its edits that the search goes without. */
export function describeSubject({ scenario }: Search, leftOut = 0): string {
  const kept = scenario.edits.length;
  const edits =
    leftOut > 0 ? `, without its ${counted(leftOut, 'edit')}` : `, with its ${counted(kept, 'edit')}`;
  return `Search of “${titleOf(scenario)}” on ${versionOf(scenario)}${leftOut + kept > 0 ? edits : ''}.`;
}

/** What a search came to. Finding nothing is never said to prove anything. */
export function describeOutcome({ finding }: Search, progress: Progress): string {
  const { races, unshrunk, runs, baseVerdict } = progress;
  const subject = finding ? ` to ${finding}` : '';
  const found = races.length + unshrunk;
  const unlisted = unshrunk > 0 ? ` The search stopped before it could shrink and list ${unshrunk}.` : '';
  const outcome =
    found > 0
      ? `Found ${counted(found, 'race')}${subject} in ${counted(runs, 'run')}.${unlisted}`
      : `Found no race${subject} in ${counted(runs, 'run')}. That is no proof that there is none.`;
  return baseVerdict === 'healthy'
    ? outcome
    : `${outcome} The run ${baseVerdict === 'healed' ? 'already goes wrong for a time' : `is already ${baseVerdict}`}, which can hide races; its own findings do not count.`;
}

function describeCoverage({ seed }: Search, { runs, singles }: Progress): string {
  if (singles === null) return 'The search stopped before its first runs were counted.';
  if (singles === 0) return 'This scenario gives the search nothing to move.';
  if (runs < singles) return `Tried ${formatCount(runs)} of the ${counted(singles, 'single change')}.`;
  const combinations = `${counted(runs - singles, 'combination')} of up to ${BOUNDS.movesCombined} (seed ${seed})`;
  return `Tried all ${counted(singles, 'single change')}${runs > singles ? `, then ${combinations}` : ''}.`;
}

function describeFaults({ faults }: Search): string[] {
  const lengths = (lengthsMs: readonly number[]) => lengthsMs.map(formatSpan).join(' or ');
  const bounds: Partial<Record<SearchFault, string>> = {
    'stale-read': `missing up to ${BOUNDS.changesMissed} changes`,
    'controller-restart': lengths(BOUNDS.controllerOutagesMs),
    'kubelet-stop': lengths(BOUNDS.kubeletOutagesMs),
    denied: lengths(BOUNDS.windowsMs),
    unreachable: lengths(BOUNDS.windowsMs),
    'create-fails': lengths(BOUNDS.windowsMs),
    'slow-mount': `taking ${formatSpan(BOUNDS.slowMountMs)}`,
    'extra-mount': lengths(BOUNDS.windowsMs),
    partition: lengths(BOUNDS.partitionsMs),
    'attacher-stop': lengths(BOUNDS.attacherOutagesMs),
    'network-interface': lengths(BOUNDS.interfacesMs),
  };
  const listed = (kinds: readonly SearchFault[]) =>
    inWords(
      kinds.map((kind) => FAULT_NAMES[kind] + (bounds[kind] ? ` (${bounds[kind]})` : '')),
      kinds.length,
    );
  const lasting = DISRUPTIONS.filter((kind) => faults.includes(kind));
  const passing = faults.filter((fault) => !lasting.some((kind) => kind === fault));
  return [
    passing.length === 0
      ? 'No fault was allowed.'
      : `Faults allowed, each of which ends: ${listed(passing)}.`,
    ...(lasting.length > 0
      ? [`Actions allowed where they fit the scenario, and never undone: ${listed(lasting)}.`]
      : []),
  ];
}

/** What was tried, and what was not, a sentence each. */
export function describeBounds(search: Search, progress: Progress): string[] {
  const { undecided } = progress;
  return [
    describeCoverage(search, progress),
    `A change moves an action into a gap between events, delays another event by up to ${formatSpan(BOUNDS.longestDelayMs)}, ` +
      `makes it instant, or holds it behind one of the next ${BOUNDS.overtaken}. Polls and retries are touched in their ` +
      `first ${BOUNDS.rounds} rounds. A result is then shrunk, which shortens and rounds its times.`,
    ...describeFaults(search),
    ...(undecided > 0 ? [`${counted(undecided, 'run')} met a limit before settling.`] : []),
  ];
}

/** A time to the millisecond, such as `1 min 8.049 s`, since a window's boundary is known that well. */
function formatBoundary(ms: number): string {
  const seconds = `${(ms % 60_000) / 1000} s`;
  return ms < 60_000 ? seconds : `${Math.floor(ms / 60_000)} min ${seconds}`;
}

/** A window's width in words. The last one ends only where the sweep does, and nothing is known beyond. */
export function describeWidth(window: RaceWindow, windows: readonly RaceWindow[]): string {
  if (windows.length === 1) return `wherever it lands up to ${formatTime(window.toMs)}`;
  const width = `${formatSpan(window.toMs - window.fromMs + 1)} wide`;
  return window === windows.at(-1) ? `at least ${width}` : width;
}

/** Where a window lies and how wide it is. */
export function describeWindow(window: RaceWindow, windows: readonly RaceWindow[]): string {
  const width = describeWidth(window, windows);
  if (windows.length === 1) return width;
  return window === windows.at(-1)
    ? `from ${formatBoundary(window.fromMs)}, ${width}`
    : `${formatBoundary(window.fromMs)} to ${formatBoundary(window.toMs)}, ${width}`;
}
