import { dequal } from 'dequal';
import { Pin, Plus } from 'lucide-react';
import { useLayoutEffect, useState } from 'react';
import { FINDING_WORDS } from '../../../../course/challenge-step.ts';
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
  readonly change: (change: Partial<Challenge>) => void;
}

export function ChallengeForm({
  index,
  challenge,
}: {
  readonly index: number;
  readonly challenge: Challenge;
}) {
  const change: PartProps['change'] = (parts) => changeChallenge(index, parts);
  const { title, brief, debrief, hints, goal } = challenge;
  const { flaw, isUnsolved } = soundnessOf(challenge);
  const isMoved = useWorkbench(({ scenario }) => !sameEdits(scenario, challenge.scenario));
  const [addedHint, setAddedHint] = useState<number>();

  return (
    <section className="card" aria-label="Challenge">
      <div className="card-body">
        <h2>Challenge {index + 1}</h2>
        <TextField label="Title" autoFocus value={title} onChange={(text) => change({ title: text })} />
        <TextField
          label="What the learner is told"
          rows={2}
          value={brief}
          onChange={(text) => change({ brief: text })}
        />
        <GoalFields challenge={challenge} change={change} />
        {(goal.kind === 'break' || goal.kind === 'mend') && (
          <Solution challenge={challenge} change={change} />
        )}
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
            rows={2}
            autoFocus={at === addedHint}
            value={hint}
            onChange={(text) => change({ hints: hints.with(at, text) })}
            onRemove={() => change({ hints: hints.toSpliced(at, 1) })}
          />
        ))}
        <div>
          <Button
            icon={Plus}
            disabled={hints.length >= CHALLENGE_LIMITS.hints}
            onClick={() => {
              setAddedHint(hints.length);
              change({ hints: [...hints, ''] });
            }}
          >
            Add a hint
          </Button>
        </div>
        <Notes challenge={challenge} change={change} />
        <TextField
          label="What they read after solving it"
          rows={2}
          value={debrief}
          onChange={(text) => change({ debrief: text })}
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

function GoalFields({ challenge: { id, goal, scenario }, change }: PartProps) {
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
          change({
            ...aimAt(kind === opened.goal.kind ? opened.goal : goalOfKind(kind, start)),
            solution: undefined,
          })
        }
      />
      {goal.kind === 'break' && (
        <SelectField
          label="What must go wrong"
          value={goal.finding}
          options={FINDING_KINDS.map((kind) => [kind, FINDING_WORDS[kind]] as const)}
          onChange={(finding) => change(aimAt({ kind: 'break', finding }))}
        />
      )}
      {goal.kind === 'predict' && (
        <SelectField
          label="Pause after"
          value={goal.pauseAfter}
          options={majorEvents(start).map(
            ({ id, label, atMs }) => [id, `${label}, at ${formatTime(atMs)}`] as const,
          )}
          onChange={(pauseAfter) => change(aimAt({ kind: 'predict', pauseAfter }))}
        />
      )}
    </>
  );
}

function Solution({ challenge: { scenario: start, solution }, change }: PartProps) {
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
          onClick={() => change({ solution: scenario })}
        >
          Keep the run on screen
        </Button>
        {solution && (
          <>
            <Button variant="quiet" onClick={() => edit(solution)}>
              Show it
            </Button>
            <Button variant="quiet" onClick={() => change({ solution: undefined })}>
              Drop it
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

function Notes({ challenge: { notes }, change }: PartProps) {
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
          rows={2}
          autoFocus={on === addedOn}
          value={say}
          onChange={(text) => change({ notes: notes.with(at, { on, say: text }) })}
          onRemove={() => change({ notes: notes.toSpliced(at, 1) })}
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
            change({ notes: [...notes, { on: selected.id, say: '' }] });
          }}
        >
          Pin a note
        </Button>
        <span className="soft fine">{selected ? `on “${selected.label}”` : 'Click a dot first.'}</span>
      </div>
    </>
  );
}
