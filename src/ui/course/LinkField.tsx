import { useRef } from 'react';
import { isLocalAddress } from '../../scenario/base-address.ts';
import { Button } from '../kit/Button.tsx';
import { Callout } from '../kit/Callout.tsx';
import { useCopy } from '../kit/useCopy.tsx';
import { useBaseAddress } from '../share/useBaseAddress.ts';

/** Chat and mail programs start to cut links at about this length. */
const LONG_LINK = 4000;

export function LinkField({ hash }: { readonly hash: string }) {
  const { address } = useBaseAddress();
  const field = useRef<HTMLInputElement>(null);
  const copy = useCopy(field, 'link');
  const link = address + hash;
  return (
    <>
      <div className="share-line">
        <input
          ref={field}
          className="field"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
        <Button variant="primary" {...copy.button} />
      </div>
      {copy.refusal}
      {isLocalAddress(address) && (
        <Callout tone="warning">
          This address points at your own machine. Others can paste the link into the course page of their own
          Volrace. Or give a public address under Share, on the workbench.
        </Callout>
      )}
      {link.length > LONG_LINK && (
        <Callout tone="warning">
          This link has {link.length} characters, and chat or mail may cut it short.
        </Callout>
      )}
    </>
  );
}
