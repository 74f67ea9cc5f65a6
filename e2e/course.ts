import { expect, type Locator, type Page } from '@playwright/test';
import { accessibilityFaults, type WorkbenchPage } from './workbench.ts';

export const SAMPLES = 'src/course/lessons/samples';
export const SCREEN = {
  viewport: { width: 1280, height: 720 },
  contextOptions: { reducedMotion: 'reduce' },
} as const;

export function lessonOn(page: Page) {
  return {
    card: page.getByRole('region', { name: 'Lesson' }),
    goal: page.getByRole('region', { name: 'Goal' }),
    feedback: page.getByRole('status', { name: 'Feedback' }),
    evidence: page.getByRole('region', { name: 'Evidence' }),
    sight: page.getByRole('status', { name: 'In the picture' }),
    picture: page.getByRole('region', { name: 'Cluster' }),
    rings: page.locator('.pointer-rings > path'),
    link: (name: string | RegExp) => page.getByRole('link', { name, exact: true }),
  };
}

export async function dragTo(bench: WorkbenchPage, id: string, target: Locator, offsetPx = 0): Promise<void> {
  await bench.drag(await bench.centreOf(bench.dot(id)), (await bench.centreOf(target)).x + offsetPx);
}

/** Presses Tab until the focus is on `target`, and then Enter. */
export async function activate(page: Page, target: Locator, key = 'Tab'): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
  await page.keyboard.press('Enter');
}

export async function expectAccessible(page: Page, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  expect(await accessibilityFaults(page)).toEqual([]);
}
