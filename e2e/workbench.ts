import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type BrowserContext, type Locator, type Page } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import type { Analysis, RunEvent } from '../src/judge/types.ts';
import { LIBRARY, libraryEntry } from '../src/library/index.ts';
import type { LibraryEntry } from '../src/library/types.ts';
import { encodeLink, type RunView } from '../src/scenario/link.ts';
import type { Scenario } from '../src/scenario/types.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Each More menu by its accessible name, with the controls that it holds. */
const MORE = {
  'More tools': /Find races|How often|Make a drill|Open$|Export|Take the tour|Help|Switch to the/,
  'More about this run': /Which versions|Apply the|No known fix|Show the (bug|healthy twin)/,
  'More player controls': /^(Start|End|Previous disagreement|Redo|Zoom (in|out)|Show as a table)$/,
};

function menuHolding(name: string | RegExp): string | undefined {
  const words = typeof name === 'string' ? name : name.source;
  return Object.entries(MORE).find(([, holds]) => holds.test(words))?.[0];
}

/** The page, in the words of its user. */
export class WorkbenchPage {
  readonly page: Page;
  readonly verdict: Locator;
  readonly hint: Locator;
  readonly notices: Locator;
  readonly panel: Locator;
  readonly playhead: Locator;
  readonly selected: Locator;
  readonly timeline: Locator;
  readonly plot: Locator;
  readonly prompt: Locator;
  readonly printed: Locator;

  constructor(page: Page) {
    this.page = page;
    this.verdict = page.getByRole('status', { name: 'Verdict' });
    this.hint = page.getByRole('note', { name: 'Hint' });
    this.notices = page.getByRole('region', { name: 'Notices' });
    this.panel = page.getByRole('tabpanel');
    this.playhead = page.getByRole('slider', { name: 'Playhead' });
    this.selected = page.locator('[data-event-id][aria-pressed="true"]');
    this.timeline = page.getByRole('region', { name: 'Timeline' });
    this.plot = page.getByRole('group', { name: 'Beliefs and events' });
    this.prompt = page.getByRole('textbox', { name: /^Command/ });
    this.printed = page.getByRole('region', { name: 'Terminal output' });
  }

  /** A first visit, which opens on the Cluster view, and then Lanes from the start. */
  async visitLanes(): Promise<void> {
    await this.page.goto('./');
    await this.button('Lanes').click();
    await this.page.keyboard.press('Home');
  }

