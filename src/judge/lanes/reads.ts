import { noteOf, type TraceEvent } from '../../model/trace.ts';
import { indexOf, nodeIn, type Frame, type History } from '../history/history.ts';

/** The event that last changed one thing about a volume, as of the event `index`. */
function lastWriter(
  frames: readonly Frame[],
  index: number,
  read: (frame: Frame) => unknown,
): TraceEvent | null {
  const written = frames.findLast((frame, place) => {
    const before = frames[place - 1];
    return indexOf(frame) <= index && before !== undefined && read(frame) !== read(before);
  });
  return written?.event ?? null;
}

/** A poll's cause is its own request, but what it learns comes from elsewhere. This finds where. */
export function sourceOfRead(event: TraceEvent, history: History): TraceEvent | null {
  const { volume, node, kind, detail } = event.route.about;
  const frames = volume === undefined ? undefined : history.frames.get(volume);
  if (!frames || !event.cause) return null;
  if (kind === 'node-read' && noteOf(event, 'kubelet-finished')?.error === null) {
    return lastWriter(frames, event.cause.index, (frame) => nodeIn(frame, node)?.published ?? null);
  }
  const endsPoll =
    detail?.includes('-poll') &&
    (noteOf(event, 'attach-succeeded') ??
      noteOf(event, 'detach-succeeded') ??
      noteOf(event, 'driver-finished')?.error === null);
  if (!endsPoll || noteOf(event.cause, 'cloud-served')?.staleFor) return null;
  return lastWriter(frames, event.cause.index, ({ cloud }) => cloud.attachment?.state);
}
