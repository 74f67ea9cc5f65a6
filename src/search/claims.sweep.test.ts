import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { judge } from '../judge/judge.ts';
import { kindsOf } from '../judge/play.test-support.ts';
import { entryBehind, LIBRARY, libraryEntry } from '../library/index.ts';
import { scenarioArbitrary } from '../scenario/arbitraries.test-support.ts';
import { readScenario } from '../scenario/read.ts';
import { formatSpan, formatTime } from '../scenario/text.ts';
import { writeScenario } from '../scenario/write.ts';
import { nameOn } from '../versions/clouds.ts';
import { cloudOf } from '../versions/profiles.ts';
import { originOf, racesCured } from './cured.ts';
import { covers } from './damage.ts';
import { DEFAULT_FAULTS } from './moves.ts';
import { find, searchOf } from './plain.test-support.ts';
import { raceOf } from './race.ts';
import { describeOutcome, describeSubject } from './words.ts';

/** A search of a longer run would take most of the suite's time. */
const MOST_EVENTS = 400;
const RUNS = 75;
const isShort = (scenario) => judge(scenario).trace.events.length <= MOST_EVENTS;

/** Every sentence that could truthfully be said of a change to this run, worked out from its trace. */
function trueChanges({ disturbances, edits, event, run }) {
  const outages = disturbances
    .filter(({ kind, untilMs }) => kind === 'outage' && untilMs !== null)
    .map(({ actor, fromMs, untilMs }) => {
      const subject = actor === 'controller' ? 'The controller' : `The ${actor.replace('/', ' on ')}`;
      return `${subject} stops at ${formatTime(fromMs)}, for ${formatSpan(untilMs - fromMs)}.`;
    });
  const applied = edits.filter(({ status }) => status === 'applied');
  return applied.reduce((sentences, { edit }) => {
    const { label, atMs, plannedMs, index } = event(edit.event);
    if (edit.after) return [...sentences, `“${label}” is held until “${event(edit.after).label}”.`];
    const way = atMs < plannedMs ? 'earlier' : 'later';
    if (!edit.fault) return [...sentences, `“${label}” is moved ${formatSpan(atMs - plannedMs)} ${way}.`];
    const { call, detail } = run.trace.events[index].route.about;
    const struck = `${nameOn(cloudOf(run.scenario), call)} (${detail}, at ${formatTime(atMs)})`;
    const wordings = {
      throttle: `One ${struck} is throttled.`,
      'lost-reply': `The reply to one ${struck} is lost.`,
      'stale-read': `One ${struck} reads ${formatSpan(edit.fault.lagMs)} old state.`,
    };
    return [...sentences, wordings[edit.fault.kind]];
  }, outages);
}

async function checkedSearch(scenario, runs, faults = DEFAULT_FAULTS) {
  const progress = await find(scenario, { runs, faults });
  const { races } = progress;
  expect(describeOutcome(searchOf(scenario), progress)).toMatch(
    new RegExp(`^Found ${races.length || 'no'} races? in ${progress.singles === 0 ? 0 : runs} runs\\.`),
  );
  expect(progress.baseVerdict).toBe(judge(scenario).verdict);
  expect(new Set(races.map(({ changes }) => changes.join())).size, 'distinct races').toBe(races.length);
  expect(races.reduce((sum, { hits }) => sum + hits, 0)).toBeLessThanOrEqual(runs);

  for (const race of races) {
    const opened = analyseScenario(readScenario(writeScenario(race.scenario)));
    const { title } = opened.scenario;
    expect([opened.verdict, opened.summary, opened.findings], title).toEqual([
      race.verdict,
      race.summary,
      race.findings,
    ]);
    expect(trueChanges(opened), title).toEqual(expect.arrayContaining(race.changes));
    expect(race.damage.length, title).toBeGreaterThan(0);
    const entry = entryBehind(opened.scenario);
    if (entry)
      expect([title, kindsOf(opened)]).toEqual([entry.title, entry.bug.expected.findings.toSorted()]);
    else expect(kindsOf(opened), title).toContain(/^Found race: (\S+) when /.exec(title)?.[1]);
  }
  return races;
}

