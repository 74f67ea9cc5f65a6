import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { readCourse } from '../src/course/lessons/read-course.ts';
import { activate, dragTo, expectAccessible, lessonOn, SAMPLES, SCREEN } from './course.ts';
import { entryNamed, test } from './workbench.ts';

test.use(SCREEN);

const COURSE = readCourse((name) => readFileSync(`src/course/lessons/course/${name}.yaml`, 'utf8'));

/** The texts of the picture that a ring runs through. A cable's ring is a glow, which hides nothing. */
function textsUnderRings(page: Page): Promise<string[]> {
  return page.locator('.cluster-drawing').evaluate((picture) => {
    const rings = [...picture.querySelectorAll<SVGPathElement>('.pointer-rings > [data-line="false"]')];
    const isCrossed = (text: SVGTextElement) => {
      const { x, y, width, height } = text.getBBox();
      // A text's box has some empty room above and below its letters.
      const rows = [0.2, 0.35, 0.5, 0.65, 0.8].map((share) => y + height * share);
      const points = rows.flatMap((row) =>
        Array.from({ length: width }, (_, at) => new DOMPoint(x + at, row)),
      );
      return rings.some((ring) => points.some((point) => ring.isPointInStroke(point)));
    };
    return [...picture.querySelectorAll('text')].filter(isCrossed).map((text) => text.textContent);
  });
}

for (const viewport of [SCREEN.viewport, { width: 390, height: 844 }]) {
  test(`every sight rings what it names, in view and clear of text, ${viewport.width} px wide @sweep`, async ({
    page,
    bench,
  }) => {
    const { rings, sight } = lessonOn(page);
    await page.setViewportSize(viewport);
    for (const { name, steps } of [COURSE.tour, ...COURSE.lessons]) {
      for (const { id, sights } of steps.filter((step) => step.sights.length > 0)) {
        await page.goto(`./#learn/${name}/${id}`);
        for (const { title, point } of sights) {
          const lanes = point.filter(({ kind }) => kind === 'lane').length;
          await expect(sight.getByRole('heading')).toHaveText(title);
          await expect(rings, title).toHaveCount(point.length - lanes);
          await expect(page.locator('.course-marks .spot'), title).toHaveCount(lanes);
          await expect(bench.timeline, title).toHaveCount(Math.min(lanes, 1));
          await expect(page.locator('.pointer-rings'), title).toBeInViewport();
          if (lanes > 0) await expect(page.locator('.course-marks .spot'), title).toBeInViewport();
          expect(await textsUnderRings(page), title).toEqual([]);
          await bench.button('Next').click();
        }
        await expect(sight).toHaveCount(0);
      }
    }
  });
}

test('the first lesson’s pictures are gone through by key, skipped and come back to @sweep', async ({
  page,
  bench,
}) => {
  const { goal, link, picture, rings, sight } = lessonOn(page);
  await page.goto('./#learn/five-views');
  await expect(sight).toContainText('Pointed at: the pod web-0.');
  await expectAccessible(page, 'dark');
  await page.keyboard.press('ArrowRight');
  await expect(sight).toContainText('Pointed at: the node node-a.');
  await activate(page, bench.button('Previous'));
  await expect(bench.button('Next')).toBeFocused();
  await bench.button('The controller calls EC2').click();
  await expect(picture.locator('[data-message]')).toHaveText('AttachVolume');
  await bench.button('A lane for the truth').click();
  await expect(page.locator('.lane-name')).toHaveText([/AWS/, /You/]);
  await expectAccessible(page, 'light');

  await bench.button('Skip the pictures').click();
  await expect(goal).toContainText('Watch the AWS lane');
  await expect(picture).toHaveCount(0);
  await bench.button('Details').click();
  await bench.button('Open the Cluster view').click();
  await expect(picture).toBeVisible();
  await expect(page.locator('.lane-name')).toHaveText([/Controller/, /AWS/, /kubelet/, /Events/]);
  await expect(rings).toHaveCount(0);
  await bench.button('Cluster').click();
  await expect(picture).toHaveCount(0);
  await expect(page.locator('.lane-name')).toHaveText([/Pods want/, /AWS/, /You/, /EC2/]);
  await bench.button('Previous').click();
  await expect(sight).toContainText('A lane for the wish');
  await page.keyboard.press('PageDown');
  await link('Next').click();
  await expect(link('Step 1, done')).toBeVisible();
});

