import { counted, formatSpan, formatTime } from '../../../../scenario/text.ts';
import type { Sweep } from '../../../../search/landings.ts';
import type { RaceWindow, RaceWindows } from '../../../../search/windows.ts';
import { describeWindow } from '../../../../search/words.ts';
import { moveTo } from '../../../state/move.ts';
import { Section } from '../../../kit/Section.tsx';
import { useRested } from '../../../state/restedStore.ts';
import { selectedEvent } from '../../../state/store.ts';
import { roundestBetween } from '../../../kit/geometry/roundest.ts';
import { VerdictWord } from '../../../kit/badges.tsx';
import { useWindows } from '../../../state/windowsStore.ts';
import './windows.css';

/** A landing goes no further than this into a window, which may be hours wide. */
const REACH_MS = 20_000;

function landIn({ fromMs, toMs }: RaceWindow, { eventId, plannedMs }: Sweep): void {
  if (plannedMs >= fromMs && plannedMs <= toMs) return moveTo(eventId, plannedMs);
  const [from, to] =
    fromMs > plannedMs
      ? [fromMs, Math.min(toMs, fromMs + REACH_MS)]
      : [Math.max(fromMs, toMs - REACH_MS), toMs];
  moveTo(eventId, plannedMs + roundestBetween(from - plannedMs, to - plannedMs).ms);
}

/** Keeps a line from ending within a time such as `6 min 30 s`. */
function unbroken(text: string): string {
  return text.replace(/(?<=\d) |(?<=min|\bh) (?=\d)/g, '\u00a0');
}

function describeEffort({ runs, unsureMs, done }: RaceWindows, { toMs }: Sweep): string {
  if (!done) return 'Still looking for narrower windows…';
  const doubt = unsureMs > 0 ? ` One narrower than ${formatSpan(unsureMs)} could have been missed.` : '';
  return `From ${counted(runs, 'run')}, with landings up to ${formatTime(toMs)}.${doubt}`;
}

/** The strip in words. Choosing a window moves the event into it. */
export function List() {
  const { sweep, result, failed } = useWindows();
  const atMs = useRested((state) => selectedEvent(state)?.atMs ?? -1);
  const selection = useRested((state) => state.selection);
  if (sweep?.eventId !== selection) return null;
  return (
    <Section title="If it lands at another time">
      {result && (
        <ol className="race-windows">
          {result.windows.map((window) => (
            <li key={window.fromMs}>
              <button
                type="button"
                aria-current={atMs >= window.fromMs && atMs <= window.toMs}
                title={window.findings.join(', ') || undefined}
                onClick={() => landIn(window, sweep)}
              >
                <VerdictWord verdict={window.verdict} />{' '}
                <span>{unbroken(describeWindow(window, result.windows))}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
      <p className="soft fine">
        {failed
          ? 'The worker that tries other times has failed. Reload the page to start it again.'
          : result
            ? describeEffort(result, sweep)
            : 'Trying other times…'}
      </p>
    </Section>
  );
}
