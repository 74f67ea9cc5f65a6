import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readScenarioFile } from '../src/scenario/file.ts';
import { test } from './workbench.ts';

const scenarioIn = (path: string) =>
  readScenarioFile(readFileSync(new URL(`../src/${path}`, import.meta.url)));

test('each stuck pod has its own reason, in the verdict and in its wait', async ({ page, bench }) => {
  await bench.open(scenarioIn('judge/cases/two-stuck-pods.yaml'));
  await expect(bench.verdict).toContainText('web never starts: old still holds volume v1 on a.');
  await expect(bench.verdict).toContainText('a and b are in another zone than its volume');

  await page.keyboard.press('End');
  await bench.openTab('State');
  await page.getByLabel('Pod or volume').selectOption('pod db');
  await expect(bench.panel).toContainText('a and b are in another zone than its volume. It never gets one.');
});

test('a pod that stays Terminating is stuck, and Why? says what holds it', async ({ page, bench }) => {
  await bench.open(scenarioIn('judge/cases/terminating-for-ever.json'));
  await expect(bench.verdict).toContainText('Stuck');
  await page.getByRole('button', { name: 'Why: pod0 stays Terminating' }).click();
  await expect(bench.panel).toContainText('cannot confirm that it has stopped');
});

test('a mass outage evicts nothing once the builder says that there are no other nodes', async ({
  page,
  bench,
}) => {
  await bench.open(scenarioIn('model/cases/all-nodes-not-ready.yaml'));
  await expect(bench.verdict).toContainText('web is down for');
  await bench.button('Build').click();
  await page.getByRole('tab', { name: 'Cluster' }).click();
  await page.getByRole('textbox', { name: 'Other nodes' }).fill('0');
  await page.keyboard.press('Enter');
  await expect(bench.verdict).toContainText('Nothing goes wrong');
  await expect(bench.plot).toContainText('evictions stop');
});
