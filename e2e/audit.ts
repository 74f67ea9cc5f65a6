import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';
import { WorkbenchPage } from './workbench.ts';

const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** Runs axe on screen after screen of one page. Its source goes in once, where `AxeBuilder` sends it every time. */
export class Audit {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Every rule in the light theme, and those about colour in the dark one too. `within` is a selector. */
  async check(screen: string, within = 'html'): Promise<void> {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    await this.page.emulateMedia({ colorScheme: 'dark' });
    expect.soft(await this.faults(within, COLOUR_RULES), `${screen}, dark`).toEqual([]);
    await this.page.emulateMedia({ colorScheme: 'light' });
    expect.soft(await this.faults(within), screen).toEqual([]);
  }

  /** Checks each tab of the list of this name, once its content has loaded. */
  async checkTabs(list: string, within: string): Promise<void> {
    const tabs = this.page.getByRole('tablist', { name: list }).getByRole('tab');
    await expect(tabs.first()).toBeVisible();
    for (const tab of await tabs.all()) {
      await tab.click();
      await expect(this.page.locator(`[id="${await tab.getAttribute('aria-controls')}"]`)).toContainText(
        /\w/,
      );
      await this.check(`${list}: ${await tab.innerText()}`, within);
    }
  }

  /** Opens a menu or a dialog by its button, checks it once it holds `text`, and closes it. */
  async checkPopup(button: string | RegExp, text: string): Promise<void> {
    const popup = 'body > :has([role="menu"]), [role="dialog"]';
    await new WorkbenchPage(this.page).press(button);
    await expect(this.page.locator(popup)).toContainText(text);
    await this.check(String(button), popup);
    await this.page.keyboard.press('Escape');
    await expect(this.page.locator(popup)).toHaveCount(0);
  }

  private faults(within: string, runOnly?: string[]): Promise<string[]> {
    return this.page.evaluate(
      async ([context, rules]) => {
        const options = { resultTypes: ['violations'], ...(rules && { runOnly: rules }) };
        const { violations } = await window.axe.run(context, options);
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      },
      [within, runOnly] as const,
    );
  }
}
