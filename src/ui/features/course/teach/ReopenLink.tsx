import { Pencil } from 'lucide-react';
import { useState, type SubmitEvent } from 'react';
import { unpackChallenges } from '../../../../course/lessons/challenge.ts';
import { counted } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { Dialog } from '../../../kit/Dialog.tsx';
import { describeFailure } from '../../../state/shared-state.ts';
import { packedChallengesIn } from '../places.ts';
import { replaceSet, useDraftSet } from './draftSet.ts';

export function ReopenLink() {
  return (
    <Dialog
      title="Edit a link"
      description="You get a new link to send, and learners keep their progress."
      trigger={<Button icon={Pencil}>Edit a link</Button>}
    >
      {(close) => <LinkForm onOpened={close} />}
    </Dialog>
  );
}

function LinkForm({ onOpened }: { readonly onOpened: () => void }) {
  const written = useDraftSet(({ set }) => set.challenges.length);
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<string>();

  function open(event: SubmitEvent) {
    event.preventDefault();
    try {
      replaceSet(unpackChallenges(packedChallengesIn(text)));
      onOpened();
    } catch (error) {
      setRefusal(describeFailure('the link', error));
    }
  }

  return (
    <form className="reopen-link" onSubmit={open}>
      <label className="teach-field">
        <span className="eyebrow">Link to challenges, from any copy of Volrace</span>
        <input className="field" value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {refusal && <Callout tone="error">{refusal}</Callout>}
      {written > 0 && (
        <Callout tone="warning">
          This browser keeps one set, and yours has {counted(written, 'challenge')}. To keep that set, copy
          its link first.
        </Callout>
      )}
      <div>
        <Button type="submit" variant="primary" disabled={text.trim() === ''}>
          {written > 0 ? 'Replace my set' : 'Open for editing'}
        </Button>
      </div>
    </form>
  );
}
