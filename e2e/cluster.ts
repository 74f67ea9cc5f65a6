import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { readScenarioFile } from '../src/scenario/file.ts';
import { WorkbenchPage } from './workbench.ts';

export const THREE_ZONES = readScenarioFile(readFileSync('src/judge/cases/three-zones.yaml'));

/** The page with its Cluster view, in the words of its user. */
export class ClusterPage extends WorkbenchPage {
  readonly picture: Locator;
  readonly caption: Locator;
  readonly words: Locator;

  constructor(page: Page) {
    super(page);
    this.picture = page.getByRole('group', { name: 'The cluster' });
    this.caption = page.getByRole('status', { name: 'Caption' });
    this.words = page.getByRole('list', { name: 'The cluster in words' });
  }

  thing(name: string): Locator {
    return this.picture.locator(`[data-thing=${JSON.stringify(name)}]`);
  }

  /** By its title, since the middle of a node is one of its pods. */
  async clickOn(name: string): Promise<void> {
    await this.thing(name).click({ position: { x: 14, y: 12 } });
  }

  message(id: string): Locator {
    return this.picture.locator(`[data-message=${JSON.stringify(id)}]`);
  }
}
