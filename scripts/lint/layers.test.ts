import { expect, test } from 'vitest';
import { objectionTo } from './layers.js';

test.each([
  ['judge/judge.ts', 'model/trace.ts', null],
  ['model/trace.ts', 'judge/judge.ts', 'model/ may not import judge/.'],
  ['model/trace.ts', 'library/index.ts', 'model/ may not import library/.'],
  ['cli/main.ts', 'ui/state/store.ts', 'The page and the command line do not import each other.'],
  ['ui/kit/Button.tsx', 'ui/state/store.ts', 'ui/kit/ may not import ui/state/.'],
  ['ui/timeline/Plot.tsx', 'ui/features/races/RaceStrip.tsx', 'ui/timeline/ may not import ui/features/.'],
  ['ui/features/logs/LogsTab.tsx', 'ui/features/logs/LogsView.tsx', null],
  [
    'ui/features/logs/LogsTab.tsx',
    'ui/features/machines/Chart.tsx',
    'No feature imports another. Compose them in ui/app.',
  ],
  [
    'model/kubelet/device.ts',
    'model/providers/aws/ec2/volume.ts',
    'Reach the cloud through model/providers/cloud.ts.',
  ],
  ['cluster/logs/openstack/index.ts', 'model/providers/openstack/calls.ts', null],
  [
    'cluster/logs/aws/index.ts',
    'model/providers/openstack/calls.ts',
    'Reach the cloud through model/providers/cloud.ts.',
  ],
  [
    'cluster/logs/run-logs.ts',
    'cluster/logs/openstack/index.ts',
    'Reach a cloud’s log lines through cluster/logs/clouds.ts.',
  ],
  ['utils/misc.ts', 'engine/run.ts', 'This folder has no place in scripts/lint/layers.js.'],
])('%s importing %s', (importer, imported, objection) => {
  expect(objectionTo(importer, imported)).toBe(objection);
});
