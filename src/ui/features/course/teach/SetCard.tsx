import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import {
  CHALLENGE_LIMITS,
  packChallenges,
  unpackChallenges,
  type ChallengeSet,
} from '../../../../course/lessons/challenge.ts';
import { inWords } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { LinkField } from '../../../kit/LinkField.tsx';
import { useBaseAddress } from '../../../state/useBaseAddress.ts';
import { useWorkbench } from '../../../state/store.ts';
import { KIND_NAMES } from '../lesson/Choices.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { addChallenge, changeSet, moveChallenge, removeChallenge, useDraftSet } from './draftSet.ts';
import { TextField } from './fields.tsx';
import { goalOfKind, soundnessOf } from './goals.ts';
import { ReopenLink } from './ReopenLink.tsx';

export function SetCard() {
  const { set, lost, problem } = useDraftSet();
  const { challenges } = set;
  const hasNotes = useWorkbench(({ scenario }) => scenario.notes !== undefined);

  function add() {
    const { scenario, analysis } = useWorkbench.getState();
    addChallenge(scenario, goalOfKind(analysis.findings.length > 0 ? 'mend' : 'break', analysis));
  }

  return (
    <section className="card" aria-label="Your challenges">
      <div className="card-body">
        <h2>Your challenges</h2>
        <p>
          A challenge starts from the run on screen. That is your own from the workbench, until you choose
          another above or drag its dots.
          {hasNotes && ' Its notes are left out, since they may give the answer away.'}
        </p>
        <div className="row">
          <Button
            variant={challenges.length === 0 ? 'primary' : 'plain'}
            icon={Plus}
            disabled={challenges.length >= CHALLENGE_LIMITS.challenges}
            onClick={add}
          >
            Make a challenge of this run
          </Button>
          <ReopenLink />
        </div>
        {problem && (
          <Callout tone="warning">
            This browser is not keeping your challenges. {problem.message} The link holds them all.
          </Callout>
        )}
        <ol className="plain-list set-list">
          {challenges.map((challenge, index) => {
            const name = challenge.title.trim() || `Challenge ${index + 1}`;
            const { flaw, isUnsolved } = soundnessOf(challenge);
            return (
              <li key={index} className="box item-row">
                <button type="button" onClick={() => useDraftSet.setState({ open: index })}>
                  {index + 1}. {name} <span className="tag">{KIND_NAMES[challenge.goal.kind]}</span>{' '}
                  {flaw && <span className="tag tag-warning">cannot be played</span>}
                  {isUnsolved && <span className="tag tag-warning">no known solution</span>}
                </button>
                <Button
                  variant="quiet"
                  icon={ArrowUp}
                  aria-label={`Move ${name} up`}
                  disabled={index === 0}
                  onClick={() => moveChallenge(index, index - 1)}
                />
                <Button
                  variant="quiet"
                  icon={ArrowDown}
                  aria-label={`Move ${name} down`}
                  disabled={index === challenges.length - 1}
                  onClick={() => moveChallenge(index, index + 1)}
                />
                <Button
                  variant="quiet"
                  icon={Trash2}
                  aria-label={`Remove ${name}`}
                  onClick={() => removeChallenge(index)}
                />
              </li>
            );
          })}
        </ol>
        {lost && (
          <p>
            <Button variant="link" onClick={() => changeSet(lost.set)}>
              {lost.by === 'removal'
                ? 'Bring back the one that was removed'
                : 'Bring back the set that was replaced'}
            </Button>
          </p>
        )}
        {challenges.length > 1 && (
          <TextField
            isTitle
            label="Title of the set"
            value={set.title}
            onChange={(title) => changeSet({ title })}
          />
        )}
        {challenges.length > 0 && <SetLink set={set} />}
      </div>
    </section>
  );
}

/** A link is offered only if it would open and every challenge in it can be played. */
function linkTo(set: ChallengeSet): { readonly hash: string } | { readonly refusal: string } {
  if (set.challenges.some((challenge) => soundnessOf(challenge).flaw))
    return { refusal: 'Open each challenge that cannot be played to see why.' };
  try {
    const packed = packChallenges(set);
    unpackChallenges(packed);
    return { hash: `#challenge/${packed}` };
  } catch (error) {
    return { refusal: `${error instanceof Error ? error.message : ''} Split the set in two.` };
  }
}

function SetLink({ set }: { readonly set: ChallengeSet }) {
  const made = useMemo(() => linkTo(set), [set]);
  const { address } = useBaseAddress();
  if ('refusal' in made) return <Callout tone="warning">There is no link yet. {made.refusal}</Callout>;
  const unsolved = set.challenges.flatMap((challenge, index) =>
    soundnessOf(challenge).isUnsolved ? [String(index + 1)] : [],
  );

  return (
    <>
      {unsolved.length > 0 && (
        <Callout tone="warning">
          No solution is known for {unsolved.length > 1 ? 'challenges' : 'challenge'} {inWords(unsolved)}, so
          learners may be unable to finish. Keep a solution before you send the link.
        </Callout>
      )}
      <p className="eyebrow">Link to {set.challenges.length > 1 ? 'all of them, in this order' : 'it'}</p>
      <LinkField key={made.hash} link={address + made.hash} />
      <div className="share-line">
        <span className="soft fine">The link holds everything, solutions included. Nothing is uploaded.</span>
        <LinkButton href={made.hash}>Try it</LinkButton>
      </div>
    </>
  );
}
