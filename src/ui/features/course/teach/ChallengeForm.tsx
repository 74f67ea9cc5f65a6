import { dequal } from 'dequal';
import { Pin, Plus } from 'lucide-react';
import { useLayoutEffect, useState } from 'react';
import { findingInWords } from '../../../../course/challenge-step.ts';
import { runOf } from '../../../../course/judging.ts';
import { CHALLENGE_LIMITS, type Challenge } from '../../../../course/lessons/challenge.ts';
import { sameEdits } from '../../../../library/likeness.ts';
import { FINDING_KINDS } from '../../../../scenario/names.ts';
import { formatTime } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { selectedEvent, useWorkbench } from '../../../state/store.ts';
import { useStage } from '../stage/stage.ts';
import { changeChallenge, closeChallenge, newChallengeId } from './draftSet.ts';
import { SelectField, TextField } from './fields.tsx';
import { GOAL_KINDS, goalOfKind, soundnessOf, majorEvents } from './goals.ts';

interface PartProps {
  readonly challenge: Challenge;
}

export function ChallengeForm({ index, challenge }: PartProps & { readonly index: number }) {
  const { title, brief, debrief, hints, goal } = challenge;
  const { flaw, isUnsolved } = soundnessOf(challenge);
  const isMoved = useWorkbench(({ scenario }) => !sameEdits(scenario, challenge.scenario));
  const [addedHint, setAddedHint] = useState<number>();

  return (
    <section className="card" aria-label="Challenge">
      <div className="card-body">
        <h2>Challenge {index + 1}</h2>
        <TextField
          isTitle
          label="Title"
          autoFocus
          value={title}
          onChange={(text) => changeChallenge({ title: text })}
        />
        <TextField
          label="What the learner is told"
          value={brief}
          onChange={(text) => changeChallenge({ brief: text })}
        />
        <GoalFields challenge={challenge} />
        {(goal.kind === 'break' || goal.kind === 'mend') && <Solution challenge={challenge} />}
        <div aria-live="polite">
          {isMoved && (goal.kind === 'predict' || goal.kind === 'diagnose') && (
            <Callout tone="warning">
              Learners get the run without the moves that you have just made.{' '}
              <Button variant="link" onClick={() => useWorkbench.getState().edit(challenge.scenario)}>
                Show their run
              </Button>
            </Callout>
          )}
          {flaw && <Callout tone="warning">{flaw}</Callout>}
          {isUnsolved && (
            <Callout tone="warning">
              No solution is known. The goal may be out of reach, and there will be no “Show me”.
            </Callout>
          )}
        </div>
        {hints.map((hint, at) => (
          <TextField
            key={at}
            label={`Hint ${at + 1}`}
            autoFocus={at === addedHint}
            value={hint}
            onChange={(text) => changeChallenge({ hints: hints.with(at, text) })}
            onRemove={() => changeChallenge({ hints: hints.toSpliced(at, 1) })}
          />
        ))}
        <div>
          <Button
            icon={Plus}
            disabled={hints.length >= CHALLENGE_LIMITS.hints}
            onClick={() => {
              setAddedHint(hints.length);
              changeChallenge({ hints: [...hints, ''] });
            }}
          >
            Add a hint
          </Button>
        </div>
        <Notes challenge={challenge} />
        <TextField
          label="What they read after solving it"
          value={debrief}
          onChange={(text) => changeChallenge({ debrief: text })}
        />
      </div>
      <footer className="card-footer">
        <span className="card-gap" />
        <Button variant="primary" onClick={closeChallenge}>
          Done
        </Button>
      </footer>
    </section>
  );
}

function GoalFields({ challenge: { id, goal, scenario } }: PartProps) {
  const start = runOf(scenario);
  const [opened] = useState({ id, goal });
  // Whoever met the old goal has not met the new one, so it is another challenge until the goal is changed back.
  const aimAt = (next: Challenge['goal']) => ({
    goal: next,
    id: dequal(next, opened.goal) ? opened.id : newChallengeId(),
  });
  return (
    <>
      <SelectField
        label="Goal"
        value={goal.kind}
        options={GOAL_KINDS}
        onChange={(kind) =>
          changeChallenge({
            ...aimAt(kind === opened.goal.kind ? opened.goal : goalOfKind(kind, start)),
            solution: undefined,
          })
        }
      />
      {goal.kind === 'break' && (
        <SelectField
          label="What must go wrong"
          value={goal.finding}
          options={FINDING_KINDS.map((kind) => [kind, findingInWords(kind, scenario)] as const)}
          onChange={(finding) => changeChallenge(aimAt({ kind: 'break', finding }))}
        />
      )}
      {goal.kind === 'predict' && (
        <SelectField
          label="Pause after"
          value={goal.pauseAfter}
          options={majorEvents(start).map(
            ({ id, label, atMs }) => [id, `${label}, at ${formatTime(atMs)}`] as const,
          )}
          onChange={(pauseAfter) => changeChallenge(aimAt({ kind: 'predict', pauseAfter }))}
        />
      )}
    </>
  );
}

function Solution({ challenge: { scenario: start, solution } }: PartProps) {
  const scenario = useWorkbench((state) => state.drag?.before.scenario ?? state.scenario);
  const edit = useWorkbench((state) => state.edit);
  return (
    <div className="teach-field">
      <span className="eyebrow">Solution, for “Show me”</span>
      <p className="soft fine">
        {solution
          ? 'One is kept. Any other that meets the goal passes too.'
          : 'Solve it on the timeline, and keep that run.'}
      </p>
      <div className="row">
        <Button
          disabled={scenario === start || scenario === solution}
          onClick={() => changeChallenge({ solution: scenario })}
        >
          Keep the run on screen
        </Button>
        {solution && (
          <>
            <Button variant="quiet" onClick={() => edit(solution)}>
              Show it
            </Button>
            <Button variant="quiet" onClick={() => changeChallenge({ solution: undefined })}>
              Drop it
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

function Notes({ challenge: { notes } }: PartProps) {
  const analysis = useWorkbench((state) => state.analysis);
  const selected = useWorkbench(selectedEvent);
  const [addedOn, setAddedOn] = useState<string>();
  useLayoutEffect(() => {
    useStage.setState({ marking: { pins: notes.map(({ on }) => on) } });
    return () => useStage.setState({ marking: { pins: [] } });
  }, [notes]);

  return (
    <>
      {notes.map(({ on, say }, at) => (
        <TextField
          key={on}
          label={`Note ${at + 1}, on ${analysis.event(on)?.label ?? 'an event of another run'}`}
          autoFocus={on === addedOn}
          value={say}
          onChange={(text) => changeChallenge({ notes: notes.with(at, { on, say: text }) })}
          onRemove={() => changeChallenge({ notes: notes.toSpliced(at, 1) })}
        />
      ))}
      <div className="row">
        <Button
          icon={Pin}
          disabled={
            !selected || notes.length >= CHALLENGE_LIMITS.notes || notes.some(({ on }) => on === selected.id)
          }
          onClick={() => {
            if (!selected) return;
            setAddedOn(selected.id);
            changeChallenge({ notes: [...notes, { on: selected.id, say: '' }] });
          }}
        >
          Pin a note
        </Button>
        <span className="soft fine">{selected ? `on “${selected.label}”` : 'Click a dot first.'}</span>
      </div>
    </>
  );
}
