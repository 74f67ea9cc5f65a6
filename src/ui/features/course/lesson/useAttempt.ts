import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import {
  debriefFits,
  hasGoal,
  isQuestion,
  isRight,
  runOf,
  solutionOf,
  goalStatusOf,
} from '../../../../course/judging.ts';
import type { Answer, LessonStep } from '../../../../course/lessons/types.ts';
import { eventLike } from '../../../../course/phrase.ts';
import { removeOnPurpose } from '../../../state/editNotices.ts';
import { useWorkbench } from '../../../state/store.ts';
import { togglePlayback } from '../../../timeline/transport/playback.ts';
import { useView } from '../../../state/viewStore.ts';
import type { Page } from '../places.ts';
import { addProgress } from '../progress/progressStore.ts';
import { goToMomentOf, markTimeline, putOnStage, showTheRest, useStage } from '../stage/stage.ts';

/** Plays what was predicted, as far as the last event that the step has a note on. */
function watchOutcome({ pins, scenario }: LessonStep): (() => void) | undefined {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
  const whole = runOf(scenario);
  const last = pins.at(-1);
  const untilMs = (last && eventLike(whole, last.on)?.atMs) ?? whole.storyEndMs;
  togglePlayback();
  const stop = useWorkbench.subscribe(({ playheadMs }) => {
    if (playheadMs < untilMs) return;
    stop();
    // Playback sets `playing` again just after it moves the playhead, so the stop must come after that.
    queueMicrotask(() => useView.setState({ playing: false }));
  });
  return stop;
}

/** One learner's go at one step. The run on the workbench is judged as it changes. */
export function useAttempt({ step, progressKey }: Page) {
  const [hintsShown, setHintsShown] = useState(0);
  const [given, setGiven] = useState<readonly Answer[]>([]);
  const [wasShown, setWasShown] = useState(false);
  // A verdict in mid-drag is only a preview.
  const analysis = useWorkbench((state) => state.drag?.analysis ?? state.analysis);
  const isStaged = useStage(({ owner, sight }) => owner === step && !sight);

  useLayoutEffect(() => {
    putOnStage(step, step.scenario, step.kind === 'predict' ? step.pauseAfter : undefined);
  }, [step]);

  const done = useMemo(() => {
    if (isQuestion(step)) return given.some((answer) => isRight(step, answer));
    return isStaged && hasGoal(step) && goalStatusOf(step, analysis).met;
  }, [step, given, isStaged, analysis]);

  useEffect(() => {
    if (done) addProgress({ [progressKey]: wasShown ? 'shown' : 'solved' });
  }, [done, wasShown, progressKey]);

  useLayoutEffect(() => {
    if (done && step.kind === 'diagnose') useWorkbench.getState().seek(step.atMs);
    if (done && step.picture) goToMomentOf(step.picture);
    if (!done || step.kind !== 'predict') return undefined;
    showTheRest();
    return watchOutcome(step);
  }, [done, step]);

  /** The run that the debrief is about, if it is to be shown. A question's is the same whatever is dragged later. */
  const debriefed = useMemo(() => {
    if (!done) return undefined;
    if (isQuestion(step)) return runOf(step.scenario);
    return debriefFits(step, analysis) ? analysis : undefined;
  }, [done, step, analysis]);

  const pins = debriefed && step.pins.length > 0 ? step.pins : step.notes;
  const hinted = step.hints.slice(0, hintsShown).findLast((hint) => hint.point)?.point;
  const point = done ? undefined : (hinted ?? (step.kind === 'break' ? step.point : undefined));

  useLayoutEffect(() => markTimeline(pins, point), [pins, point]);

  const answer = (chosen: Answer) => setGiven((all) => [...all.filter((each) => each !== chosen), chosen]);

  const showSolution = () => {
    const solution = solutionOf(step);
    if (solution) removeOnPurpose(() => useWorkbench.getState().edit(solution));
  };

  const showMe = () => {
    setWasShown(true);
    const right = isQuestion(step) && step.answers.find((each) => isRight(step, each));
    if (right) answer(right);
    else showSolution();
  };

  return {
    step,
    isStaged,
    analysis,
    done,
    debriefed,
    pins,
    given,
    wasShown,
    hintsShown,
    answer,
    showSolution,
    showMe,
    nextHint: () => setHintsShown(hintsShown + 1),
  };
}

export type Attempt = ReturnType<typeof useAttempt>;
