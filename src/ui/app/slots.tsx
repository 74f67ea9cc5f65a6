import { FaultWindows } from '../features/build/FaultWindows.tsx';
import { RaceStrip } from '../features/races/RaceStrip.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { useWorkbench } from '../state/store.ts';
import { useVisit } from '../state/visit.ts';
import type { SlotProps } from '../timeline/Plot.tsx';

const LessonMarks = onDemand(async () => (await import('../features/course/stage/Marks.tsx')).Marks);
const NoteMarks = onDemand(async () => (await import('../features/notes/NoteMarks.tsx')).NoteMarks);

const useHasNotes = () => useWorkbench(({ scenario }) => scenario.notes !== undefined);

function Under({ layout, area }: SlotProps) {
  const { rows } = layout.actors;
  const hasNotes = useHasNotes();
  return (
    <>
      {hasNotes && <NoteMarks layer="stems" layout={layout} area={area} />}
      <RaceStrip rows={rows} area={area} />
      <FaultWindows layer="bars" rows={rows} area={area} />
    </>
  );
}

function Over({ layout, area }: SlotProps) {
  const inCourse = useVisit(({ hash }) => hash !== null);
  const hasNotes = useHasNotes();
  return (
    <>
      <FaultWindows layer="tips" rows={layout.actors.rows} area={area} />
      {hasNotes && <NoteMarks layer="flags" layout={layout} area={area} />}
      {inCourse && <LessonMarks layout={layout} area={area} />}
    </>
  );
}

/** What the features draw on a run, on the page and in an exported picture alike. */
export const RUN_SLOTS = { Under, Over, fetchMarks: NoteMarks.fetch };
