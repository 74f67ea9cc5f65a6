import { useRef } from 'react';
import { isLocalAddress } from '../../scenario/base-address.ts';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';
import { useCopy } from './useCopy.tsx';
import './share.css';

/** Chat and mail programs start to cut links at about this length. */
const LONG_LINK = 4000;

interface LinkFieldProps {
  readonly link: string;
  /** Whether a file and a field for the public address stand below it. */
  readonly hasFile?: boolean;
}

function CopyLine({ link, isPrimary }: { readonly link: string; readonly isPrimary: boolean }) {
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
        <Button variant={isPrimary ? 'primary' : 'plain'} {...copy.button} />
      </div>
      {copy.refusal}
    </>
  );
}

/** A link to copy, with what could keep it from opening for someone else. */
export function LinkField({ link, hasFile = false }: LinkFieldProps) {
  const isLocal = isLocalAddress(link);

  return (
    <>
      {/* The key keeps "Copied" from being said of a link that has changed since. */}
      <CopyLine key={link} link={link} isPrimary={!(isLocal && hasFile)} />
      {isLocal && (
        <Callout tone="warning">
          <strong>Others cannot open this address:</strong> it points at your own machine.{' '}
          {hasFile
            ? 'Send the file instead, or give a public address below.'
            : 'Give a public address under Share, on the workbench.'}{' '}
          Someone who runs Volrace can still paste the link into Open.
        </Callout>
      )}
      {link.length > LONG_LINK && (
        <Callout tone="warning">
          This link has {link.length} characters, and chat or mail may cut it short.
          {hasFile && ' The file is safer.'}
        </Callout>
      )}
    </>
  );
}
