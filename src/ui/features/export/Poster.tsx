import type { Side } from '../../../explain/compare/first-difference.ts';
import { noteLines } from '../../../explain/export/notes.ts';
import { CAVEAT, inferredNoteOf, startOf, titleOf, versionOf } from '../../../explain/export/outline.ts';
import type { Analysis } from '../../../judge/types.ts';
import { BADGES } from '../../kit/badges.tsx';
import { SideMark } from '../../kit/SideMark.tsx';
import { useCompare } from '../../state/compareStore.ts';
import { runNames } from '../../state/rival.ts';
import { useWorkbench } from '../../state/store.ts';
import { Axis } from '../../timeline/Axis.tsx';
import { Gutter, runWords } from '../../timeline/Gutter.tsx';
import { FilterNote } from '../../timeline/lanes/FilterNote.tsx';
import { Plot, type Slots } from '../../timeline/Plot.tsx';
import { usePicture } from '../../timeline/usePicture.ts';

// The size is fixed, so that a picture does not depend on the window that it was made in.
const GUTTER_PX = 166;
const PLOT_PX = 1100;
const MARGIN_PX = 14;
const LEAST_HEIGHT_PX = 640;
const EVERY_LANE = { top: 0, bottom: Infinity };

/** What an exported picture shows: the verdict above the page's own timeline, with no lane scrolled away. */
export function Poster(slots: Slots) {
  const analysis = useWorkbench((state) => state.analysis);
  const pairing = useCompare((state) => state.pairing);
  const picture = usePicture(PLOT_PX, LEAST_HEIGHT_PX, EVERY_LANE);
  const notes = noteLines(analysis);
  const [nameA, nameB] = pairing ? runNames(pairing.rival, analysis, pairing.other) : [];

  return (
    <div className="poster" style={{ width: GUTTER_PX + PLOT_PX + MARGIN_PX }}>
      <Verdict run={analysis} side={pairing ? 'A' : undefined} name={nameA} />
      {pairing && <Verdict run={pairing.other} side="B" name={nameB} />}
      <div className="lanes" style={{ gridTemplateColumns: `${GUTTER_PX}px 1fr` }}>
        <span />
        <Axis area={picture.area} ruler={picture.ruler} />
        <FilterNote left={GUTTER_PX} />
        <Gutter layout={picture.layout} words={runWords(pairing !== null)} />
        <Plot picture={picture} {...slots} />
      </div>
      {notes.length > 0 && (
        <div className="poster-notes">
          <h2 className="eyebrow">Notes</h2>
          {notes.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      )}
      <footer className="soft">
        <p>
          <b>{titleOf(analysis.scenario)}</b> · {versionOf(analysis.scenario)}
        </p>
        <p>{[CAVEAT, 'The time axis is not linear.', startOf(analysis.scenario)].join(' ').trim()}</p>
      </footer>
    </div>
  );
}

function Verdict({
  run,
  side,
  name,
}: {
  readonly run: Analysis;
  readonly side?: Side;
  readonly name?: string;
}) {
  const { icon: Icon } = BADGES[run.verdict];
  const inferred = inferredNoteOf(run);
  return (
    <div className="verdict" data-verdict={run.verdict}>
      {side && <SideMark side={side} />}
      <span className="verdict-badge">
        <Icon size={14} strokeWidth={3} />
        {run.verdictTitle}
      </span>
      <div>
        <p className="verdict-summary">{run.summary}</p>
        <p className="soft">{[name, run.circumstances].filter(Boolean).join(' · ')}</p>
        {inferred && <p className="soft">{inferred}</p>}
      </div>
    </div>
  );
}