test('the short path is offered first, and its first lesson is played through to the second', async ({
  page,
  bench,
}) => {
  const { feedback, goal, link, sight } = lessonOn(page);
  await page.goto('./#learn');
  const path = page.getByRole('region', { name: 'The short path' });
  await expect(path.getByRole('listitem').last().getByRole('link')).toHaveAttribute('href', '#drill');
  await expect(link('Start the full course')).toHaveAttribute('href', '#learn/five-views');
  await expect(link('Start the short path')).toBeInViewport({ ratio: 1 });
  await link('Start the short path').click();

  await expect(sight).toContainText('Pointed at: the pod web-0');
  await expect(page.getByRole('note', { name: 'Version' })).not.toContainText('historical');
  await page.keyboard.press('ArrowRight');
  await expect(sight).toContainText('Pointed at: the disk data.');
  await bench.button('Skip the pictures').click();
  await expect(goal).toContainText('Watch the AWS lane');
  await link('Next').click();

  await bench.button('Skip the pictures').click();
  await bench.button(/As soon as the driver has seen it/).click();
  await expect(feedback).toContainText('Not that one.');
  await bench.button(/Once the VolumeAttachment says so/).click();
  await link('Next').click();
  await bench.button('Skip the pictures').click();
  await bench.button(/Only after it has reported/).click();
  await link('Next').click();

  await expect(goal).toContainText('Keep the pod waiting');
  const news = bench.dot('api/va-status/data/node-a/attached#1');
  const plot = (await bench.plot.boundingBox())!;
  await bench.drag(await bench.centreOf(news), plot.x + plot.width - 20);
  await expect(feedback).toContainText('Goal met.');
  await link('Next').click();
  await expect(page.getByRole('main')).toContainText('4 of 4');
  await expect(link('Next: Letting go, and trying again')).toHaveAttribute('href', '#learn/letting-go');

  await link('All lessons').click();
  await path.getByRole('link', { name: 'Continue: Letting go, and trying again' }).click();
  await expect(goal).toContainText('When does the detach begin?');
});

test('the short path goes by the drains to the drills, and into no historical lesson @sweep', async ({
  page,
}) => {
  const { link } = lessonOn(page);
  await page.goto('./#learn/six-minutes/end');
  await expect(link('Next: Draining a node')).toBeVisible();
  await page.goto('./#learn/dead-node/end');
  await expect(link('Next: The pod that will not terminate')).toBeVisible();
  await page.goto('./#learn/silent-node/end');
  await expect(link('Drills: you have been paged')).toHaveAttribute('href', '#drill');
  await expect(link(/^Next/)).toHaveCount(0);
});

test('a course that was finished in the first release is still finished @sweep', async ({ page }) => {
  const steps = readFileSync(`${SAMPLES}/steps-v1.txt`, 'utf8').match(/^\S+/gm) ?? [];
  const data = Object.fromEntries(steps.map((step) => [step, 'solved']));
  await page.addInitScript(
    (kept) => localStorage.setItem('volrace.progress', kept),
    JSON.stringify({ version: 1, data }),
  );
  await page.goto('./#learn');
  await expect(page.getByRole('region', { name: 'Your progress' })).toContainText(
    '4 of 7 lessons done on the short path, and 16 of 16 in the full course',
  );
  await page.goto('./#learn/silent-node/end');
  await expect(lessonOn(page).link('Next: An error you have never seen')).toBeVisible();
});

test('no picture gives a prediction or a diagnosis away @sweep', async ({ page, bench }) => {
  const { evidence, picture } = lessonOn(page);
  const tellers = page.locator('.cluster-drawing, .downtime-strip, .panel');
  await page.goto('./#learn/stale-device-path');
  await expect(picture.locator('path[data-cable="ghost"]')).toHaveCount(1);
  await expect(picture.locator('[data-port]')).toHaveText(['xvdbl']);
  await expect(page.locator('body')).not.toContainText(/xvdbv|Stuck|times out|for good/);

  await bench.button('Next').click();
  await expect(bench.verdict).toContainText('Hidden');
  await page.keyboard.press('c');
  await expect(tellers).toHaveCount(0);
  await expect(bench.button(/^(Cluster|Details)$/)).toHaveCount(0);
  await expect(page.locator('body')).not.toContainText(/xvdbv|Stuck/);
  await bench.button(/still never starts/).click();
  await bench.button('Cluster').click();
  await expect(picture.locator('[data-port]')).toHaveText(['xvdbl', 'xvdbv']);

  // Neither the view that was just chosen nor the workbench's own is carried into a question.
  for (const address of ['learn/six-minutes', 'present/learn/six-minutes', 'learn/silent-node']) {
    await page.goto(`./#${address}`);
    await expect(address.endsWith('node') ? evidence : bench.plot).toBeVisible();
    await expect(tellers).toHaveCount(0);
    await expect(page.locator('.verdict-badge')).toHaveText('Hidden');
  }
});

test('a paused run shows in words what each party has just come to believe', async ({ page, bench }) => {
  await page.goto('./#learn/multi-attach/slow-detach');
  await expect(bench.plot.getByText('uncertain on node-a')).toBeVisible();
});

