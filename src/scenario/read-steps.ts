import { formatDuration } from './duration.ts';
import { inMilliseconds } from './duration-fields.ts';
import { quote, ScenarioError } from './error.ts';
import type { ParsedAction, ParsedEdit, ParsedFault, ParsedNote } from './schema.ts';
import type { Action, Edit, FaultWindow, PinnedNote } from './types.ts';

/** The names that pick out each kind of object whose finalizers can be removed. */
export const FINALIZED = {
  'volume-attachment': ['volume', 'node'],
  pv: ['volume'],
  claim: ['volume'],
  node: ['node'],
} as const;

export function readAction({ at: atMs, ...command }: ParsedAction, index: number): Action {
  if (command.do === 'create-pod') return { atMs, ...inMilliseconds(command) };
  if (command.do === 'remove-finalizer') {
    const missing = FINALIZED[command.object].find((field) => command[field] === undefined);
    if (missing)
      throw new ScenarioError(`With the object ${command.object}, the field ${missing} is required.`, {
        path: ['actions', index, missing],
      });
  }
  if (command.do !== 'add-node') return { atMs, ...command };
  const { name, node = name, ...fields } = command;
  if (node === undefined) {
    throw new ScenarioError('This field is required.', { path: ['actions', index, 'node'] });
  }
  if (name !== undefined && name !== node) {
    throw new ScenarioError('Give the new node either node or name.', { path: ['actions', index, 'name'] });
  }
  return { atMs, ...fields, node };
}

export function readFault(fault: ParsedFault, index: number): FaultWindow {
  if (fault.until !== undefined && fault.until <= fault.from) {
    throw new ScenarioError(`It must be later than from, which is ${formatDuration(fault.from)}.`, {
      path: ['faults', index, 'until'],
    });
  }
  return inMilliseconds(fault);
}

export function readNote({ event, at, text }: ParsedNote, index: number): PinnedNote {
  if (event !== undefined && at === undefined) return { event, text };
  if (event === undefined && at !== undefined) return { atMs: at, text };
  throw new ScenarioError('A note needs exactly one of event and at.', { path: ['notes', index] });
}

export function readEdits(parsed: readonly ParsedEdit[]): Edit[] {
  const edits = parsed.map(readEdit);
  const taken = new Map<string, number>();
  edits.forEach((edit, index) => {
    if (!edit.enabled) return;
    const kind = 'fault' in edit ? 'fault' : 'timing edit';
    const slot = `${kind}:${edit.event}`;
    const earlier = taken.get(slot);
    if (earlier !== undefined) {
      const problem = `${quote(edit.event)} already has a ${kind}, at edits[${earlier}]. Remove one, or give it enabled: false.`;
      throw new ScenarioError(problem, { path: ['edits', index] });
    }
    taken.set(slot, index);
  });
  return edits;
}

function readEdit({ event, enabled, shift, after, fault }: ParsedEdit, index: number): Edit {
  const readings: Edit[] = [];
  if (shift !== undefined) readings.push({ event, enabled, shiftMs: shift });
  if (after !== undefined) readings.push({ event, enabled, after });
  if (fault) readings.push({ event, enabled, fault: inMilliseconds(fault) });
  const [edit] = readings;
  if (edit && readings.length === 1) return edit;
  throw new ScenarioError('An edit needs exactly one of shift, after and fault.', { path: ['edits', index] });
}
