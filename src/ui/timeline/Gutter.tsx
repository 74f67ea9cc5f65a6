import { Fragment, memo } from 'react';
import type { BeliefLane } from '../../analysis/types.ts';
import { VIEW_MEANINGS } from '../glossary/terms.ts';
import { Glossed } from '../glossary/Glossed.tsx';
import { Tip } from '../kit/Tip.tsx';
import type { Layout } from './layout/layout.ts';

// Memoised, because the gutter is drawn again on every move of a drag and tips are costly.
const ViewTitle = memo(function ViewTitle({ view, title }: Pick<BeliefLane, 'view' | 'title'>) {
  return (
    <Tip side="right" text={VIEW_MEANINGS[view]}>
      <b className="term" tabIndex={0}>
        {title}
      </b>
    </Tip>
  );
});

export function Gutter({ layout: { beliefs, actors } }: { readonly layout: Layout }) {
  return (
    <div className="gutter">
      {beliefs.groups.map(({ volume, top, bandsTop, rows }, index) => (
        <Fragment key={volume}>
          {index > 0 && <hr style={{ top }} />}
          <div style={{ top: bandsTop + 1 }}>
            {index === 0 && <h2 className="eyebrow">Who believes what</h2>}
            <p className="gutter-volume" title={volume}>
              about volume <b>{volume}</b>
            </p>
          </div>
          {rows.map(({ lane, top: laneTop, height }) => (
            <div key={lane.id} className="lane-name" data-view={lane.view} style={{ top: laneTop, height }}>
              <ViewTitle view={lane.view} title={lane.title} />
              <small title={lane.subtitle}>{lane.subtitle}</small>
            </div>
          ))}
        </Fragment>
      ))}
      <hr style={{ top: actors.top }} />
      <h2 className="eyebrow" style={{ top: actors.top + 7 }}>
        What happens
      </h2>
      {actors.rows.map(({ actor, top, height }) => (
        <div key={actor.id} className="lane-name" style={{ top, height }}>
          <b>
            <Glossed text={actor.title} />
          </b>
          <small title={actor.subtitle}>{actor.subtitle}</small>
        </div>
      ))}
    </div>
  );
}
