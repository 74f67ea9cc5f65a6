import type { EditOutcome } from '../../judge/types.ts';
import { sameEdit } from '../../scenario/edits.ts';
import { inCourse } from './visit.ts';
import { notifyUntil } from './remark.ts';
import { useWorkbench, type Workbench } from './store.ts';
import { editChanges } from './editChanges.ts';

function listed([first, ...others]: readonly EditOutcome[], where = ''): string {
  return `${first?.description}${others.length > 0 ? ` And ${others.length} more${where}.` : ''}`;
}

function subject({ length }: readonly EditOutcome[]): string {
  return length === 1 ? 'An edit is' : `${length} edits are`;
}

function tellDormant(outcomes: readonly EditOutcome[]): void {
  if (outcomes.length === 0) return;
  const { opened } = useWorkbench.getState();
  const text = `${subject(outcomes)} kept, but not in force. ${listed(outcomes, ', in the Edits tab')}`;
  const isStale = (now: Workbench) =>
    now.opened !== opened ||
    (!now.drag &&
      !outcomes.every((told) =>
        now.analysis.edits.some(({ description }) => description === told.description),
      ));
  notifyUntil({ tone: 'warning', text }, isStale);
}

function tellRemoved(outcomes: readonly EditOutcome[]): void {
  if (outcomes.length === 0) return;
  const { opened, past } = useWorkbench.getState();
  const text = `${subject(outcomes)} removed. Before: ${listed(outcomes)}`;
  // It outlasts the next edit, since a key that is pressed twice would leave no time to read it.
  const isStale = (now: Workbench) =>
    now.opened !== opened ||
    now.past.length < past.length ||
    now.past.length > past.length + 1 ||
    outcomes.some(({ edit }) => now.scenario.edits.some((other) => sameEdit(edit, other)));
  notifyUntil({ tone: 'warning', text }, isStale);
}

let removedOnPurpose: Workbench['scenario'] | undefined;

/** For a control whose very purpose is to remove edits, so that the removal needs no notice. */
export function removeOnPurpose(remove: () => void): void {
  remove();
  removedOnPurpose = useWorkbench.getState().scenario;
}

function tell(before: Workbench | undefined, now: Workbench): void {
  // A lesson's own edits are dormant by design, and a challenge hides its author's.
  const isHidden = ({ edit }: EditOutcome) =>
    inCourse() && now.opened.edits.some((own) => sameEdit(edit, own));
  if (inCourse() && now.past.length + now.future.length === 0) return;
  if (now.opened !== before?.opened)
    return tellDormant(now.analysis.edits.filter(({ status }) => status === 'dormant'));
  if (now.scenario === before.scenario || before.analysis.edits.length + now.analysis.edits.length === 0)
    return;
  const { removed, madeDormant } = editChanges(before.analysis, now.analysis);
  const isUndo = now.future.length > before.future.length;
  if (!isUndo && now.scenario !== removedOnPurpose) tellRemoved(removed);
  tellDormant(madeDormant.filter((outcome) => !isHidden(outcome)));
}

/**
 * Says so whenever an edit is removed or goes dormant, until the returned function is called. It watches the store, so
 * that no way of changing or opening a scenario can leave this out.
 */
export function watchEdits(): () => void {
  let seen: Workbench | undefined;
  const look = () => {
    const [before, now] = [seen, useWorkbench.getState()];
    if (now.drag) return;
    seen = now;
    tell(before, now);
  };
  look();
  // Other listeners may still amend the change, or dismiss the notices of the last one.
  return useWorkbench.subscribe(() => queueMicrotask(look));
}
