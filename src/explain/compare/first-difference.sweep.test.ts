import { expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { forEach, randomScenarios } from '../../judge/random-runs.test-support.ts';
import { withFix } from '../../library/fix.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { formatSpan, formatTime } from '../../scenario/text.ts';
import { LIBRARY_PROFILES } from '../../versions/presets.ts';
import { compareRuns } from './compare.ts';

const OTHER = { A: 'B', B: 'A' };

/** Reads the sentence as a user does, and looks in each run for the events that it names. */
function expectTrue(runs) {
  const { first } = compareRuns(runs.A, runs.B);
  const linesOf = ({ events }) => events.map(({ id, atMs, label }) => `${id} ${atMs} ${label}`).join();
  if (!first) return expect(linesOf(runs.A)).toBe(linesOf(runs.B));
  const { sentence, atMs, lead, eventId } = first;
  const names = [...sentence.matchAll(/“(.+?)”/g)].map(([, name]) => name);
  const named = (side, name, like = lead) =>
    runs[side].events.filter(
      ({ label, actor, weight }) =>
        (label === name || label.replace(/(xv|\bs)d[a-z]+\b/g, '…') === name) &&
        actor === like.event.actor &&
        (weight === 'major' || first.kind === 'plumbing'),
    );
  const [side, other] = [lead.side, OTHER[lead.side]];
  expect(
    named(side, names[0]).map((event) => event.atMs),
    sentence,
  ).toContain(atMs);
  if (eventId !== null) expect(runs.A.event(eventId).atMs, sentence).toBe(atMs);

  if (first.kind === 'order') {
    expect(sentence).toContain(`in ${side}, and after it in ${other}.`);
    const order = (each) => named(each, names[0])[0].index < named(each, names[1], first.second)[0].index;
    expect([order(side), order(other)], sentence).toEqual([true, false]);
  } else if (first.kind === 'outcome') {
    const stated = /, at (.+)\.$/.exec(sentence)?.[1] ?? formatTime(atMs);
    expect(
      named(other, names[1], first.rival).map((event) => formatTime(event.atMs)),
      sentence,
    ).toContain(stated);
  } else if (first.kind === 'only') {
    expect(sentence).toContain(`Only ${side} has`);
    const count = (each) => named(each, names[0]).length;
    if (first.again) expect(count(side), sentence).toBeGreaterThan(count(other));
    else expect(count(other), sentence).toBe(0);
  } else if (first.kind !== 'plumbing') {
    const stated = new RegExp(`comes (.+) earlier in ${side}`).exec(sentence)[1];
    const later = named(other, names[0]).filter((event) => event.atMs > atMs);
    expect(
      later.map((event) => formatSpan(event.atMs - atMs)),
      sentence,
    ).toContain(stated);
  }
  return first.kind;
}

function expectTrueBothWays(a, b) {
  const [A, B] = [analyseScenario(a), analyseScenario(b)];
  return [expectTrue({ A, B }), expectTrue({ A: B, B: A })];
}

test.each(LIBRARY.filter(({ bug }) => bug))(
  '$name is compared truly with its twin and its fix',
  ({ scenario, bug }) => {
    for (const other of [bug.twin, ...(bug.fix ? [withFix(scenario, bug)] : [])])
      expect(expectTrueBothWays(scenario, other)).not.toContain(undefined);
  },
);

test('a random run is compared truly with itself less its edits, less an action, and on another profile', () => {
  const kinds = new Set();
  forEach(randomScenarios(7, 60), (scenario) => {
    const profile = LIBRARY_PROFILES.at(LIBRARY_PROFILES.indexOf(scenario.profile) - 1);
    const actions = scenario.actions.filter(
      (action, index, all) => action.do === 'add-node' || index < all.length - 1,
    );
    for (const change of [{ edits: [] }, { actions }, { profile }])
      for (const kind of expectTrueBothWays(scenario, { ...scenario, ...change })) kinds.add(kind);
  });
  expect([...kinds]).toEqual(
    expect.arrayContaining(['order', 'outcome', 'only', 'moved', 'timing', 'plumbing']),
  );
});

test('a call that the other run makes minutes later is given its own time', () => {
  const { scenario, bug } = libraryEntry('throttled-detach');
  expect(
    compareRuns(analyseScenario(scenario), analyseScenario(bug.twin)).first.sentence,
  ).toMatchInlineSnapshot(
    `"B has “DetachVolume”. At that step A has “DescribeVolumes: throttled”, at 3 min 0.2 s."`,
  );
});