test('a miss that leaves the lesson’s own edit dormant is told by the lesson alone', async ({
  page,
  bench,
}) => {
  await page.goto('./#learn/tour/drag');
  await dragTo(bench, 'user/create-pod/web-1#1', bench.dot('user/delete-pod/web-0#1'), 4);
  await expect(lessonOn(page).feedback).toContainText('The detach has not begun');
  await expect(bench.notices).toBeEmpty();
});

test('a choice takes the place of the last one without a notice', async ({ page, bench }) => {
  await page.goto('./#learn/six-minutes/prevent');
  await bench.button(/^Have the autoscaler wait/).click();
  await expect(bench.verdict).toContainText('Healthy');
  await bench.button(/^Run the sync far more often/).click();
  await expect(bench.verdict).not.toContainText('Healthy');
  await expect(bench.notices).toBeEmpty();
});

test('a choice that takes the place of the learner’s own edit says so', async ({ page, bench }) => {
  await page.goto('./#learn/six-minutes/prevent');
  const action = page.locator('[data-event-id^="user/"]').last();
  await action.click();
  await page.keyboard.press('Shift+ArrowRight');
  await bench.button(/^Have the autoscaler wait/).click();
  await expect(bench.notices).toContainText('removed. Before:');
});

test('the axis of a paused run does not say how it ends', async ({ page, bench }) => {
  await page.goto('./#learn/dead-node');
  await expect(bench.timeline.getByText('later', { exact: true })).toBeVisible();
  await expect(bench.timeline).not.toContainText(/cut off|settled|for ever/);
});

test('the tour is under More, loads on demand, begins on the first screen’s picture and ends with a drag @sweep', async ({
  page,
  bench,
}) => {
  const { feedback, goal, link, sight } = lessonOn(page);
  const inWords = page.getByRole('list', { name: 'The cluster in words' }).getByRole('listitem');
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('./');
  await bench.buttonFor('Take the tour').click();
  await expect(bench.item('Take the tour')).toBeVisible();
  expect(fetched.filter((url) => url.includes('/CoursePage-'))).toEqual([]);

  const firstScreen = await page.locator('[aria-label="The cluster in words"] > li').allTextContents();
  expect(firstScreen.join()).toContain('waiting for /dev/xvdbl');

  await bench.item('Take the tour').click();
  await expect(sight).toContainText('Pointed at: the pod web-1.');
  await expect(inWords).toHaveText(firstScreen);
  await expect(bench.timeline).toHaveCount(0);
  await expect(page.getByRole('note', { name: 'Version' })).toHaveText(/1\.13 · OpenShift 4\.1 historical/);
  for (const title of ['Its disk', 'The kubelet looks', 'Who does the plugging', 'Where news is left']) {
    await bench.button('Next').click();
    await expect(sight).toContainText(title);
  }
  await bench.button('Next').click();
  await expect(page.locator('.lane-name')).toHaveText([/Controller/, /AWS/, /kubelet/, /Events/]);
  for (const task of ['Compare the red', 'Click a dot']) {
    await link('Next').click();
    await expect(goal).toContainText(task);
  }
  await bench.dot('ec2/detach-done/data/node-a#1').click();
  await expect(page.locator('[data-thing="disk/data"]')).toContainText('available');
  await link('Next').click();
  await expect(bench.verdict).toContainText('Healthy');
  await dragTo(bench, 'user/create-pod/web-1#1', bench.dot('ec2/DetachVolume/data/detach#1'), 12);
  await expect(feedback).toContainText('Goal met.');
  await expect(bench.verdict).toContainText('Stuck');
  await expect(page.locator('[data-watched="wrongly"]')).toBeVisible();
  expect(fetched.filter((url) => url.includes('/CoursePage-'))).not.toEqual([]);

  await link('Skip the tour').click();
  await expect(bench.verdict).toContainText(entryNamed('stale-device-path').analysis.summary);
});

test('a lesson is played by keyboard alone: predict, break and mend', async ({ page, bench }) => {
  const { feedback, link } = lessonOn(page);
  await page.goto('./#learn/delete-before-detach');
  await activate(page, bench.button('Next'));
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

test('a page is diagnosed from logs, and progress is kept, exported and imported @sweep', async ({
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
  await expect(link(/will not terminate done/)).toHaveCount(2);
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

test('Back and Forward lead between the workbench, links and lessons, and lose no work @sweep', async ({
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

test('Escape closes one open thing at a time, in a lesson and in the presenter @sweep', async ({
  page,
  bench,
}) => {
  const { card, evidence, link } = lessonOn(page);
  const details = page.getByRole('tablist', { name: 'Details' });
  const words = card.locator('details');
  await page.goto('./#learn/silent-node');
  await bench.button(/may be written to/).click();
  await words.getByText('Words from earlier').click();
  await bench.button('Evidence').click();
  await expect(bench.button('Cluster')).toBeDisabled();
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
