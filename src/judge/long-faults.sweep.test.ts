import { describe, expect, test } from 'vitest';
import { waitersAt } from '../explain/waits/waiting.ts';
import { database } from '../model/today.test-support.ts';
import { withShift } from '../scenario/edits.ts';
import { analyseScenario } from './analyse.ts';
import { downtimeOf, phaseTotals } from './downtime/downtime.ts';
import { phaseInWords } from './downtime/words.ts';
import { positionAt } from './history/position.ts';
import { lengthMs } from './history/stretches.ts';
import { judge } from './judge.ts';
import { deletePod, kindsOf, scenarioWith, WEB_0 } from './play.test-support.ts';
import { forEach, randomScenarios } from './random-runs.test-support.ts';

const HOUR_MS = 3_600_000;

function throttled(
  until,
  fields = { pods: [{ ...WEB_0, owner: 'deployment' }], actions: [deletePod('5s')] },
) {
  return scenarioWith({ profile: 'csi-2026', faults: [{ kind: 'throttle', from: '0s', until }], ...fields });
}

describe('under a throttle of days', () => {
  const analysis = analyseScenario(throttled('2d'));
  const [omission] = analysis.run.trace.omissions;

  test('the run heals, and costs no more for a month than for two days', () => {
    const month = judge(throttled('29d'));
    expect([analysis.verdict, month.verdict]).toEqual(['healed', 'healed']);
    expect(month.trace.events).toHaveLength(analysis.events.length);
    expect(analysis.event('fault/throttle/ends#1').atMs).toBe(48 * HOUR_MS);
  });

  test('it says what is left out, and gives no count or time that it does not know', () => {
    expect(analysis.circumstances).toMatch(/Rounds that only repeat are left out from \d+ min.* to 1 d 23 h/);
    expect(analysis.events.filter(({ atMs }) => omission.fromMs < atMs && atMs < omission.untilMs)).toEqual(
      [],
    );
    const storms = analysis.findings.filter(({ kind }) => kind === 'retry-storm');
    expect(
      storms.map(({ sentence, untilMs }) => [
        sentence.includes('again and again'),
        untilMs > omission.untilMs,
      ]),
    ).toEqual([
      [true, true],
      [true, true],
    ]);
    expect(storms.map(({ sentence }) => / on (\S+)/.exec(sentence)[1])).toEqual(
      storms.map(({ node }) => node),
    );
    expect(analysis.summary).toContain('nearly all of it waiting for the detach');
    const said = JSON.stringify(waitersAt(analysis, positionAt(analysis, 24 * HOUR_MS, null)));
    expect(said).toContain('left out');
    expect(said).not.toMatch(/in 23 h/);
  });

  test('an edit of a round that would be left out keeps it in, and one of a later round stays there', () => {
    const { id } = analysis.events.findLast(({ id: each }) => each.startsWith('controller/va-poll/'));
    const later = judge(withShift(analysis.scenario, id, 100));
    expect([later.trace.edits, later.trace.omissions]).toEqual([['applied'], [omission]]);
    const inner = judge(withShift(analysis.scenario, 'api/delete-va/data/node-a#3000', 100));
    expect(inner.trace.edits).toEqual(['applied']);
    expect(inner.trace.omissions[0].fromMs).toBeGreaterThan(omission.fromMs);
  });
});

describe('under a slow cloud', () => {
  const slow = (operation, takes) => ({
    ...throttled(),
    faults: scenarioWith({ faults: [{ kind: 'slow-cloud', operation, from: '0s', takes }] }).faults,
  });
  const doneMs = ({ trace }) => trace.events.find(({ route }) => route.about.kind === 'detach-done').atMs;

  test('a detach of days costs no more than one of hours, and ends on time', () => {
    const [days, hours] = [judge(slow('detach', '3d')), judge(slow('detach', '6h'))];
    expect([days.verdict, days.trace.events.length]).toEqual(['healed', hours.trace.events.length]);
    expect(doneMs(days) - doneMs(hours)).toBe(66 * HOUR_MS);
  });

  test('an attach that is given up and tried again for ever is not blamed on the last of its detaches', () => {
    const run = judge(slow('attach', '3d'));
    const [outage] = downtimeOf(run);
    const words = Object.fromEntries(
      phaseTotals(outage).map((total) => [total.name, phaseInWords(total, outage, run)]),
    );
    expect(words).toMatchObject({
      stopping: expect.stringMatching(/ s$/),
      detach: 'again and again',
      attach: 'again and again',
    });
  });

  test.each(['detach', 'attach'])('a long %s ends as it does with no round left out', (operation) => {
    const [short, whole] = [judge(slow(operation, '6h')), judge(slow(operation, '6h'), 'unabridged')];
    expect([short.verdict, kindsOf(short), doneMs(short)]).toEqual([
      whole.verdict,
      kindsOf(whole),
      doneMs(whole),
    ]);
  });
});

test('twenty volumes that are throttled for good are found stuck', () => {
  const fields = database(20, { owner: 'deployment' });
  const actions = fields.pods.map(({ name }, place) => deletePod(`${5 + place}s`, name));
  expect(judge(throttled(undefined, { ...fields, actions })).verdict).toBe('stuck');
});

test('leaving rounds out changes no verdict, no kind of finding, and none that lasts for hours', () => {
  const lengthened = randomScenarios(20, 100).flatMap((scenario) => {
    const [first, ...others] = scenario.faults;
    return first
      ? { ...scenario, faults: [{ ...first, untilMs: first.fromMs + 40 * HOUR_MS }, ...others] }
      : [];
  });
  const abridged = lengthened.filter((scenario) => judge(scenario).trace.omissions.length > 0);
  expect(abridged.length).toBeGreaterThan(3);
  forEach(abridged, (scenario) => {
    const [short, whole] = [judge(scenario), judge(scenario, 'unabridged')];
    const long = ({ findings }) =>
      findings
        .filter((each) => lengthMs(each) > 10 * HOUR_MS)
        .map(({ kind, untilMs }) => `${kind} ${untilMs === null}`);
    expect([short.verdict, kindsOf(short), long(short)]).toEqual([
      whole.verdict,
      kindsOf(whole),
      long(whole),
    ]);
  });
});
