import { create } from 'zustand';
import {
  CHALLENGES_VERSION,
  readChallenges,
  writeChallenges,
  type Challenge,
  type ChallengeSet,
} from '../../../library/lessons/challenge.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { stored, type StorageProblem } from '../../storage/stored.ts';

const kept = stored<ChallengeSet>('challenges', {
  version: CHALLENGES_VERSION,
  read: readChallenges,
  write: writeChallenges,
});

interface DraftSet {
  readonly set: ChallengeSet;
  /** The place of the challenge being written. Null while the start of a new one is being chosen. */
  readonly open: number | null;
  /** The set before the last removal, which can be taken back. */
  readonly beforeRemoval: ChallengeSet | null;
  readonly problem: StorageProblem | undefined;
}

function load(): DraftSet {
  const { value = { title: '', challenges: [] }, problem } = kept.load();
  return { set: value, open: null, beforeRemoval: null, problem };
}

export const useDraftSet = create<DraftSet>()(load);

kept.watch(() => useDraftSet.setState(load()));

export function changeSet(change: Partial<ChallengeSet>, open = useDraftSet.getState().open): void {
  const set = { ...useDraftSet.getState().set, ...change };
  useDraftSet.setState({ set, open, beforeRemoval: null, problem: kept.save(set) });
}

function challenges(): Challenge[] {
  return useDraftSet.getState().set.challenges;
}

export function addChallenge(scenario: Scenario, goal: Challenge['goal']): void {
  const challenge = { title: '', brief: '', scenario, goal, hints: [], notes: [], debrief: '' };
  changeSet({ challenges: [...challenges(), challenge] }, challenges().length);
}

export function changeChallenge(index: number, change: Partial<Challenge>): void {
  changeSet({ challenges: challenges().map((each, at) => (at === index ? { ...each, ...change } : each)) });
}

export function moveChallenge(from: number, to: number): void {
  const all = challenges();
  changeSet({ challenges: all.toSpliced(from, 1).toSpliced(to, 0, ...all.slice(from, from + 1)) });
}

export function removeChallenge(index: number): void {
  const beforeRemoval = useDraftSet.getState().set;
  changeSet({ challenges: challenges().toSpliced(index, 1) }, null);
  useDraftSet.setState({ beforeRemoval });
}
