import type { Scenario } from '../../scenario/types.ts';

/** Safari reads the address of a download some time after the click. */
const DOWNLOAD_GRACE_MS = 60_000;

/** Saves something about a scenario, in a file named after its title. */
export function download(content: Blob, { title }: Scenario, extension: string): void {
  // A few letters draw nothing.
  const words = title?.toLowerCase().match(/(?:(?!\p{DI})[\p{L}\p{N}])+/gu) ?? ['scenario'];
  const anchor = document.createElement('a');
  anchor.download = `${words.join('-').slice(0, 60)}.${extension}`;
  anchor.href = URL.createObjectURL(content);
  anchor.click();
  window.setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_GRACE_MS);
}
