import { keepDraft, useDraft } from '../../storage/drafts.ts';
import { drafts } from '../../storage/work.ts';
import { inCourse, useVisit } from '../visit.ts';

// Every change on the workbench becomes a draft. Attempts at exercises would bury the user's own, so each is dropped
// as it is made. A draft from before the visit is neither dropped nor continued, even if an attempt is just like it.

let own = useDraft.getState().current;
let visitBeganAt = Infinity;

function setDraftAside(): void {
  own = useDraft.getState().current;
  visitBeganAt = Math.max(Date.now(), (own?.savedAt ?? 0) + 1);
  useDraft.setState({ current: null });
}

function takeDraftUp(): void {
  useDraft.setState({ current: own });
  if (own) keepDraft();
}

useDraft.subscribe(({ current }) => {
  if (!current || !inCourse()) return;
  if (current.savedAt >= visitBeganAt) drafts.at(current.name).remove();
  useDraft.setState({ current: null });
});

useVisit.subscribe(({ hash }, before) => {
  if (before.hash === null) setDraftAside();
  else if (hash === null) takeDraftUp();
});

// This file is loaded by the first visit, which has by then begun.
if (inCourse()) setDraftAside();
