import { useState } from 'react';
import * as v from 'valibot';
import { entriesIn } from '../../../../cluster/terminal/interpret.ts';
import type { Session } from '../../../../cluster/terminal/shell.ts';
import { answerOnCall, incidentOf } from '../../../../course/drills/incident.ts';
import type { Drill } from '../../../../course/drills/types.ts';
import { formatInstant } from '../../../../scenario/wall-clock.ts';
import type { Exchange } from '../../../kit/terminal/Terminal.tsx';
import { stored } from '../../../state/stored.ts';

const choicesSchema = v.object({ cause: v.string(), hintsShown: v.number(), isOver: v.boolean() });
const keptSchema = v.object({ address: v.string(), typed: v.array(v.string()), ...choicesSchema.entries });

type Choices = v.InferOutput<typeof choicesSchema>;

/** So that a reload loses nothing. What was typed is enough, since the rest follows from it. */
const kept = stored('drill', { version: 1, read: (data) => v.parse(keptSchema, data), perTab: true });

interface State extends Choices {
  readonly session: Session;
  readonly exchanges: readonly (Exchange & { readonly atMs: number })[];
}

function withTyped(state: State, typed: string): State {
  const { host, atMs, run } = state.session;
  const { lines, session } = answerOnCall(state.session, typed);
  const when = formatInstant(run.scenario, atMs - (atMs % 1000));
  return { ...state, session, exchanges: [...state.exchanges, { typed, host, atMs, when, lines }] };
}

/** One trainee's go at one drill. */
export function useShift(drill: Drill, address: string) {
  const fresh: State = {
    session: incidentOf(drill).start,
    exchanges: [],
    cause: '',
    hintsShown: 0,
    isOver: false,
  };
  const [state, setState] = useState(() => {
    const { value } = kept.load();
    return value?.address === address
      ? value.typed.reduce(withTyped, { ...fresh, ...v.parse(choicesSchema, value) })
      : fresh;
  });

  function set(next: State): void {
    setState(next);
    // Where storage is blocked, a reload starts the drill again.
    kept.save({ address, typed: next.exchanges.map(({ typed }) => typed), ...v.parse(choicesSchema, next) });
  }

  return {
    ...state,
    enter: (typed: string) => set(entriesIn(typed).reduce(withTyped, state)),
    choose: (choices: Partial<Choices>) => set({ ...state, ...choices }),
    restart: () => set(fresh),
  };
}

export type Shift = ReturnType<typeof useShift>;