  async open(scenario: Scenario, selected?: RunEvent, view?: RunView): Promise<void> {
    const { verdict, summary } = analyseScenario(scenario);
    const place = { playheadMs: selected?.atMs ?? 0, selection: selected?.id ?? null, view };
    await this.page.goto(encodeLink({ scenario, verdict, ...place }, './'));
    await expect(this.verdict).toContainText(summary);
    await expect(this.plot).toBeVisible();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** The button that a control is, or that opens the More menu in which it lies. */
  buttonFor(name: string | RegExp): Locator {
    return this.button(menuHolding(name) ?? name);
  }

  item(name: string | RegExp): Locator {
    return this.page.getByRole('menuitem', { name });
  }

  /** Presses a button, or an item under More. */
  async press(name: string | RegExp): Promise<void> {
    await this.buttonFor(name).click();
    if (menuHolding(name)) await this.item(name).click();
  }

  /** Checks whether the verdict's More menu has an item, and closes it again. */
  async expectOffered(name: string | RegExp, visible = true): Promise<void> {
    await this.button('More about this run').click();
    await expect(this.item('Which versions')).toBeVisible();
    await expect(this.item(name)).toBeVisible({ visible });
    await this.button('More about this run').click();
  }

  /** The comparison opens only once its code has been fetched, so a test that went on at once would race it. */
  async compareWith(rival: string): Promise<void> {
    await this.button('More about this run').click();
    await this.item(new RegExp(`^${rival}`)).click();
    await expect(this.button(/^Swap/)).toBeVisible();
  }

  async compareWithVersion(preset: string, driver?: string): Promise<void> {
    await this.button('More about this run').click();
    await this.item(/^Another version/).click();
    if (driver !== undefined) await this.page.getByRole('combobox', { name: 'Driver' }).selectOption(driver);
    await this.preset(preset).click();
  }

  /** A row of the version picker, by its title. */
  preset(title: string): Locator {
    return this.page.getByRole('option').filter({ has: this.page.getByText(title, { exact: true }) });
  }

  async chooseVersion(preset: string): Promise<void> {
    await this.button(/^Version/).click();
    await this.preset(preset).click();
  }

  /** The ranges of "Which versions have this?", once every release has been run. */
  async versionRanges(): Promise<Locator> {
    const versions = this.page.getByRole('region', { name: 'Versions' });
    await expect(versions).toHaveAttribute('aria-busy', 'false', { timeout: 60_000 });
    return versions.getByRole('listitem');
  }

  /** Opens a tab of the side panel. */
  async openTab(name: string): Promise<void> {
    if (['Story', 'Event', 'Terminal'].includes(name)) await this.page.getByRole('tab', { name }).click();
    else await this.choose(/^More tabs/, name);
  }

  /** Types a command at the terminal's prompt, key by key. */
  async enter(command: string): Promise<void> {
    await this.prompt.click();
    await this.page.keyboard.type(`${command}\n`);
  }

  dot(id: string): Locator {
    return this.page.locator(`[data-event-id=${JSON.stringify(id)}]`);
  }

  async choose(menu: RegExp, item: string): Promise<void> {
    await this.button(menu).click();
    await this.item(item).click();
  }

  async openFromLibrary(title: string): Promise<void> {
    await this.button(/^Scenario/).click();
    const card = this.page.getByRole('article', { name: title, exact: true });
    await card.getByRole('button', { name: /^Open/ }).click();
  }

  async timeOf(id: string): Promise<number> {
    return Number(await this.dot(id).getAttribute('data-at-ms'));
  }

  async expectAt(id: string, atMs: number): Promise<void> {
    await expect(this.dot(id)).toHaveAttribute('data-at-ms', String(atMs));
  }

  async expectSelected(event: RunEvent | undefined): Promise<void> {
    await expect(this.selected).toHaveAttribute('data-event-id', event?.id ?? 'an event that the run lacks');
  }

  async centreOf(mark: Locator): Promise<Point> {
    await expect(this.page.locator('[aria-busy="true"]')).toHaveCount(0);
    const box = await mark.boundingBox();
    if (!box) throw new Error('The mark is not drawn');
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Presses at a point and moves sideways to `x`, without letting go. */
  async pull(from: Point, x: number): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(x, from.y, { steps: 4 });
  }

  async drag(from: Point, x: number): Promise<void> {
    await this.pull(from, x);
    await this.page.mouse.up();
  }

  async typeDelay(text: string): Promise<void> {
    await this.page.getByLabel('Delay').click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  /** Every event on screen, with its time. */
  async run(): Promise<string[]> {
    await expect(this.page.locator('[aria-busy="false"]')).toBeVisible();
    return this.page
      .locator('[data-event-id]')
      .evaluateAll((dots) => dots.map(({ dataset }) => `${dataset.atMs} ${dataset.eventId}`));
  }
}

/** What axe-core finds wrong with the page as it is. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export function collectComplaints(context: BrowserContext, complaints: string[]): void {
  context.on('weberror', (failure) => complaints.push(failure.error().message));
  context.on('console', (message) => {
    if (message.type() === 'error' || message.type() === 'warning') complaints.push(message.text());
  });
}

/** Playwright's `test`, which also fails on any console error or warning. */
export const test = base.extend<{ complaints: string[]; bench: WorkbenchPage }>({
  complaints: [
    async ({ context }, provide) => {
      const complaints: string[] = [];
      collectComplaints(context, complaints);
      await provide(complaints);
      expect(complaints, 'console errors and warnings').toEqual([]);
    },
    { auto: true },
  ],
  bench: ({ page }, provide) => provide(new WorkbenchPage(page)),
});

export function entryNamed(name: string): LibraryEntry & { readonly analysis: Analysis } {
  const entry = libraryEntry(name);
  if (!entry) throw new Error(`The library has no ${name}`);
  return { ...entry, analysis: analyseScenario(entry.scenario) };
}

export function foundingBugs(): ReturnType<typeof entryNamed>[] {
  return LIBRARY.filter(({ founding }) => founding).map(({ name }) => entryNamed(name));
}

export function eventMatching({ events }: Analysis, pattern: RegExp): RunEvent {
  const event = events.find(({ id }) => pattern.test(id));
  if (!event) throw new Error(`The run has no event like ${pattern}`);
  return event;
}
