import { expect, test } from 'vitest';
import { explainEvent } from '../explain/explain-event.ts';
import { stateAt } from '../explain/state-at.ts';
import { waitersAt } from '../explain/waits/waiting.ts';
import { whyChain } from '../explain/why.ts';
import { ACTIONS } from '../scenario/actions.ts';
import { FAULTS } from '../scenario/faults.ts';
import { decodeLink } from '../scenario/link.ts';
import { analyseScenario } from './analyse.ts';
import { judge } from './judge.ts';
import { forEach, linkTo, randomScenarios } from './random-runs.test-support.ts';

const linesOf = ({ events }) => events.map(({ id, atMs }) => `${atMs} ${id}`).join('\n');
const forEveryScenario = (seed, check, numRuns = 100) => forEach(randomScenarios(seed, numRuns), check);

test('one scenario gives one trace, also by way of a link and after other runs', () => {
  const seen = [];
  forEveryScenario(1, (scenario) => {
    const lines = linesOf(judge(scenario).trace);
    expect(linesOf(judge(decodeLink(linkTo(scenario)).scenario).trace)).toBe(lines);
    if (seen.length < 10) seen.push({ scenario, lines });
  });
  for (const { scenario, lines } of seen) expect(linesOf(judge(scenario).trace)).toBe(lines);
});

test('the random scenarios of these tests have every action and every fault', () => {
  const scenarios = [1, 2, 3].flatMap((seed) => randomScenarios(seed, 100));
  const kindsIn = (list, field) =>
    new Set(scenarios.flatMap((scenario) => scenario[list].map((step) => step[field])));
  expect(kindsIn('actions', 'do')).toEqual(new Set(Object.keys(ACTIONS)));
  expect(kindsIn('faults', 'kind')).toEqual(new Set(Object.keys(FAULTS)));
});

test('causality holds, ids are unique, and EC2 never has a volume on two instances', () => {
  forEveryScenario(2, (scenario) => {
    const { trace, history } = judge(scenario);
    const { events } = trace;
    const early = events.filter(
      ({ atMs, index, cause, behind, route, plannedMs }) =>
        [cause, behind, events[index - 1]].some(
          (before) => before && (before.index >= index || before.atMs > atMs),
        ) ||
        (route.rigid && atMs < plannedMs),
    );
    expect(early.map(({ id }) => id)).toEqual([]);
    expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);

    const indexOf = (id) => events.findIndex((event) => event.id === id);
    for (const [index, edit] of scenario.edits.entries()) {
      if (edit.after && trace.edits[index] === 'applied')
        expect(indexOf(edit.after)).toBeLessThan(indexOf(edit.event));
    }
    // Judged by the guests, which keep their own record of what is plugged in.
    for (const { nodes, cloud } of [...history.frames.values()].flat()) {
      const holders = nodes
        .filter(({ device }) => device !== 'absent' && device !== 'lingering')
        .map(({ node }) => node);
      if (holders.length > 0) expect(holders).toEqual([cloud.attachment?.node]);
    }
  });
});

test('every run settles, and is told in whole words', () => {
  const verdicts = new Set();
  forEveryScenario(3, (scenario) => {
    const analysis = analyseScenario(scenario);
    const told = analysis.events.filter(({ repeat }) => !repeat);
    const spans = analysis.volumes.flatMap(({ lanes }) => lanes.map((lane) => lane.spans));
    const words = [
      analysis.summary,
      analysis.circumstances,
      ...analysis.findings.flatMap(({ label, sentence }) => [label, sentence]),
      ...analysis.edits.map(({ description }) => description),
      ...spans.flat().map(({ label }) => label),
      ...told.flatMap((event) => {
        const { description, heldBy, route, upstream } = explainEvent(analysis, event);
        return [event.label, description, heldBy, route, upstream ?? ''];
      }),
    ];
    expect(
      words.filter((text) => /undefined|null|NaN|\[object/.test(text) || text.includes('\u0000')),
    ).toEqual([]);
    expect(told.filter(({ actor }) => !analysis.actors.some(({ id }) => id === actor))).toEqual([]);
    for (const lane of spans)
      expect(lane.filter((span, index) => index > 0 && span.fromMs < lane[index - 1].untilMs)).toEqual([]);
    verdicts.add(analysis.verdict);
  });
  expect(verdicts).toEqual(new Set(['healthy', 'healed', 'stuck', 'unsafe']));
});

test('every finding has a chain of real events in causal order, and every wait an end', () => {
  const kinds = new Set();
  const check = (scenario) => {
    const analysis = analyseScenario(scenario);
    for (const finding of analysis.findings) {
      const { steps, conclusion } = whyChain(analysis, finding);
      const indexes = steps.map(({ event }) => analysis.event(event.id).index);
      expect(indexes.length).toBeGreaterThan(0);
      expect(indexes).toEqual([...new Set(indexes)].toSorted((a, b) => a - b));
      expect(steps.at(-1).event.atMs).toBeGreaterThanOrEqual(finding.fromMs);
      expect(conclusion).not.toMatch(/undefined|null/);
      kinds.add(finding.kind);
    }
    for (const { index, atMs } of analysis.events.filter(({ repeat }) => !repeat).slice(0, 120)) {
      const waiters = waitersAt(analysis, { index, atMs });
      const waits = waiters.flatMap((waiter) => waiter.waits);
      const rows = stateAt(analysis, analysis.volumes[0].volume, { index, atMs }).flatMap(
        (section) => section.rows,
      );
      const words = [
        ...waits.map(({ guard, release }) => `${guard} ${release ?? ''}`),
        ...rows.map(({ value }) => value),
      ];
      expect(words.filter((text) => /undefined|null|NaN/.test(text))).toEqual([]);
      expect(waits.filter(({ event }) => event && event.index <= index)).toEqual([]);
      expect(
        waiters.filter(
          (waiter) => waiter.waits.length > 0 && waiter.waits.every(({ release }) => release === null),
        ),
      ).toEqual([]);
    }
  };
  forEveryScenario(4, check, 60);
  expect(kinds.size).toBeGreaterThanOrEqual(7);
});
