import type { Side } from '../../explain/compare/first-difference.ts';
import { VIEW_MEANINGS } from '../kit/glossary/terms.ts';
import { SideMark } from '../kit/SideMark.tsx';
import { Tip } from '../kit/Tip.tsx';
import type { SpanLane } from './input.ts';
import { FoldButton } from './lanes/FoldButton.tsx';
import { setUnfolded, toggleListed } from './lanes/lanesStore.ts';
import type { Section } from './lanes/volumePlan.ts';
import { TWO_LINES_PX, type BeliefGroup } from './layout/beliefs.ts';
import { memoMark } from './marks/memoMark.ts';

interface BeliefNameProps extends Pick<SpanLane, 'view' | 'title' | 'subtitle' | 'meaning'> {
  readonly top: number;
  readonly height: number;
}

const BeliefName = memoMark(function BeliefName({
  view,
  title,
  subtitle,
  meaning,
  top,
  height,
}: BeliefNameProps) {
  return (
    <div className="lane-name" data-view={view} data-thin={height < TWO_LINES_PX} style={{ top, height }}>
      <Tip side="right" text={meaning ?? VIEW_MEANINGS[view]}>
        <b className="term" tabIndex={0}>
          {title}
        </b>
      </Tip>
      <small title={subtitle}>{subtitle}</small>
    </div>
  );
});

/** The gutter's part of one volume, or of the row that many share. */
export function GroupNames({
  group,
  lone,
  sides,
}: {
  readonly group: BeliefGroup;
  readonly lone: boolean;
  readonly sides?: Readonly<Record<Side, string>>;
}) {
  const { section, top, stacks, rows, tracks } = group;
  const marks = [
    ...(sides ? [] : stacks).map(({ side, top: stackTop }) => ({ side, middle: stackTop + 9 })),
    ...(rows.length > 0 ? tracks : []).map(({ side, top: trackTop, height }) => ({
      side,
      middle: trackTop + height / 2,
    })),
  ];
  return (
    <>
      {lone && section.kind === 'volume' ? (
        section.volume &&
        stacks.length > 0 && (
          <p className="gutter-volume" style={{ top: 23 }} title={section.volume}>
            about volume <b>{section.volume}</b>
          </p>
        )
      ) : (
        <>
          <hr style={{ top }} />
          <div className="section-name" style={{ top: stacks[0]?.top }}>
            <SectionButton section={section} />
          </div>
        </>
      )}
      {rows.map(({ lane: { id, view, title, subtitle, meaning }, ...place }) => (
        <BeliefName key={id} {...{ view, title, subtitle, meaning }} {...place} />
      ))}
      {marks.map(
        ({ side, middle }, index) =>
          side && (
            <SideMark key={index} side={side} name={sides?.[side]} style={{ top: Math.round(middle) - 7 }} />
          ),
      )}
    </>
  );
}

const SectionButton = memoMark(function SectionButton({ section }: { readonly section: Section }) {
  if (section.kind === 'volume') {
    const { volume, open, troubled } = section;
    return (
      <FoldButton
        name={`volume ${volume}`}
        open={open}
        troubled={troubled}
        onToggle={() => setUnfolded(volume, !open)}
      >
        {troubled && '≠ '}
        {volume}
      </FoldButton>
    );
  }
  const { condition, volumes, listed } = section;
  const troubled = condition === 'troubled';
  const text = `${volumes.length} ${troubled ? 'more troubled' : 'untroubled'}`;
  return (
    <FoldButton
      name={`${text} volumes`}
      open={listed}
      troubled={troubled}
      onToggle={() => toggleListed(condition)}
    >
      {text}
    </FoldButton>
  );
});
