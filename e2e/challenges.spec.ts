import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { dragTo, expectAccessible, lessonOn, SAMPLES, SCREEN } from './course.ts';
import { entryNamed, test } from './workbench.ts';

const SAMPLE_LINK = readFileSync(`${SAMPLES}/challenges-v1.txt`, 'utf8').trim();
const RELEASED = JSON.parse(readFileSync(`${SAMPLES}/browser-v1.json`, 'utf8'));

test.use(SCREEN);

test('a trainer makes a challenge, and a learner wins it from its link', async ({ page, bench }) => {
  const { card, feedback, link } = lessonOn(page);
  const [claim, detach] = ['user/delete-claim/data#1', 'ec2/DetachVolume/data/detach#1'];
  const typed = '<b>Friday</b> {time user} `clean-up`';
  await bench.open({ ...entryNamed('delete-before-detach').scenario, edits: [] });
  await link('Learn').click();
  await link('Make challenges').click();
  await bench.button('Make a challenge of this run').click();
  await page.getByLabel('Title').fill('Fail it');
  await page.getByLabel('What the learner is told').fill(typed);
  await page.getByLabel('What must go wrong').selectOption('pv-failed');
  await bench.button('Add a hint').click();
  await page.keyboard.type('Try the claim.');
  await bench.dot(detach).click();
  await bench.button('Pin a note').click();
  await page.keyboard.type('EC2 is asked here.');
  await dragTo(bench, claim, bench.dot(detach));
  await bench.button('Keep the run on screen').click();
  await expectAccessible(page, 'dark');
  await bench.button('Done').click();
  await page.reload();
  const address = await page.getByRole('textbox', { name: 'Link' }).inputValue();

  await link('Back to the workbench').click();
  await bench.press('Open');
  await page.getByLabel('Link, from any copy').fill(address);
  await bench.button('Open link').click();
  await expect(card).toContainText(typed);
  await page.goto('about:blank');
  await page.goto(address);
  await expect(card).toContainText(typed);
  await expect(card.getByRole('list', { name: 'Notes on events' })).toContainText('EC2 is asked here.');
  await expect(bench.plot.getByText('drop it here')).toHaveCount(0);
  await bench.button('Hint 1 of 1').click();
  await expect(feedback).toContainText('Try the claim.');
  await expect(bench.button('Show me')).toBeVisible();
  await dragTo(bench, claim, bench.dot(detach), -40);
  await expect(feedback).toContainText('Goal met.');
});

test('the sample set of challenges is played in order @sweep', async ({ page, bench }) => {
  const { card, feedback, link } = lessonOn(page);
  async function open(text: string) {
    await page.goto('./');
    await bench.press('Open');
    await page.getByRole('dialog').getByRole('textbox').fill(text);
    await page.keyboard.press('Enter');
  }
  await open(SAMPLE_LINK.slice(0, 300));
  await expect(page.getByRole('alert')).toContainText('truncated');
  await open(SAMPLE_LINK);
  await expect(card.getByRole('heading')).toHaveText('Fail the <b>PV</b>');
  await link('Skip').click();
  await expect(bench.verdict).toContainText('Stuck');
  await expect(bench.plot.getByText(/^moved /)).toHaveCount(0);

  for (const choice of [/^Detach data by hand, at/, /puts itself right/, /knows nothing of/]) {
    await bench.button(choice).click();
    await expect(feedback).toContainText(/Goal met\.|Right\./);
    await link('Next').click();
  }
  await expect(page.getByRole('main')).toContainText('Challenges done: 3 of 4');
});

test('progress from the first release survives a mended typo and a new order, but not a new goal @sweep', async ({
  page,
  bench,
}) => {
  const { link } = lessonOn(page);
  const steps = page.getByRole('navigation', { name: 'Steps' }).getByRole('link', { name: /done/ });
  await page.addInitScript((storage) => {
    for (const [key, value] of Object.entries(storage)) localStorage[key] ??= JSON.stringify(value);
  }, RELEASED.storage);
  await page.goto(`./${RELEASED.hash}`);
  await expect(steps).toHaveAccessibleName('Step 1, done');

  await page.goto('./#teach');
  await bench.button(/^1\. Waht/).click();
  await page.getByLabel('Title').fill('What went wrong?');
  await page.getByLabel('Goal').selectOption('predict');
  await page.getByLabel('Goal').selectOption('diagnose');
  await page.getByLabel('Title').press('Escape');
  await bench.button('Move Mend it up').click();
  await page.reload();
  await link('Try it').click();
  await expect(steps).toHaveAccessibleName('Step 2, done');

  await page.goBack();
  await bench.button(/^2\. What/).click();
  await page.getByLabel('Goal').selectOption('predict');
  await bench.button('Done').click();
  await link('Try it').click();
  await expect(link('Step 2')).toBeVisible();
  await expect(steps).toHaveCount(0);
});

