import { useRef } from 'react';
import type { Scenario } from '../../../scenario/types.ts';
import { Button } from '../../kit/Button.tsx';
import { useCopy } from '../../kit/useCopy.tsx';
import { embedCode } from './embedCode.ts';

export function EmbedField({ link, scenario }: { readonly link: string; readonly scenario: Scenario }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = useCopy(field, 'embed');
  return (
    <>
      <div className="share-line share-line-labelled">
        <label className="share-labelled">
          <span className="eyebrow">Embed in a wiki</span>
          <input ref={field} className="field" readOnly value={embedCode(link, scenario)} />
        </label>
        <Button {...copy.button} />
      </div>
      {copy.refusal}
    </>
  );
}
