import { useState } from 'react';
import { BUILT_IN_BASE_ADDRESS, parseBaseAddress } from '../../scenario/base-address.ts';

const STORAGE_KEY = 'volrace.baseAddress';

/** The address that links are built on: the one typed in this browser, else the build's, else the page's own. */
export function useBaseAddress() {
  const [typed, setTyped] = useState(recall);
  const chosen = parseBaseAddress(typed);
  const fallback = BUILT_IN_BASE_ADDRESS ?? location.href.replace(/#.*/s, '');
  return {
    address: chosen ?? fallback,
    fallback,
    typed,
    isInvalid: chosen === undefined && typed.trim() !== '',
    type: (text: string) => {
      setTyped(text);
      remember(text);
    },
  };
}

function recall(): string {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? '';
  } catch {
    return '';
  }
}

function remember(text: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, text);
  } catch {
    // Storage can be blocked. The address then lasts as long as the dialog is open.
  }
}
