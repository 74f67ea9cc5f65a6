import { readFile } from 'node:fs/promises';
import type { WorkbenchPage } from './workbench.ts';

/** Presses a button that saves a file, and gives the file. */
export async function saved({ page }: WorkbenchPage, button: string) {
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: button, exact: true }).first().click();
  const download = await saving;
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}
