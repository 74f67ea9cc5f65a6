import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { activate, dragTo, expectAccessible, lessonOn, SAMPLES, SCREEN } from './course.ts';
import { entryNamed, test } from './workbench.ts';

test.use(SCREEN);

test('the tour is under More, loads on demand and ends with a drag', async ({ page, bench }) => {
  const { feedback, goal, link } = lessonOn(page);
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('./');
  await bench.buttonFor('Take the tour').click();
  await expect(bench.item('Take the tour')).toBeVisible();
  expect(fetched.filter((url) => url.includes('/CoursePage-'))).toEqual([]);

  await bench.item('Take the tour').click();
  await expect(page.locator('.lane-name')).toHaveText([/AWS/, /You/]);
  await expect(page.getByRole('note', { name: 'Version' })).toHaveText(/1\.3 · OpenShift 3\.3 historical/);
  for (const task of ['Compare the two', 'Click a dot', 'Drag the blue dot']) {
    await link('Next').click();
    await expect(goal).toContainText(task);
  }
  await dragTo(bench, 'user/delete-pod/web-0#1', bench.dot('user/stop-controller#1'), 30);
  await expect(feedback).toContainText('Goal met.');
  await expect(bench.verdict).toContainText('Stuck');
  expect(fetched.filter((url) => url.includes('/CoursePage-'))).not.toEqual([]);

  await link('Skip the tour').click();
  await expect(bench.verdict).toContainText(entryNamed('stale-device-path').analysis.summary);
});

test('a lesson is played by keyboard alone: predict, break and mend', async ({ page, bench }) => {
  const { feedback, link } = lessonOn(page);
  await page.goto('./#learn/delete-before-detach');
  await expect(bench.verdict).toContainText('Hidden');
  await expect(bench.dot('ec2/detach-done/data/node-a#1')).toHaveCount(0);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Shift+ArrowRight');
  await expect(bench.notices).toContainText('Answer first');
  await expect(bench.dot('ec2/detach-done/data/node-a#1')).toHaveCount(0);

  await activate(page, bench.button(/never deleted/));
  await expect(feedback).toContainText('Not that one. It sounds final');
  await activate(page, bench.button(/at a later try/));
  await expect(bench.verdict).toContainText('PV Failed');
  await expect(bench.dot('ec2/detach-done/data/node-a#1')).toBeVisible();
  await activate(page, link('Next'));

  await expect(bench.verdict).toContainText('Healthy');
  await page.keyboard.press('End');
  const strip = page.getByRole('note', { name: 'Selected event' });
  for (let presses = 0; presses < 30 && !(await strip.innerText()).startsWith('delete claim'); presses++)
    await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Shift+ArrowLeft');
  await expect(feedback).toContainText('Not yet. The volume is already detached');
  await activate(page, page.getByLabel('Delay'));
  await page.keyboard.type('-20s\n');
  await expect(feedback).toContainText('Goal met.');
  await activate(page, link('Next'), 'Shift+Tab');

  await activate(page, bench.button(/force the detach/));
  await expect(bench.verdict).toContainText('Unsafe');
  await expect(feedback).toContainText('The volume was still mounted');
  await activate(page, bench.button(/leave the PV Released/), 'Shift+Tab');
  await expect(feedback).toContainText('Goal met.');
  await activate(page, link('Next'));
  await expect(page.getByRole('main')).toContainText(
    /How to recognise this in production.*bug 1371375.*3 of 3/,
  );
});

