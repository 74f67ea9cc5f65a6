import { memo, useEffect, useLayoutEffect, useRef, type RefObject } from 'react';
import { useEscape } from '../kit/escape.ts';
import type { Strip } from '../kit/geometry/plotArea.ts';
import { onDemand } from '../kit/onDemand.tsx';
import { ONE_COLUMN, TALL_WINDOW } from '../kit/screens.ts';
import { useMedia } from '../kit/useMedia.ts';
import { useSize } from '../kit/useSize.ts';
import { useCompare } from '../state/compareStore.ts';
import { useOpenings } from '../state/openings.ts';
import { useWorkbench } from '../state/store.ts';
import { useView } from '../state/viewStore.ts';
import { Axis, AXIS_PX } from './Axis.tsx';
import { Gutter, runWords } from './Gutter.tsx';
import { FilterMenu } from './lanes/FilterMenu.tsx';
import { FilterNote } from './lanes/FilterNote.tsx';
import { LanesBelow } from './LanesBelow.tsx';
import { LegendButton } from './LegendButton.tsx';
import { Plot, type Slots } from './Plot.tsx';
import { useSteadyScene } from './steadyScene.ts';
import { useInView } from './useInView.ts';
import { usePicture } from './usePicture.ts';
import { useStillEvents } from './useStillEvents.ts';
import { reveal } from './viewport.ts';
import './timeline.css';

const GUTTER_PX = { wide: 146, narrow: 112 };
/** Room for the letters A and B. */
const COMPARING_PX = 16;
const NARROW_PX = 520;
const MARGIN_PX = 10;
const NARROWEST_PLOT_PX = 180;
/** What condensed lanes may take of a tall window, or of a page that scrolls. In any other they take the least that they can. */
const CONDENSED_PX = 166;

const TableView = onDemand(async () => (await import('./table/TableView.tsx')).TableView);

export function Timeline(slots: Slots) {
  const asTable = useView((state) => state.asTable);
  const isPicking = useView(({ holding }) => holding !== null);
  const opening = useOpenings();
  useEscape(() => useView.setState({ asTable: false }), asTable);
  useEscape(() => useView.setState({ holding: null }), isPicking);
  return asTable ? <TableView key={opening} /> : <Drawing {...slots} />;
}

function Drawing(slots: Slots) {
  const scroller = useRef<HTMLElement>(null);
  const size = useSize(scroller);
  const width = useView((state) => state.plotWidth);
  const inView = useInView(scroller, size.height);
  const comparing = useCompare((state) => state.pairing !== null);
  const condensed = useWorkbench(({ view }) => view === 'cluster');
  const narrow = size.width < NARROW_PX;
  const gutter = (narrow ? GUTTER_PX.narrow : GUTTER_PX.wide) + (comparing ? COMPARING_PX : 0);

  useLayoutEffect(() => {
    if (size.width > 0)
      useView.setState({ plotWidth: Math.max(size.width - gutter - MARGIN_PX, NARROWEST_PLOT_PX) });
  }, [size.width, gutter]);

  useEffect(
    () =>
      useWorkbench.subscribe((now, before) => {
        if (now.playheadMs !== before.playheadMs && !now.drag && useView.getState().range)
          reveal(now.playheadMs);
      }),
    [],
  );
  useEffect(() => useOpenings.subscribe(() => scroller.current?.scrollTo({ top: 0 })), []);

  return (
    <section
      ref={scroller}
      className="timeline"
      aria-label="Timeline"
      data-narrow={narrow}
      data-condensed={condensed}
    >
      {width > 0 && (
        <Lanes
          width={width}
          height={size.height - AXIS_PX}
          {...{ scroller, inView, gutter, comparing, slots }}
        />
      )}
    </section>
  );
}

interface LanesProps {
  readonly scroller: RefObject<HTMLElement | null>;
  readonly width: number;
  readonly height: number;
  readonly inView: Strip;
  readonly gutter: number;
  readonly comparing: boolean;
  readonly slots: Slots;
}

function Lanes({ scroller, width, height, inView, gutter, comparing, slots }: LanesProps) {
  const { isCondensed, plan } = useSteadyScene();
  const hasRoom = useMedia(`${TALL_WINDOW}, ${ONE_COLUMN} and (height >= 600px)`);
  // Condensed lanes give the room its height, and do not take theirs from it.
  const picture = usePicture(width, isCondensed ? (hasRoom ? CONDENSED_PX : 0) : height, inView);
  const [volume] = plan.unfolded;
  useStillEvents(scroller, height, picture);
  return (
    <>
      <div className="lanes" style={{ gridTemplateColumns: `${gutter}px 1fr` }} aria-busy={picture.gliding}>
        <div className="axis-row">
          {isCondensed ? (
            <p className="axis-volume soft" title={volume}>
              {volume !== undefined && 'volume '}
              <b>{volume}</b>
            </p>
          ) : (
            <LaneTools />
          )}
          <Axis area={picture.area} ruler={picture.ruler} />
        </div>
        {!isCondensed && <FilterNote left={gutter} />}
        <Gutter layout={picture.layout} words={runWords(comparing)} />
        <Plot picture={picture} {...slots} />
      </div>
      <LanesBelow scroller={scroller} height={height} actors={picture.layout.actors} />
    </>
  );
}

// Memoised, because the lanes are drawn again on every move of a drag and menus are costly.
const LaneTools = memo(function LaneTools() {
  return (
    <div className="lane-tools">
      <LegendButton />
      <FilterMenu />
    </div>
  );
});
