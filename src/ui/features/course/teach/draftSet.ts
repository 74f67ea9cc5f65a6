import { create } from 'zustand';
import {
  CHALLENGES_VERSION,
  readChallenges,
  writeChallenges,
  type Challenge,
  type ChallengeSet,
} from '../../../../course/lessons/challenge.ts';
import { withoutNotes } from '../../../../scenario/notes.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { stored, type StorageProblem } from '../../../state/stored.ts';

const kept = stored<ChallengeSet>('challenges', {
  version: CHALLENGES_VERSION,
  read: (data) => readChallenges(data),
  write: writeChallenges,
});

interface DraftSet {
  readonly set: ChallengeSet;
  /** The place of the challenge being written. Null while the start of a new one is being chosen. */
  readonly open: number | null;
  /** The set before a challenge was removed or the whole was replaced, until the next change. */
  readonly lost: { readonly set: ChallengeSet; readonly by: 'removal' | 'link' } | null;
  readonly problem: StorageProblem | undefined;
}

function load(): DraftSet {
  const { value = { title: '', challenges: [] }, problem } = kept.load();
  return { set: value, open: null, lost: null, problem };
}

export const useDraftSet = create<DraftSet>()(load);

kept.watch(() => useDraftSet.setState(load()));

export function changeSet(change: Partial<ChallengeSet>, open = useDraftSet.getState().open): void {
  const set = { ...useDraftSet.getState().set, ...change };
  useDraftSet.setState({ set, open, lost: null, problem: kept.save(set) });
}

function challenges(): Challenge[] {
  return useDraftSet.getState().set.challenges;
}

export function newChallengeId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export function addChallenge(scenario: Scenario, goal: Challenge['goal']): void {
  const challenge = {
    id: newChallengeId(),
    title: '',
    brief: '',
    scenario: withoutNotes(scenario),
    goal,
    hints: [],
    notes: [],
    debrief: '',
  };
  changeSet({ challenges: [...challenges(), challenge] }, challenges().length);
}

/** Changes the challenge that is open. */
export function changeChallenge(change: Partial<Challenge>): void {
  const { open } = useDraftSet.getState();
  changeSet({ challenges: challenges().map((each, at) => (at === open ? { ...each, ...change } : each)) });
}

/** Each change is saved as it is made, so this loses none. */
export function closeChallenge(): void {
  useDraftSet.setState({ open: null });
}

export function moveChallenge(from: number, to: number): void {
  const all = challenges();
  changeSet({ challenges: all.toSpliced(from, 1).toSpliced(to, 0, ...all.slice(from, from + 1)) });
}

function changeUndoably(change: Partial<ChallengeSet>, by: 'removal' | 'link'): void {
  const { set } = useDraftSet.getState();
  changeSet(change, null);
  if (set.challenges.length > 0) useDraftSet.setState({ lost: { set, by } });
}

export function removeChallenge(index: number): void {
  changeUndoably({ challenges: challenges().toSpliced(index, 1) }, 'removal');
}

export function replaceSet(set: ChallengeSet): void {
  changeUndoably(set, 'link');
}
