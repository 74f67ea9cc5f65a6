import type { MouseEvent } from 'react';
import { notesOf, type PlacedNote } from '../../../judge/notes.ts';
import { useCompare } from '../../state/compareStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { firstDifferenceFlag } from '../../timeline/marks/FirstDifference.tsx';
import type { SlotProps } from '../../timeline/Plot.tsx';
import { FLAG_PADDING, layoutFlags } from './flags.ts';
import { goToNote } from './goToNote.ts';
import './notes.css';

const FLAG_PX = 17;

/** The stems lie under the dots and their labels, and the flags over the playhead. */
export function NoteMarks({ layer, ...props }: SlotProps & { readonly layer: 'stems' | 'flags' }) {
  const notes = notesOf(useWorkbench((state) => state.analysis));
  // The side panel lists the notes for the keyboard and for screen readers.
  return (
    <g className={`note-${layer}`} aria-hidden>
      {layer === 'stems' ? <Stems notes={notes} {...props} /> : <Flags notes={notes} {...props} />}
    </g>
  );
}

interface LayerProps extends SlotProps {
  readonly notes: readonly PlacedNote[];
}

/** A note on an event reaches down to its dot, and a note at a time across every lane. */
function Stems({ notes, layout: { actors }, area }: LayerProps) {
  const dots = actors.rows.flatMap((row) => row.dots);
  return notes.map(({ index, atMs, eventId }) => {
    if (atMs === null) return null;
    const dot = dots.find(({ event }) => event.id === eventId);
    const x = dot?.x ?? area.scale.x(atMs);
    return (
      <g key={index}>
        <line x1={x} x2={x} y1={actors.top + FLAG_PX} y2={dot?.y ?? actors.bottom} />
        {dot && <circle cx={x} cy={dot.y} r={7.5} />}
      </g>
    );
  });
}

/** They stand in the strip beside the heading of the events, where no label goes. */
function Flags({ notes, layout: { actors }, area }: LayerProps) {
  const first = useCompare((state) => state.pairing?.first);
  const flags = layoutFlags(notes, area, first ? firstDifferenceFlag(first.atMs, area) : null);
  return flags.map(({ notes: own, numbers, text, left, right }) => (
    <g
      key={numbers}
      className="note-flag"
      transform={`translate(${left},${actors.top + 1})`}
      data-preview={own.map((note) => `${note.number}. ${note.text}`).join('\n')}
      onClick={(click) => goToNext(own, click)}
    >
      <rect width={right - left} height={FLAG_PX} rx={4} />
      <text className="strong" x={FLAG_PADDING} y={12.5}>
        {numbers}
      </text>
      {text && (
        <text x={area.measure(numbers, true) + 2 * FLAG_PADDING} y={12.5}>
          {text}
        </text>
      )}
    </g>
  ));
}

/** Each click on a shared flag goes to the next of its notes. */
function goToNext(notes: readonly PlacedNote[], click: MouseEvent): void {
  // The plot would take it for a click on an empty place.
  click.stopPropagation();
  const { playheadMs, selection } = useWorkbench.getState();
  const current = notes.findLastIndex(({ atMs, eventId }) => atMs === playheadMs && eventId === selection);
  const next = notes[(current + 1) % notes.length];
  if (next) goToNote(next);
}
