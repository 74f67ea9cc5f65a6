import type { Scenario } from '../../scenario/types.ts';

const GRACE_MS = 60_000;

/** A browser can read a blob's address late: Safari that of a download, and Chromium that of an image just taken away. */
export function revokeLater(address: string): void {
  window.setTimeout(() => URL.revokeObjectURL(address), GRACE_MS);
}

/** Saves something about a scenario, in a file named after its title. */
export function download(content: Blob, { title }: Scenario, extension: string): void {
  // Some letters, such as the Hangul filler, are invisible, and are left out of the name.
  const words = title?.toLowerCase().match(/(?:(?!\p{DI})[\p{L}\p{N}])+/gu) ?? ['scenario'];
  const anchor = document.createElement('a');
  anchor.download = `${words.join('-').slice(0, 60)}.${extension}`;
  anchor.href = URL.createObjectURL(content);
  anchor.click();
  revokeLater(anchor.href);
}
