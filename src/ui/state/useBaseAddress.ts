import { useState } from 'react';
import * as v from 'valibot';
import { BUILT_IN_BASE_ADDRESS, parseBaseAddress } from '../../scenario/base-address.ts';
import { stored } from './stored.ts';

const remembered = stored('base-address', { version: 1, read: (data) => v.parse(v.string(), data) });

/** The address that links are built on: the one typed in this browser, else the build's, else the page's own. */
export function useBaseAddress() {
  const [typed, setTyped] = useState(() => remembered.load().value ?? '');
  const [storageProblem, setStorageProblem] = useState<string>();
  const chosen = parseBaseAddress(typed);
  const fallback = BUILT_IN_BASE_ADDRESS ?? location.href.replace(/#.*/s, '');
  return {
    address: chosen ?? fallback,
    fallback,
    typed,
    isInvalid: chosen === undefined && typed.trim() !== '',
    /** Why the address will last only as long as the dialog is open. */
    storageProblem,
    type: (text: string) => {
      setTyped(text);
      setStorageProblem(remembered.save(text)?.message);
    },
  };
}