async function checkedFix(scenario, switches, runs) {
  const fixed = { ...scenario, switches: { ...scenario.switches, ...switches } };
  const [before, after] = [await checkedSearch(scenario, runs), await checkedSearch(fixed, runs)];
  const replay = (race, on) => judge({ ...race.scenario, switches: on.switches });
  for (const race of after) {
    const origin = originOf(race, before, scenario);
    const unfixed = replay(race, scenario);
    if (origin === 'same')
      expect([unfixed, ...before].some(({ findings }) => covers(findings, race.damage))).toBe(true);
    else
      expect([covers(unfixed.findings, race.damage), unfixed.verdict === 'healthy']).toEqual([
        false,
        origin === 'healthy',
      ]);
  }
  for (const { race, verdict, otherWays } of racesCured(before, after, fixed)) {
    const mended = replay(race, fixed);
    expect([mended.verdict, covers(mended.findings, race.damage)]).toEqual([verdict, false]);
    expect(after.filter(({ damage }) => covers(damage, race.damage))).toHaveLength(otherWays);
  }
  return { before, after };
}

describe('what a search says is true of its runs', () => {
  const subjects = LIBRARY.map(({ name, scenario, bug }) => ({
    name,
    bug,
    plain: { ...scenario, edits: [] },
  }));
  test.each(subjects.filter(({ plain }) => isShort(plain)))('on $name', async ({ plain, bug }) => {
    await (bug?.fix ? checkedFix(plain, bug.fix.switches, RUNS) : checkedSearch(plain, RUNS));
  });

  test.each(['volume-in-use', 'restart-before-unstage'])(
    'on %s, which is broken and has an outage of its own',
    async (name) => {
      await checkedSearch(libraryEntry(name).scenario, RUNS);
    },
  );

  test('where an outage can run into that of the scenario', async () => {
    await checkedSearch(libraryEntry('stopped-instance').bug.twin, 300, ['kubelet-stop']);
  });

  const seeded = fc.sample(scenarioArbitrary, { seed: 12, numRuns: 15 }).filter(isShort);
  test.each(seeded.map((scenario, index) => [index, scenario]))(
    'on seeded scenario %i',
    async (_, scenario) => {
      const fix = { aws: 'detach-propagates-errors', openstack: 'cinder-attach-waits' }[cloudOf(scenario).id];
      await checkedFix(scenario, { [fix]: true }, 50);
    },
  );
});

test('a race that was met without the fix, with other damage, is not said to be new', async () => {
  const { scenario, bug } = libraryEntry('throttled-detach');
  const plain = { ...scenario, edits: [] };
  const { before, after } = await checkedFix(plain, bug.fix.switches, 500);
  const met = after.filter((race) => before.some(({ changes }) => changes.join() === race.changes.join()));
  expect(new Set(met.map((race) => originOf(race, before, plain)))).toEqual(new Set(['same', 'other']));
});

test('a result takes a library title only where it is that bug', () => {
  for (const { name, title, scenario, bug } of LIBRARY.filter((entry) => entry.bug)) {
    const drag = { kind: 'shift', event: bug.drag.event, shiftMs: bug.drag.shiftMs, atMs: 0 };
    const { findings } = judge(scenario);
    expect(raceOf({ ...bug.twin, title: 'Mine' }, [drag], findings).scenario.title, name).toBe(title);
    const elsewhere = raceOf({ ...bug.twin, seed: 9 }, [drag], findings).scenario;
    expect(entryBehind(elsewhere), name).toBeUndefined();
  }
});

test('the title of a result can be read back, however long the names are', () => {
  const node = '🙂'.repeat(126);
  const written = JSON.stringify(writeScenario(libraryEntry('clean-delete').scenario));
  const scenario = readScenario(JSON.parse(written.replaceAll('node-a', node)));
  const moves = [1000, 3000, 5000].map((atMs) => ({ kind: 'kubelet-stop', node, atMs, lastsMs: 1000 }));
  const race = raceOf(scenario, moves, [{ kind: 'pv-failed' }]);
  expect(readScenario(writeScenario(race.scenario)).title).toMatch(/^Found race: [^\p{Cs}]*…$/u);
});

test('the subject is named with its version, its switches and what became of its edits', () => {
  const { scenario, bug } = libraryEntry('stale-device-path');
  expect(describeSubject(searchOf(scenario))).toBe(
    'Search of “Stale device path” on OpenShift 4.1, with its 2 edits.',
  );
  const [name] = Object.keys(bug.fix.switches);
  expect(describeSubject(searchOf({ ...scenario, switches: { [name]: true }, edits: [] }), 2)).toBe(
    `Search of “Stale device path” on OpenShift 4.1, with ${name} on, without its 2 edits.`,
  );
});