test('a page is diagnosed from logs, and progress is kept, exported and imported', async ({
  page,
  bench,
}) => {
  const { evidence, feedback, goal, link } = lessonOn(page);
  await page.goto('./#learn/silent-node');
  await evidence.getByRole('tab', { name: 'Nodes, abridged' }).click();
  await expect(evidence.getByRole('tabpanel')).toContainText('NotReady');
  await evidence.getByRole('tab', { name: 'aws ec2 describe-volumes' }).click();
  await expect(evidence.getByRole('tabpanel')).toContainText('"State": "attached"');
  await expect(bench.plot).toHaveCount(0);
  await expectAccessible(page, 'dark');
  await bench.button(/may be written to/).click();
  await expect(bench.plot).toBeVisible();

  await link('Next').click();
  await bench.button('Force-delete web-0').click();
  await expect(bench.plot.locator('[data-finding="detach-while-mounted"]').first()).toBeVisible();
  await expect(bench.button('Show me')).toHaveCount(0);
  await bench.button('Hint 1 of 1').click();
  await bench.button('Show me').click();
  await expect(feedback).toContainText('Here is how.');
  await expect(goal).toBeInViewport({ ratio: 1 });
  await expectAccessible(page, 'light');

  await link('Course').click();
  await page.reload();
  await expect(link(/will not terminate done/)).toBeVisible();
  const picker = page.locator('input[type="file"]');
  await picker.setInputFiles({ name: 'notes.json', mimeType: 'application/json', buffer: Buffer.from('[]') });
  await expect(page.getByRole('alert')).toContainText('not a file of course progress');
  await picker.setInputFiles(`${SAMPLES}/progress-v1.json`);
  await expect(link('Continue: The two-list handshake')).toHaveAttribute(
    'href',
    '#learn/handshake/taking-hold',
  );
  await expectAccessible(page, 'dark');

  const saving = page.waitForEvent('download');
  await link('Export').click();
  expect(JSON.parse(readFileSync(await (await saving).path(), 'utf8'))).toMatchObject({
    version: 1,
    steps: { 'silent-node/page': 'solved', 'silent-node/act': 'shown', 'five-views/asow': 'solved' },
  });
});

test('Back and Forward lead between the workbench, links and lessons, and lose no work', async ({
  page,
  bench,
}) => {
  const { goal, link } = lessonOn(page);
  const draftsKept = () =>
    page.evaluate(() =>
      Object.entries(localStorage).flatMap(([key, text]) =>
        key.startsWith('volrace.draft.') ? [[key, JSON.parse(text).data.scenario]] : [],
      ),
    );
  await page.goto('./');
  await bench.open(entryNamed('volume-in-use').scenario);
  await bench.button('Do it for me').click();
  await expect(bench.verdict).toContainText('Healthy');
  const drafts = await draftsKept();
  expect(drafts).toHaveLength(1);

  await link('Learn').click();
  await link(/^Backoff/).click();
  await link('Step 3').click();
  await bench.button('Restart the controller').click();
  await page.goBack();
  await expect(bench.verdict).toContainText('Hidden');
  await page.goBack();
  await page.goBack();
  await expect(bench.hint).toContainText('into the controller outage');
  expect(await draftsKept()).toEqual(drafts);
  await bench.button('Undo').click();
  await expect(bench.verdict).toContainText('Stuck');

  await page.goForward();
  await page.goForward();
  await expect(goal).toContainText('When does the kubelet notice?');
  await page.evaluate(() => history.go(-3));
  await expect(bench.verdict).toContainText(entryNamed('stale-device-path').analysis.summary);

  await page.goto('./#learn/no-such-lesson');
  await expect(page.getByRole('alert')).toContainText('no such lesson');
});

test('Escape closes one open thing at a time, in a lesson and in the presenter', async ({ page, bench }) => {
  const { card, evidence, link } = lessonOn(page);
  const details = page.getByRole('tablist', { name: 'Details' });
  const words = card.locator('details');
  await page.goto('./#learn/silent-node');
  await bench.button(/may be written to/).click();
  await words.getByText('Words from earlier').click();
  await bench.button('Evidence').click();
  await bench.button('Details').click();
  await bench.button('Link').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await details.getByRole('tab', { name: 'Event' }).click();
  await page.keyboard.press('Escape');
  await expect(details).toHaveCount(0);
  await expect(page.locator('button:focus')).toHaveCount(1);
  await expect(evidence).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(evidence).toHaveCount(0);
  await page.keyboard.press('t');
  await expect(bench.plot).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(bench.plot).toBeVisible();
  await expect(words).toHaveAttribute('open');
  await page.keyboard.press('Escape');
  await expect(words).not.toHaveAttribute('open');

  await link('Next').click();
  await link('Present').click();
  await bench.dot('user/stop-kubelet/node-a#1').click();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Help' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(bench.selected).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(bench.selected).toHaveCount(0);
  await expect(link('Stop presenting')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/#learn\/silent-node\/act$/);
});
