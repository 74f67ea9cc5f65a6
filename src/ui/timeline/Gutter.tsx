import type { Side } from '../../explain/compare/first-difference.ts';
import { Glossed } from '../kit/glossary/Glossed.tsx';
import { GroupNames } from './GroupNames.tsx';
import { FOLDED_KUBELETS } from './lanes/actorPlan.ts';
import { FoldButton } from './lanes/FoldButton.tsx';
import { useLanes } from './lanes/lanesStore.ts';
import type { ActorRow } from './layout/actors.ts';
import type { Layout } from './layout/layout.ts';
import { memoMark } from './marks/memoMark.ts';

export interface GutterWords {
  readonly beliefs: string;
  readonly events: string;
  /** What to call the two inputs that are compared, in place of A and B. */
  readonly sides?: Readonly<Record<Side, string>>;
}

export function runWords(comparing: boolean): GutterWords {
  return { beliefs: 'Who believes what', events: comparing ? 'What happens in A' : 'What happens' };
}

export function Gutter({
  layout: { beliefs, actors },
  words,
}: {
  readonly layout: Layout;
  readonly words: GutterWords;
}) {
  return (
    <div className="gutter">
      {!beliefs.isCondensed && (
        <h2 className="eyebrow" style={{ top: beliefs.lone ? 7 : 3 }}>
          {words.beliefs}{' '}
        </h2>
      )}
      {beliefs.groups.map((group) => (
        <GroupNames key={group.key} group={group} lone={beliefs.lone} sides={words.sides} />
      ))}
      {!beliefs.isCondensed && <hr style={{ top: actors.top }} />}
      {!beliefs.isCondensed && (
        <h2 className="eyebrow" style={{ top: actors.top + 7 }}>
          {words.events}
        </h2>
      )}
      {actors.rows.map(({ actor, top, height }) => (
        <ActorName
          key={actor.id === actors.foldControl ? 'fold' : actor.id}
          folds={actor.id === actors.foldControl}
          {...{ actor, top, height }}
        />
      ))}
    </div>
  );
}

interface ActorNameProps extends Pick<ActorRow, 'actor' | 'top' | 'height'> {
  readonly folds: boolean;
}

const ActorName = memoMark(function ActorName({ actor, top, height, folds }: ActorNameProps) {
  const folded = actor.id === FOLDED_KUBELETS;
  return (
    <div className="lane-name" style={{ top, height }}>
      {folds && (
        <FoldButton
          name="the kubelet lanes"
          open={!folded}
          onToggle={() => useLanes.setState({ kubeletsFolded: !folded })}
        />
      )}
      <b>
        <Glossed text={actor.title} />
      </b>
      <small title={actor.subtitle}>{actor.subtitle}</small>
    </div>
  );
});
