import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { accessibilityFaults, entryNamed, test, type WorkbenchPage } from './workbench.ts';

const SAMPLES = 'src/course/lessons/samples';
const SAMPLE_LINK = readFileSync(`${SAMPLES}/challenges-v1.txt`, 'utf8').trim();
const RELEASED = JSON.parse(readFileSync(`${SAMPLES}/browser-v1.json`, 'utf8'));

test.use({ viewport: { width: 1280, height: 720 }, contextOptions: { reducedMotion: 'reduce' } });

function lessonOn(page: Page) {
  return {
    card: page.getByRole('region', { name: 'Lesson' }),
    goal: page.getByRole('region', { name: 'Goal' }),
    feedback: page.getByRole('status', { name: 'Feedback' }),
    evidence: page.getByRole('region', { name: 'Evidence' }),
    link: (name: string | RegExp) => page.getByRole('link', { name, exact: true }),
  };
}

async function dragTo(bench: WorkbenchPage, id: string, target: Locator, offsetPx = 0): Promise<void> {
  await bench.drag(await bench.centreOf(bench.dot(id)), (await bench.centreOf(target)).x + offsetPx);
}

/** Presses Tab until the focus is on `target`, and then Enter. */
async function activate(page: Page, target: Locator, key = 'Tab'): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
  await page.keyboard.press('Enter');
}

async function expectAccessible(page: Page, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  expect(await accessibilityFaults(page)).toEqual([]);
}

test('the tour is offered once, loads on demand and ends with a drag', async ({ page, bench }) => {
  const { feedback, goal, link } = lessonOn(page);
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('./');
  await expect(link('Take the tour')).toBeVisible();
  expect(fetched.filter((url) => url.includes('/CoursePage-'))).toEqual([]);

  await link('Take the tour').click();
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
  await expect(link('Take the tour')).toBeHidden();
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
  await expect(bench.verdict).toContainText('Healed');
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

test('the talk is stepped with PageDown and PageUp, and hides what is to come', async ({
  page,
  bench,
  context,
}) => {
  const notes = await context.newPage();
  await notes.goto('./#talk/notes');
  await expect(notes.getByRole('main')).toContainText('60 minutes');
  await page.goto('./#talk/3');
  await expect(bench.verdict).toContainText('Hidden');
  await expect(notes.locator('[aria-current="true"]')).toContainText('Slide 3');
  await expect(page.getByRole('tablist')).toHaveCount(0);
  const [published, mounted] = [
    bench.dot('api/volumes-attached/node-a#1'),
    bench.dot('kubelet/mount/data/node-a#1'),
  ];

  const spoken = page.getByRole('complementary', { name: 'Speaker notes' });
  await page.keyboard.press('s');
  await expect(spoken).toContainText('name the owner of each');
  await expect(spoken).not.toContainText('Each view is copied');
  await page.keyboard.press('PageDown');
  await expect(published).toBeVisible();
  await expect(mounted).toHaveCount(0);
  await page.keyboard.press('PageUp');
  await expect(published).toHaveCount(0);
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press('PageDown');
  await expect(bench.verdict).toContainText('Healthy');
  await expect(mounted).toBeInViewport();
  await expect(spoken).toContainText('Each view is copied');
  await expectAccessible(page, 'light');
  await page.keyboard.press('PageDown');
  await expect(notes.locator('[aria-current="true"]')).toContainText('Slide 4');

  await page.goto('./#talk/7');
  await dragTo(bench, 'user/delete-claim/data#1', bench.dot('ec2/DetachVolume/data/detach#1'));
  await expect(bench.verdict).toContainText('Healed');
});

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
  await bench.button('Open').click();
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

test('the sample set of challenges is played in order', async ({ page, bench }) => {
  const { card, feedback, link } = lessonOn(page);
  const field = page.getByLabel('Paste its link');
  await page.goto('./#learn');
  await field.fill(SAMPLE_LINK.slice(0, 300));
  await field.press('Enter');
  await expect(page.getByRole('alert')).toContainText('truncated');
  await field.fill(SAMPLE_LINK);
  await field.press('Enter');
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

test('a clicker’s keys step the talk, also after a click or a drag, and Tab gives them to the timeline', async ({
  page,
  bench,
}) => {
  const published = bench.dot('api/volumes-attached/node-a#1');
  await page.goto('./#talk/3');
  await expect(bench.verdict).toContainText('Hidden');
  await bench.button(/^B /).click();
  await bench.button(/^Notes/).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('complementary', { name: 'Speaker notes' })).toHaveCount(0);
  await expect(bench.verdict).toContainText('Hidden');
  const pairs = [
    ['Space', 'Shift+Space'],
    ['ArrowRight', 'ArrowLeft'],
    ['ArrowDown', 'ArrowUp'],
    ['Enter', 'Backspace'],
  ];
  for (const [forward, back] of pairs) {
    await page.keyboard.press(forward);
    await expect(published).toBeVisible();
    await page.keyboard.press(back);
    await expect(published).toHaveCount(0);
  }
  for (const [blank, show] of [
    ['b', 'b'],
    ['.', 'Escape'],
    ['b', 'ArrowRight'],
  ]) {
    await page.keyboard.press(blank);
    await expect(bench.button('Show the slide')).toBeInViewport({ ratio: 1 });
    await page.keyboard.press(show);
    await expect(bench.button('Show the slide')).toHaveCount(0);
    await expect(bench.verdict).toContainText('Hidden');
    await expect(published).toHaveCount(0);
  }

  const claim = 'user/delete-claim/data#1';
  await page.goto('./#talk/7');
  await dragTo(bench, claim, bench.dot('ec2/DetachVolume/data/detach#1'));
  await bench.dot(claim).click();
  const draggedMs = await bench.timeOf(claim);
  await page.keyboard.press('Shift+ArrowLeft');
  await expect.poll(() => bench.timeOf(claim)).toBeLessThan(draggedMs);
  await page.keyboard.press('ArrowRight');
  await expect(bench.button(/^Next/)).toBeVisible();

  await activate(page, bench.plot.locator('[data-event-id][tabindex="0"]'));
  const chosen = await bench.selected.getAttribute('data-event-id');
  await page.keyboard.press('ArrowRight');
  await expect(bench.selected).not.toHaveAttribute('data-event-id', chosen);
  await expect(page).toHaveURL(/#talk\/7$/);
  await page.keyboard.press('PageDown');

  await page.getByRole('tab', { name: 'aws ec2 describe-volumes' }).click();
  await page.keyboard.press('ArrowRight');
  await expect(bench.plot).toBeVisible();
  await page.goto('./#talk/end');
  await expect(page.getByRole('heading', { name: 'That is all' })).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await expect(page).toHaveURL(/#talk\/\d+$/);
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

test('progress from the first release survives a mended typo and a new order, but not a new goal', async ({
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

test('a link is reopened for editing, and a challenge with no known solution is flagged', async ({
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

test('an author is told that learners do not get the moves made on a run to predict', async ({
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