test('a challenge to predict shows no picture, downtime or verdict until it is answered @sweep', async ({
  page,
  bench,
}) => {
  const { link, picture } = lessonOn(page);
  await page.goto('./');
  await expect(picture).toBeVisible();
  await link('Learn').click();
  await link('Make challenges').click();
  await bench.button('Make a challenge of this run').click();
  await page.getByLabel('Goal').selectOption('predict');
  await bench.button('Done').click();
  await link('Try it').click();
  await expect(page.locator('.verdict-badge')).toHaveText('Hidden');
  await page.keyboard.press('c');
  await expect(bench.plot).toBeVisible();
  await expect(page.locator('.cluster-drawing, .downtime-strip, .panel')).toHaveCount(0);
  await expect(bench.button(/^(Cluster|Details)$/)).toHaveCount(0);
  await expect(page.locator('body')).not.toContainText(/xvdbv|Stuck|for good/);

  await bench.button(/stays wrong/).click();
  await bench.button('Cluster').click();
  await expect(picture).toContainText('xvdbv');
});

test('a link is reopened for editing, and a challenge with no known solution is flagged @sweep', async ({
  page,
  bench,
}) => {
  const { card, link } = lessonOn(page);
  const set = page.getByRole('region', { name: 'Your challenges' });
  const field = page.getByLabel('Link to challenges');
  await page.goto(`./${new URL(SAMPLE_LINK).hash}/3`);
  await bench.button(/puts itself right/).click();
  await expect(link('Step 3, done')).toBeVisible();

  await page.goto('about:blank');
  await bench.open({ ...entryNamed('delete-before-detach').scenario, edits: [] });
  await link('Learn').click();
  await link('Make challenges').click();
  await bench.button('Make a challenge of this run').click();
  await page.getByLabel('What must go wrong').selectOption('pv-failed');
  await expect(page.getByText('No solution is known.')).toBeVisible();
  await bench.button('Done').click();
  await expect(set).toContainText('No solution is known for challenge 1');
  await expect(link('Try it')).toBeVisible();
  await bench.button(/no known solution/).click();
  await dragTo(bench, 'user/delete-claim/data#1', bench.dot('ec2/DetachVolume/data/detach#1'));
  await bench.button('Keep the run on screen').click();
  await bench.button('Done').click();
  await expect(set).not.toContainText(/no solution|no known solution/i);

  await bench.button('Edit a link').click();
  for (const [text, reason] of [
    ['#learn/tour', 'not a link to challenges'],
    [SAMPLE_LINK.slice(0, 300), 'truncated'],
  ]) {
    await field.fill(text);
    await field.press('Enter');
    await expect(page.getByRole('dialog')).toContainText(reason);
  }
  await expectAccessible(page, 'light');
  await field.fill(SAMPLE_LINK);
  await bench.button('Replace my set').click();
  await expect(set.getByRole('listitem')).toHaveCount(4);
  await bench.button('Bring back the set that was replaced').click();
  await expect(set.getByRole('listitem')).toHaveCount(1);

  await bench.button('Edit a link').click();
  await field.fill(`${SAMPLE_LINK.replace('#', '#present/')}/2`);
  await field.press('Enter');
  await bench.button(/^1\. Fail the/).click();
  await page.getByLabel('Title').fill('Fail the PV');
  await bench.dot('user/delete-claim/data#1').click();
  await page.keyboard.press('Escape');
  await expect(bench.selected).toHaveCount(0);
  await page.keyboard.press('Escape');
  await link('Try it').click();
  await expect(card.getByRole('heading')).toHaveText('Fail the PV');
  await expect(link('Step 3, done')).toBeVisible();
});

test('an author is told that learners do not get the moves made on a run to predict @sweep', async ({
  page,
  bench,
}) => {
  const { link } = lessonOn(page);
  const warning = page.getByText('Learners get the run without the moves');
  await bench.open({ ...entryNamed('delete-before-detach').scenario, edits: [] });
  await link('Learn').click();
  await link('Make challenges').click();
  await bench.button('Make a challenge of this run').click();
  await dragTo(bench, 'user/delete-claim/data#1', bench.dot('ec2/DetachVolume/data/detach#1'));
  await page.getByLabel('Goal').selectOption('predict');
  await expect(warning).toBeVisible();
  await bench.button('Show their run').click();
  await expect(warning).toBeHidden();
});
