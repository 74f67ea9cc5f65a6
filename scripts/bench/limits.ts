import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { range } from 'd3-array';
import { LIMITS } from '../../src/scenario/limits.ts';
import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { writeScenario } from '../../src/scenario/write.ts';
import { inBrowser } from './browser.ts';
import { percentile, type Row } from './measure.ts';
import { releaseBuild } from './release.ts';

const TURNS = 5;
const FILE = 'node_modules/.cache/bench/scenario.json';
const REPORT_MEMORY = `data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))`;

/** Each volume's pod moves on to the next node, a second after the one before. `later` adds to each volume's actions. */
function moves(
  nodes: number,
  volumes: number,
  later: (index: number) => object[],
  faults: object[] = [],
): Scenario {
  const node = (index: number) => `n${index % nodes}`;
  const pod = (name: string, index: number, place: number) => ({
    node: node(place),
    volumes: [`v${index}`],
    name,
  });
  return readScenario({
    version: 1,
    profile: 'csi-2026',
    nodes: range(nodes).map((index) => ({ name: node(index) })),
    volumes: range(volumes).map((index) => ({ name: `v${index}` })),
    pods: range(volumes).map((index) => pod(`p${index}`, index, index)),
    actions: range(volumes).flatMap((index) => {
      const { name, ...successor } = pod(`q${index}`, index, index + 1);
      return [
        { at: `${5 + index}s`, do: 'delete-pod', pod: `p${index}` },
        { at: `${8 + index}s`, do: 'create-pod', pod: name, ...successor },
        ...later(index),
      ];
    }),
    faults,
  });
}

const atShareOfLimits = (share: number) =>
  moves(LIMITS.nodes * share, LIMITS.volumes * share, (index) => [
    { at: `${900 + index}s`, do: 'delete-pod', pod: `q${index}` },
    { at: `${905 + index}s`, do: 'delete-claim', volume: `v${index}` },
    { at: `${1500 + index}s`, do: 'remove-taint', node: 'n0' },
  ]);

const AT_ALL_LIMITS = atShareOfLimits(1);

const throttled = (volumes: number, until?: string) =>
  moves(2, volumes, () => [], [{ kind: 'throttle', from: '0s', until }]);

function runCommand(build: string) {
  const start = performance.now();
  const args = ['--import', REPORT_MEMORY, `${build}/cli/volrace.js`, 'run', FILE];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 1e9 });
  const verdict = /^Verdict: (\w+)/m.exec(stdout)?.[1];
  if (!verdict) throw new Error(stderr);
  return {
    verdict,
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(stderr.trim().split('\n').at(-1)) / 1000,
  };
}

/** The builds take turns, so that a drift in the machine's speed does not pass for a difference between them. */
function commandRow(measure: string, scenario: Scenario, target: string, turns = TURNS): Row {
  writeFileSync(FILE, JSON.stringify(writeScenario(scenario)));
  const results = range(turns).map(() => ({
    value: runCommand('dist'),
    release: runCommand(releaseBuild()),
  }));
  const describe = (side: 'value' | 'release') => {
    const median = (key: 'seconds' | 'megabytes') =>
      percentile(
        results.map((each) => each[side][key]),
        0.5,
      );
    return `${results[0]?.[side].verdict} in ${median('seconds').toFixed(2)} s and ${Math.round(median('megabytes'))} MB`;
  };
  return { measure, value: describe('value'), release: describe('release'), target };
}

declare global {
  interface Window {
    longestTaskMs: number;
  }
}

/** Runs in the page. */
function watchTasks(): void {
  window.longestTaskMs = 0;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries())
      window.longestTaskMs = Math.max(window.longestTaskMs, duration);
  }).observe({ type: 'longtask' });
}

function opening(build: string): Promise<string> {
  return inBrowser(async (open) => {
    const page = await open(AT_ALL_LIMITS, 'lanes', watchTasks);
    const shownMs = await page.evaluate(() => window.afterPaint());
    await page.waitForTimeout(500);
    const longestMs = await page.evaluate(() => window.longestTaskMs);
    return `${(shownMs / 1000).toFixed(1)} s, longest task ${Math.round(longestMs)} ms`;
  }, build);
}

export async function benchLimits(): Promise<Row[]> {
  return [
    commandRow('`volrace run` at all limits', AT_ALL_LIMITS, 'a third of the time, half the memory'),
    commandRow(
      'The same with a tenth of the nodes and volumes',
      atShareOfLimits(0.1),
      'at least an eleventh of that',
    ),
    {
      measure: 'Opening all limits in the page',
      value: await opening('dist'),
      release: await opening(releaseBuild()),
      target: 'no freeze',
    },
    commandRow('One volume throttled for two days', throttled(1, '2d'), 'a verdict', 1),
    commandRow('Twenty volumes throttled for good', throttled(20), 'a verdict', 1),
  ];
}
