import { ACTIONS, recordOf } from '../../scenario/actions.ts';
import { faultClause, FAULTS } from '../../scenario/faults.ts';
import type { Config } from '../config.ts';
import type { About } from '../events.ts';
import { codeOf, reasonFor } from '../providers/errors.ts';
import { from, major, minor, type EventWords, type Stories, type Story } from '../story.ts';
import { changesOf, hadEffect, noteOf, type TraceEvent } from '../trace.ts';
import type { Vocabulary } from './index.ts';

function actionStory({ action }: About, event: TraceEvent, behavior: Config): Story {
  if (!action) throw new Error(`${event.id} carries out no action`);
  const pod = changesOf(event, 'pod').at(-1)?.after;
  const [label, sentence] = recordOf(action).words(action, {
    behavior,
    podNode: pod?.node ?? null,
    podIsGone: pod?.phase === 'gone',
    asowWasRestored: noteOf(event, 'asow-restored') !== undefined,
  });
  const error = noteOf(event, 'cloud-served')?.answer.error;
  if (error)
    return major(
      `${label}: ${codeOf(error)}`,
      `${sentence} ${behavior.cloud.api} refuses, because ${reasonFor(error)}.`,
      'failure',
    );
  if (hadEffect(event)) return major(label, sentence);
  return major(
    `${label} (no effect)`,
    'This does nothing: its subject is missing, is not part of this version, or is in no state for it.',
  );
}

function faultStory({ kind, detail, fault }: About, _: TraceEvent, { cloud }: Config): Story {
  return minor(
    `${kind} ${detail}`,
    `${detail === 'begins' ? 'From' : 'Until'} here, ${fault ? faultClause(fault, cloud) : kind}.`,
  );
}

function forEachKind<Kind extends string>(records: Record<Kind, unknown>, story: EventWords['story']) {
  return Object.fromEntries(Object.keys(records).map((kind) => [kind, from(null, null, story)])) as Record<
    Kind,
    EventWords
  >;
}

export const stories: Stories<Vocabulary> = {
  events: {
    user: forEachKind(ACTIONS, actionStory),
    fault: forEachKind(FAULTS, faultStory),
  },
};
