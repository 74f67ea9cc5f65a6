import * as v from 'valibot';
import type { Behavior } from '../../versions/behavior.ts';
import type { Given } from '../duration-fields.ts';
import { DEFAULTS } from '../schema-values.ts';

/** What the run showed when the action occurred. */
export interface Outcome {
  readonly behavior: Behavior;
  /** Where the pod that it names is bound. */
  readonly podNode: string | null;
  readonly podIsGone: boolean;
  readonly asowWasRestored: boolean;
}

export interface ActionRecord<Fields extends v.ObjectEntries, Effect> {
  /** Its place and its words in the menu. */
  readonly menu: readonly [
    group: 'Pods' | 'Volumes' | 'Control plane' | 'Nodes' | 'Disruptions',
    title: string,
    detail?: string,
  ];
  readonly fields: Fields;
  /** The kind of machine that gets the action, the names that pick one out, and the message. `model/script/script.ts` checks their types. */
  readonly effect: (action: Given<Fields>) => Effect;
  readonly words: (action: Given<Fields>, outcome: Outcome) => readonly [label: string, sentence: string];
  /** How the summary mentions it. An everyday action has none, nor has one that the summary tells as an outage. */
  readonly intervention?: (action: Given<Fields>) => string | false;
}

export function action<Fields extends v.ObjectEntries, const Effect>(record: ActionRecord<Fields, Effect>) {
  return record;
}

export const force = v.optional(v.boolean(), DEFAULTS.force);
export const CSI_ONLY = 'CSI only';
