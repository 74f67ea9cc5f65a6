import { resumeDraft, useDraft } from '../../storage/drafts.ts';
import { drafts } from '../../storage/work.ts';
import { inCourse, useVisit } from '../visit.ts';

// Every change on the workbench becomes a draft, and only so many are kept. Attempts at exercises would soon push
// the user's own drafts out, so each is dropped as it is made.

let ownDraft: string | undefined;

function setDraftAside(): void {
  ownDraft = useDraft.getState().current?.name;
  useDraft.setState({ current: null });
}

function takeDraftUp(): void {
  const work = ownDraft === undefined ? undefined : drafts.at(ownDraft).load().value;
  if (ownDraft !== undefined && work) resumeDraft(ownDraft, work);
}

useDraft.subscribe(({ current }) => {
  if (current && inCourse()) drafts.at(current.name).remove();
});

useVisit.subscribe(({ hash }, before) => {
  if (before.hash === null) setDraftAside();
  else if (hash === null) takeDraftUp();
});

// This file is loaded by the first visit, which has by then begun.
if (inCourse()) setDraftAside();
