import { range } from 'd3-array';
import { libraryEntry } from '../../src/library/index.ts';
import type { RunView } from '../../src/scenario/link.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { PLAIN } from '../../src/search/plain.test-support.ts';
import { inBrowser, LOADED_MS, nextReport, repeated, type Opener } from './browser.ts';
import { describeTimes, type Row } from './measure.ts';
import { releaseBuild } from './release.ts';
import { rollout } from './scale.ts';

const MOVES = 120;
const LONG_MOVES = 20;

interface Subject {
  readonly scenario: Scenario;
  readonly eventId: string;
  readonly view: RunView;
}

declare global {
  interface Window {
    stripMs: Promise<number>;
  }
}

/** Runs in the page. With `awaitsRun`, a move is timed until the run for its place is painted, and not only the dot. */
function watch(awaitsRun: boolean): void {
  const { afterPaint } = window;
  const onMove = async ({ buttons }: PointerEvent) => {
    const start = performance.now();
    const isBehind = () => awaitsRun && document.querySelector('.in-hand') !== null;
    await afterPaint();
    if (isBehind()) {
      while (isBehind()) await new Promise((resolve) => setTimeout(resolve));
      await afterPaint();
    }
    if (buttons) console.debug(performance.now() - start);
  };
  addEventListener('pointermove', (event) => void onMove(event), true);
  window.stripMs = new Promise((resolve) => {
    const onPress = async () => {
      const start = performance.now();
      do await afterPaint();
      while (!document.querySelector('.race-strip'));
      resolve(performance.now() - start);
    };
    addEventListener('pointerdown', () => void onPress(), { capture: true, once: true });
  });
}

/** A new page, with the pointer just arrived on the event. */
async function aimedAt(open: Opener, { scenario, eventId, view }: Subject, awaitsRun = false) {
  const page = await open(scenario, view);
  const dot = page.locator(`.plot [data-event-id=${JSON.stringify(eventId)}]`);
  // Playwright's own scrolling would wait for the invited dot to stop pulsing, and give the page a rest.
  await dot.evaluate((element) => element.scrollIntoView({ block: 'nearest' }));
  await page.waitForTimeout(LOADED_MS);
  const box = await dot.boundingBox();
  if (!box) throw new Error(`${eventId} is not drawn`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.evaluate(watch, awaitsRun);
  await page.mouse.move(x, y);
  return { page, x, y };
}

/** Across the whole run and back, so that it passes through healthy and broken runs alike. */
async function dragMs(open: Opener, subject: Subject, awaitsRun: boolean): Promise<number[]> {
  const { page, x, y } = await aimedAt(open, subject, awaitsRun);
  const moves = awaitsRun ? LONG_MOVES : MOVES;
  const timesMs: number[] = [];
  await page.mouse.down();
  for (const step of range(1, moves + 1)) {
    const wave = Math.sin((2 * Math.PI * step) / moves);
    const painted = nextReport(page);
    await page.mouse.move(x + wave * (wave < 0 ? x - 170 : 1000 - x), y);
    timesMs.push(Number(await painted));
  }
  await page.close();
  return timesMs;
}

async function stripMs(open: Opener, subject: Subject): Promise<number> {
  const { page } = await aimedAt(open, subject);
  await page.mouse.down();
  await page.mouse.up();
  const ms = await page.evaluate(() => window.stripMs);
  await page.close();
  return ms;
}

const FOUNDING = Object.keys(PLAIN).map((name) => {
  const bug = libraryEntry(name)?.bug;
  if (!bug) throw new Error(`The library has no bug ${name}`);
  return { name: `\`${name}\``, scenario: bug.twin, eventId: bug.drag.event, target: 'p95 16.7 ms' };
});
const LARGE = {
  name: '50 volumes',
  scenario: rollout('k8s-1.22', 10, 50),
  eventId: 'user/create-pod/new-0#1',
  target: 'p95 33 ms',
};

const LONG = {
  ...LARGE,
  name: '150 volumes, with the worker',
  scenario: rollout('k8s-1.22', 20, 150),
  target: '',
};

async function rowsOf(open: Opener, openRelease: Opener): Promise<Row[]> {
  const rows: Row[] = [];
  /** The last release has only the Lanes view. */
  async function add(
    measure: string,
    target: string,
    view: RunView,
    take: (opener: Opener) => Promise<string>,
  ) {
    rows.push({
      measure,
      target,
      value: await take(open),
      release: view === 'lanes' ? await take(openRelease) : '',
    });
  }
  const drags = (subjects: readonly Subject[], awaitsRun: boolean) => async (opener: Opener) => {
    const timesMs: number[] = [];
    for (const subject of subjects)
      timesMs.push(...(await repeated(() => dragMs(opener, subject, awaitsRun))).flat());
    return describeTimes(timesMs);
  };
  for (const { name, target, ...subject } of [...FOUNDING, LARGE, LONG])
    for (const view of ['lanes', 'cluster'] as const)
      await add(
        `Pointer move to painted frame, ${name}, ${view}`,
        target,
        view,
        drags([{ ...subject, view }], false),
      );

  const founding = FOUNDING.map((each) => ({ ...each, view: 'lanes' as const }));
  await add('Pointer move to its painted run, founding bugs', '', 'lanes', drags(founding, true));
  await add('The same with 50 volumes', '', 'lanes', drags([{ ...LARGE, view: 'lanes' }], true));
  await add('Race windows shown after a first press, founding bugs', '', 'lanes', async (opener) => {
    const timesMs: number[] = [];
    for (const subject of founding) timesMs.push(await stripMs(opener, subject));
    return `${Math.round(Math.min(...timesMs))} to ${Math.round(Math.max(...timesMs))} ms`;
  });
  return rows;
}

export function benchPage(): Promise<Row[]> {
  return inBrowser((open) => inBrowser((openRelease) => rowsOf(open, openRelease), releaseBuild()));
}
