import { explainEvent } from '../../../../explain/explain-event.ts';
import { formatTime } from '../../../../scenario/text.ts';
import { describeDrag } from '../../../timeline/editing/describeDrag.ts';
import { DelayField } from '../../../timeline/editing/EditControls.tsx';
import { Glossed } from '../../../kit/glossary/Glossed.tsx';
import { selectedEvent, useWorkbench } from '../../../state/store.ts';

/** Tells of the selected event or the drag under way, in place of the side panel. */
export function EventStrip({ movable }: { readonly movable: boolean }) {
  const analysis = useWorkbench((state) => state.analysis);
  const drag = useWorkbench((state) => state.drag);
  const event = useWorkbench(selectedEvent);

  const words = () => {
    if (drag) return describeDrag(drag, analysis).text;
    if (event) {
      return (
        <>
          <b>{event.label}</b> <span className="soft">at {formatTime(event.atMs)}.</span>{' '}
          <Glossed text={explainEvent(analysis, event).description} />
        </>
      );
    }
    return (
      <span className="soft">
        {movable
          ? 'Drag a dot sideways to move it in time. Or choose one with ← and →, and type its delay here.'
          : 'Click a dot, or press ← and →, to read here what it does.'}
      </span>
    );
  };

  return (
    <div className="event-strip" role="note" aria-label="Selected event">
      <p>{words()}</p>
      {movable && event && !drag && (
        <div key={event.id} className="event-strip-delay">
          <DelayField event={event} />
        </div>
      )}
    </div>
  );
}
