import { expect, type Page } from '@playwright/test';
import { Audit } from './audit.ts';
import { entryNamed, test, WorkbenchPage } from './workbench.ts';

const TAINT = 'node.kubernetes.io/out-of-service=nodeshutdown:NoExecute';

function partsOf(page: Page) {
  return {
    alert: page.getByRole('status', { name: 'Alert' }),
    debrief: page.getByRole('region', { name: 'Debrief' }),
    outcome: (who: string) =>
      page.getByRole('group', { name: 'Outcomes' }).getByRole('button', { name: new RegExp(`^${who}`) }),
    finish: async (cause: string) => {
      await page.getByLabel('What keeps the volume').selectOption({ label: cause });
      await page.getByRole('button', { name: /^Finish/ }).click();
    },
  };
}

/** Types a command, and reads a name off its answer, as a trainee does. */
async function lookUp(bench: WorkbenchPage, command: string, name: RegExp): Promise<string> {
  await bench.enter(command);
  await expect(bench.printed).toContainText(name, { useInnerText: true });
  return name.exec(await bench.printed.innerText())[1];
}

test('a node that is cut off: the taint at once puts data at risk, and after a stop it does not', async ({
  page,
  bench,
}) => {
  const { alert, debrief, outcome, finish } = partsOf(page);
  await page.goto('./#drill');
  await page
    .getByRole('region', { name: 'A node goes quiet' })
    .getByRole('link', { name: 'Night 2' })
    .click();
  await expect(alert).toContainText(/Firing Pod default\/\w+-0 is not ready/);
  await expect(bench.prompt).toBeFocused();
  await expect(bench.timeline.or(bench.verdict)).toHaveCount(0);

  const first = await lookUp(bench, 'kubectl get nodes', /(ip-\S+) +NotReady/);
  await bench.enter(`kubectl taint node ${first} ${TAINT}`);
  await finish('Its node’s machine is off');
  await expect(debrief).toContainText(/You put data at risk.*The cause was “Its node runs, cut off/);
  await expect(outcome('You')).toContainText('data at risk');
  await expect(bench.verdict).toContainText('Unsafe');

  await bench.button('Try it again').click();
  await expect(alert).toContainText('Firing');
  const node = await lookUp(bench, 'kubectl get nodes', /(ip-\S+) +NotReady/);
  await lookUp(bench, `ssh ${node} findmnt`, /(kubelet\/pods)/);
  const instance = await lookUp(
    bench,
    `kubectl get node ${node} -o jsonpath={.spec.providerID}`,
    /\/(i-\w+)/,
  );
  await bench.enter(`aws ec2 stop-instances --instance-ids ${instance}`);
  await bench.enter(`aws ec2 wait instance-stopped --instance-ids ${instance}`);
  await page.reload();
  await expect(bench.printed, 'a reload loses nothing').toContainText('instance-stopped');
  await bench.enter(`kubectl taint node ${node} ${TAINT}`);
  await bench.button('Wait 1 min').click();
  await expect(alert).toContainText('Resolved');
  await finish('Its node runs, cut off from the API server');
  await expect(debrief).toContainText(/Well handled.*You named it/);
  await expect(debrief, 'what is left to undo').toContainText(
    `kubectl taint node ${node} node.kubernetes.io/out-of-service-`,
  );
  await expect(outcome('Doing nothing')).toContainText('never ends');
  await expect(bench.plot).toContainText(`taint ${node}`);
  await new Audit(page).check('a debrief');

  await outcome('The tempting mistake').click();
  await expect(bench.verdict).toContainText('Unsafe');
  await page.getByRole('link', { name: 'All drills' }).click();
  await expect(page.getByRole('link', { name: 'Night 2 passed' })).toHaveCount(1);
});

test('a slow mount: hints come one by one, and waiting is right @sweep', async ({ page, bench }) => {
  const { alert, debrief, outcome, finish } = partsOf(page);
  const hints = page.getByRole('list', { name: 'Hints' }).getByRole('listitem');
  await page.goto('./#drill/creating-1/12');
  const node = await lookUp(bench, 'kubectl get pods -o wide', /ContainerCreating.* (ip-\S+)/);
  await bench.button('Hint 1 of 3').click();
  await expect(hints).toHaveText([/covers the attach and the mount/]);
  await bench.button('Hint 2 of 3').click();
  await expect(hints.last()).toContainText(`ssh ${node} journalctl -u kubelet`);
  await lookUp(bench, `ssh ${node} journalctl -u kubelet | tail -5`, /(ownership)/);
  await new Audit(page).check('on call');

  await expect(alert).toContainText('Firing');
  await bench.enter('sleep 5m');
  await expect(alert).toContainText('Resolved');
  await finish('The mount is slow');
  await expect(debrief).toContainText(/Well handled.*You named it/);
  const [own, nothing] = await Promise.all(
    ['You', 'Doing nothing'].map((who) => outcome(who).locator('.drill-length').innerText()),
  );
  expect(own).toBe(nothing);
});

test('a trainer makes a drill of a run, and its link pages someone else @sweep', async ({
  page,
  bench,
  browser,
}) => {
  await bench.open(entryNamed('stale-device-path').scenario);
  await bench.press('Make a drill');
  await expect(page.getByRole('region', { name: 'Your drill' })).toContainText(
    'Best known fix Restart the kubelet on node-a',
  );
  for (const [label, text] of [
    [/^Title/, '<i>Friday</i>'],
    [/^A first hint/, 'Ask the kubelet.'],
  ]) {
    await page.getByLabel(label).click();
    await page.keyboard.type(text);
  }
  const link = await page.getByLabel('Link', { exact: true }).inputValue();

  const trainee = new WorkbenchPage(await browser.newPage());
  await trainee.page.goto(link);
  await expect(trainee.page.getByRole('banner')).toContainText('<i>Friday</i>');
  await trainee.button('Hint 1 of 3').click();
  await expect(trainee.page.getByRole('list', { name: 'Hints' })).toHaveText('Ask the kubelet.');
  await trainee.enter('ssh node-a sudo systemctl restart kubelet; sleep 60');
  await expect(partsOf(trainee.page).alert).toContainText('Resolved');
  await trainee.page.close();

  await bench
    .button('Back to the workbench')
    .or(page.getByRole('link', { name: 'Back to the workbench' }))
    .click();
  await bench.press('Open');
  await page.keyboard.insertText(link);
  await page.keyboard.press('Enter');
  await expect(partsOf(page).alert).toContainText('Pod default/web-1 is not ready.');

  await page.goto(link.slice(0, -40));
  await expect(page.getByText(/Could not open the link/)).toBeVisible();
  await expect(bench.button('Page me')).toBeVisible();
});
