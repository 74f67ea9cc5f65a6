import type { Scenario } from '../../scenario/types.ts';
import { writeScenarioText } from '../../scenario/write.ts';
import { useWorkbench } from '../store.ts';

/** Safari reads the address of a download some time after the click. */
const DOWNLOAD_GRACE_MS = 60_000;

export function saveScenarioFile(scenario: Scenario): void {
  const words = scenario.title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['scenario'];
  const anchor = document.createElement('a');
  anchor.download = `${words.join('-').slice(0, 60)}.volrace.json`;
  anchor.href = URL.createObjectURL(new Blob([writeScenarioText(scenario)], { type: 'application/json' }));
  anchor.click();
  window.setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_GRACE_MS);
}

export async function openScenarioFile(file: File): Promise<void> {
  const { MOST_FILE_BYTES, readScenarioFile } = await import('../../scenario/file.ts');
  const bytes = new Uint8Array(await file.slice(0, MOST_FILE_BYTES + 1).arrayBuffer());
  useWorkbench.getState().open({ scenario: readScenarioFile(bytes) });
}
