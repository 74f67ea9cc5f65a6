import { Check, Circle, CircleCheck, Play, X } from 'lucide-react';
import { isRight, runOf, goalStatusOf } from '../../../../course/judging.ts';
import type {
  Answer,
  GoalStep,
  MendStep,
  QuestionStep,
  LessonStep,
} from '../../../../course/lessons/types.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { removeOnPurpose } from '../../../state/editNotices.ts';
import { useWorkbench } from '../../../state/store.ts';
import { Prose } from '../Prose.tsx';

export const KIND_NAMES: Readonly<Record<LessonStep['kind'], string>> = {
  look: 'Look',
  predict: 'Predict',
  break: 'Break it',
  mend: 'Mend it',
  diagnose: 'Diagnose',
};

/** The goal's conditions, which follow a drag as it goes. */
export function Conditions({ step }: { readonly step: GoalStep }) {
  const analysis = useWorkbench((state) => state.analysis);
  return (
    <ul className="plain-list conditions">
      {goalStatusOf(step, analysis).conditions.map(({ say, met }) => {
        const Icon = met ? CircleCheck : Circle;
        return (
          <li key={say} data-met={met}>
            <Icon size={15} role="img" aria-label={met ? 'Met:' : 'Not met:'} />
            <span>{say}</span>
          </li>
        );
      })}
    </ul>
  );
}

interface AnswersProps {
  readonly step: QuestionStep;
  readonly given: readonly Answer[];
  readonly onAnswer: (answer: Answer) => void;
}

export function Answers({ step, given, onAnswer }: AnswersProps) {
  return (
    <div className="choices" role="group" aria-label="Answers">
      {step.answers.map((answer, index) => {
        const result = given.includes(answer) ? (isRight(step, answer) ? 'right' : 'wrong') : undefined;
        const Icon = result === 'right' ? Check : X;
        return (
          <button key={index} type="button" data-result={result} onClick={() => onAnswer(answer)}>
            <span className="choice-mark">
              {result ? <Icon size={14} strokeWidth={3} role="img" aria-label={result} /> : 'ABCDEFGH'[index]}
            </span>{' '}
            <span>
              <Prose step={step} text={answer.say} />
            </span>
          </button>
        );
      })}
    </div>
  );
}

export function Moves({ step }: { readonly step: MendStep }) {
  const current = useWorkbench((state) => state.scenario);
  const opened = useWorkbench((state) => state.opened);
  const edit = useWorkbench((state) => state.edit);
  if (step.moves.length === 0) return null;
  // One choice takes the place of another as a matter of course, but the loss of the learner's own edit is told.
  const isOwn = current !== opened && step.moves.every(({ scenario }) => scenario !== current);
  const choose = (scenario: Scenario) => (isOwn ? edit(scenario) : removeOnPurpose(() => edit(scenario)));
  return (
    <div className="choices" role="group" aria-label="Things to try">
      {step.moves.map(({ say, scenario }) => {
        const chosen = scenario === current;
        const result = chosen ? (goalStatusOf(step, runOf(scenario)).met ? 'right' : 'wrong') : undefined;
        const Icon = result ? { right: Check, wrong: X }[result] : Play;
        return (
          <button
            key={say}
            type="button"
            aria-pressed={chosen}
            data-result={result}
            onClick={() => choose(scenario)}
          >
            <span className="choice-mark">
              <Icon size={13} strokeWidth={3} aria-hidden />
            </span>{' '}
            <span>{say}</span>
          </button>
        );
      })}
    </div>
  );
}
