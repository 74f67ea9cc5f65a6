import type { ComponentType } from 'react';
import type { Side } from '../../../explain/compare/first-difference.ts';
import { noteLines } from '../../../explain/export/notes.ts';
import { CAVEAT, inferredNoteOf, startOf, titleOf, versionOf } from '../../../explain/export/outline.ts';
import type { Analysis } from '../../../judge/types.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { BADGES } from '../../kit/badges.tsx';
import { SideMark } from '../../kit/SideMark.tsx';
import { useCompare } from '../../state/compareStore.ts';
import { runNames } from '../../state/rival.ts';
import { useWorkbench } from '../../state/store.ts';
import { Axis } from '../../timeline/Axis.tsx';
import { Gutter, runWords } from '../../timeline/Gutter.tsx';
import { FilterNote } from '../../timeline/lanes/FilterNote.tsx';
import { Plot, type Slots } from '../../timeline/Plot.tsx';
import { useSteadyScene } from '../../timeline/steadyScene.ts';
import { usePicture } from '../../timeline/usePicture.ts';
import { axisOf } from '../../timeline/viewport.ts';

// The size is fixed, so that a picture does not depend on the window that it was made in.
const GUTTER_PX = 166;
const PLOT_PX = 1100;
const MARGIN_PX = 14;
const WIDTH_PX = GUTTER_PX + PLOT_PX + MARGIN_PX;
const LANES_PX = { whole: 640, condensed: 180 };
const MOST_BARS = 8;
const EVERY_LANE = { top: 0, bottom: Infinity };

/** What the other features draw in an exported picture. */
export interface PosterParts {
  readonly slots: Slots;
  readonly Cluster: ComponentType<{ readonly width: number }>;
  readonly Downtime: ComponentType<{ readonly most: number }>;
}

/** What an exported picture shows: the verdict above the page's own view, with no lane scrolled away. */
export function Poster({ slots, Cluster, Downtime }: PosterParts) {
  const analysis = useWorkbench((state) => state.analysis);
  const pairing = useCompare((state) => state.pairing);
  const scene = useSteadyScene();
  const { isCondensed } = scene;
  const [volume] = scene.plan.unfolded;
  const picture = usePicture(PLOT_PX, LANES_PX[isCondensed ? 'condensed' : 'whole'], EVERY_LANE);
  const { isTrueScale, tailMs } = axisOf(scene, PLOT_PX);
  // Even in true scale, the time after the story is squeezed into a stub.
  const axisWords = isTrueScale
    ? `The time axis is linear up to ${formatInstant(analysis.scenario, tailMs)}.`
    : 'The time axis is not linear.';
  const notes = noteLines(analysis);
  const [nameA, nameB] = pairing ? runNames(pairing.rival, analysis, pairing.other) : [];

  return (
    <div className="poster" style={{ width: WIDTH_PX }}>
      <Verdict run={analysis} side={pairing ? 'A' : undefined} name={nameA} />
      {pairing && <Verdict run={pairing.other} side="B" name={nameB} />}
      <div className="poster-run">
        {pairing && <h2 className="eyebrow">Run A</h2>}
        {isCondensed && <Cluster width={WIDTH_PX} />}
        <Downtime most={MOST_BARS} />
      </div>
      <div className="lanes" style={{ gridTemplateColumns: `${GUTTER_PX}px 1fr` }}>
        <p className="axis-volume soft">
          {isCondensed && volume !== undefined && (
            <>
              volume <b>{volume}</b>
            </>
          )}
        </p>
        <Axis area={picture.area} ruler={picture.ruler} />
        {!isCondensed && <FilterNote left={GUTTER_PX} />}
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
        <p>{[CAVEAT, axisWords, startOf(analysis.scenario)].join(' ').trim()}</p>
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
