import type { Scenario } from '../../scenario/types.ts';
import { writeScenarioText } from '../../scenario/write.ts';
import { whenWorkedOut } from './longRuns.ts';
import { useWorkbench } from './store.ts';
import { download } from '../kit/download.ts';
import { loadComponents } from '../kit/loadComponents.ts';

export function saveScenarioFile(scenario: Scenario): void {
  download(new Blob([writeScenarioText(scenario)], { type: 'application/json' }), scenario, 'volrace.json');
}

export async function openScenarioFile(file: File): Promise<void> {
  await loadComponents();
  const { MOST_FILE_BYTES, readScenarioFile } = await import('../../scenario/file.ts');
  const bytes = new Uint8Array(await file.slice(0, MOST_FILE_BYTES + 1).arrayBuffer());
  const scenario = readScenarioFile(bytes);
  whenWorkedOut(scenario, () => useWorkbench.getState().open({ scenario }));
}
