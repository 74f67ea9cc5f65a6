import { Download, Link } from 'lucide-react';
import { useId, useMemo, useRef, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { isLocalAddress } from '../../scenario/base-address.ts';
import { encodeLink } from '../../scenario/link.ts';
import { Button } from '../kit/Button.tsx';
import { Callout } from '../kit/Callout.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { useCopy } from '../kit/useCopy.tsx';
import { useWorkbench } from '../store.ts';
import { saveScenarioFile } from './files.ts';
import { sharedStateOf } from './shared-state.ts';
import { useBaseAddress } from './useBaseAddress.ts';
import './share.css';

/** Chat and mail programs start to cut links at about this length. */
const LONG_LINK = 4000;

export function ShareButton() {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title="Share this run"
      description="The link holds the scenario, playhead and selection. Nothing is uploaded."
      trigger={
        <Button variant="primary" icon={Link}>
          Share
        </Button>
      }
    >
      <ShareForm />
    </Dialog>
  );
}

function ShareForm() {
  const state = useWorkbench(useShallow(sharedStateOf));
  const base = useBaseAddress();
  const link = useMemo(() => encodeLink(state, base.address), [state, base.address]);
  const isLocal = isLocalAddress(base.address);
  const hintId = useId();

  return (
    <>
      <LinkField key={link} link={link} isRecommended={!isLocal} />
      {isLocal && (
        <Callout tone="warning">
          <strong>Others cannot open this address:</strong> it points at your own machine. Send the file
          instead, or give a public address below. Someone who runs Volrace can still paste the link into
          Open.
        </Callout>
      )}
      {link.length > LONG_LINK && (
        <Callout tone="warning">
          This link has {link.length} characters, and chat or mail may cut it short. The file is safer.
        </Callout>
      )}
      <div className="share-line">
        <span className="soft">The file holds the scenario with its edits, as JSON.</span>
        <Button
          variant={isLocal ? 'primary' : 'plain'}
          icon={Download}
          onClick={() => saveScenarioFile(state.scenario)}
        >
          Save as file
        </Button>
      </div>
      <div className="share-section">
        <label className="share-labelled">
          <span className="eyebrow">Public address</span>
          <input
            className="field"
            type="url"
            value={base.typed}
            placeholder={isLocalAddress(base.fallback) ? 'https://example.org/volrace/' : base.fallback}
            aria-invalid={base.isInvalid}
            aria-describedby={hintId}
            onChange={(event) => base.type(event.target.value)}
          />
        </label>
        <p id={hintId} className={base.isInvalid ? 'share-invalid' : 'soft'}>
          {base.isInvalid
            ? 'Not used yet: give a whole address, starting with https://.'
            : `Where your team hosts Volrace. ${base.storageProblem ?? 'This browser remembers it for links.'}`}
        </p>
      </div>
    </>
  );
}

function LinkField({ link, isRecommended }: { readonly link: string; readonly isRecommended: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = useCopy(field, 'link');

  return (
    <>
      <div className="share-line">
        <input
          ref={field}
          className="field"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ target }) => target.setSelectionRange(0, link.length, 'backward')}
        />
        <Button variant={isRecommended ? 'primary' : 'plain'} {...copy.button} />
      </div>
      {copy.refusal}
    </>
  );
}
