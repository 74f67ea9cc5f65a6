import { expect, type Locator, type Page } from '@playwright/test';
import { decodeLink } from '../src/scenario/link.ts';
import { writeScenario, type ScenarioDocument } from '../src/scenario/write.ts';
import { WorkbenchPage } from './workbench.ts';

/** The page with its builder, in the words of its user. */
export class BuilderPage extends WorkbenchPage {
  readonly builder: Locator;
  readonly yaml: Locator;

  constructor(page: Page) {
    super(page);
    this.builder = page.getByRole('complementary', { name: 'Builder' });
    this.yaml = page.getByRole('textbox', { name: 'The scenario as YAML' });
  }

  async tab(name: string): Promise<void> {
    await expect(this.plot).toBeVisible();
    if (!(await this.builder.isVisible())) await this.button('Build').click();
    await this.builder.getByRole('tab', { name }).click();
  }

  async startBlank(): Promise<void> {
    await this.visitLanes();
    await this.tab('Cluster');
    await this.button('Start from blank').click();
  }

  field(name: string): Locator {
    return this.builder.getByRole('textbox', { name, exact: true });
  }

  async enter(name: string, text: string): Promise<void> {
    await this.field(name).fill(text);
    await this.field(name).press('Enter');
  }

  /** Chooses the item of exactly this name, where `choose` would also find "10m" in "100ms". */
  async pick(menu: string | RegExp, item: string): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole('menuitem', { name: item, exact: true }).click();
  }

  async appendYaml(text: string): Promise<void> {
    await this.yaml.press('ControlOrMeta+End');
    await this.page.keyboard.insertText(text);
  }

  /** Types over the end of the first line that holds `old`, which must end with it. */
  async retypeLine(old: string, text: string): Promise<void> {
    await this.page.locator('.cm-line', { hasText: old }).first().click();
    await this.page.keyboard.press('End');
    for (const _ of old) await this.page.keyboard.press('Shift+ArrowLeft');
    await this.page.keyboard.insertText(text);
  }

  /** The scenario that the address holds, which follows the screen after a moment. */
  get scenario() {
    return expect.poll((): ScenarioDocument | undefined => {
      const { hash } = new URL(this.page.url());
      return hash === '' ? undefined : writeScenario(decodeLink(hash).scenario);
    });
  }
}
