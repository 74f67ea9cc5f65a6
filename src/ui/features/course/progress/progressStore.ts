import * as v from 'valibot';
import { create } from 'zustand';
import { stored, type StorageProblem } from '../../../state/stored.ts';
import { useWorkbench } from '../../../state/store.ts';
import { merged, PROGRESS_VERSION, progressSchema, type Progress } from './format.ts';

const kept = stored<Progress>('progress', {
  version: PROGRESS_VERSION,
  read: (data) => v.parse(progressSchema, data),
});

function load(): { progress: Progress; problem: StorageProblem | undefined } {
  const { value = {}, problem } = kept.load();
  return { progress: value, problem };
}

export const useProgress = create(load);

export function describeProblem({ message }: StorageProblem): string {
  return `Your progress cannot be kept in this browser. ${message} Export it from the course page before you leave.`;
}

export function addProgress(more: Progress): void {
  const before = useProgress.getState();
  const progress = merged(merged(before.progress, load().progress), more);
  const problem = kept.save(progress);
  useProgress.setState({ progress, problem });
  if (problem && problem.reason !== before.problem?.reason)
    useWorkbench.getState().notify({ tone: 'warning', text: describeProblem(problem) });
}

export function forgetProgress(): void {
  useProgress.setState({ progress: {}, problem: kept.remove() });
}

kept.watch(() => useProgress.setState(load()));
