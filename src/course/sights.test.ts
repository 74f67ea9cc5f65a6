import { describe, expect, it } from 'vitest';
import { castOf } from '../explain/diagram/cast.ts';
import { diagramAt } from '../explain/diagram/diagram.ts';
import type { Diagram } from '../explain/diagram/types.ts';
import { positionAt } from '../judge/history/position.ts';
import type { Analysis } from '../judge/types.ts';
import { runOf } from './judging.ts';
import { COURSE } from './lessons/index.ts';
import { readLesson } from './lessons/read-course.ts';
import { lanesAmong, type Target } from './lessons/target.ts';
import type { Framing, LessonStep } from './lessons/types.ts';
import { momentOf, pointingInWords, runInSights } from './sights.ts';

const STEPS = [COURSE.tour, ...COURSE.lessons].flatMap(({ name, steps }) =>
  steps.map((step) => ({ name: `${name}/${step.id}`, step })),
);

function stepNamed(name: string): LessonStep {
  return STEPS.find((each) => each.name === name)?.step ?? expect.unreachable(`There is no step ${name}`);
}

function framingsOf({ sights, picture }: LessonStep): Framing[] {
  return picture ? [...sights, picture] : [...sights];
}

function pictureOf(framing: Framing, analysis: Analysis): Diagram {
  const { playheadMs, selection } = momentOf(framing, analysis) ?? expect.unreachable(`No ${framing.at}`);
  const moment = { analysis, ...positionAt(analysis, playheadMs, selection) };
  const focus = analysis.volumes[0]?.volume ?? null;
  return diagramAt(castOf(analysis), moment, { focus, showsPlumbing: false });
}

/** All that can be pointed at, as a lesson writes it. */
function targetsIn({ parties, machines, disks, cables }: Diagram, { volumes }: Analysis): string[] {
  const isPlugged = disks.some(({ state }) => ['attaching', 'attached', 'detaching', 'busy'].includes(state));
  return [
    ...parties.flatMap(({ kind, rows }) => [`${kind}/`, ...rows.map(({ label }) => `${kind}/${label}`)]),
    ...machines.flatMap(({ name, pods, watches }) => [
      `node/${name}`,
      `kubelet/${name}`,
      ...pods.map((pod) => `pod/${pod.name}`),
      ...watches.map(() => 'port/watched'),
    ]),
    ...disks.map(({ volume }) => `disk/${volume}`),
    ...cables.map(({ kind }) => `cable/${kind}`),
    ...(isPlugged ? ['port/plugged'] : []),
    ...(volumes[0]?.lanes ?? []).map(({ view }) => `lane/${view}`),
  ];
}

const written = ({ kind, name }: Target) => `${kind}/${name}`;

describe('what a lesson points at', () => {
  it.each(STEPS.filter(({ step }) => framingsOf(step).length > 0))(
    'is in the picture at that moment: $name',
    ({ step }) => {
      const analysis = runInSights(step);
      for (const framing of framingsOf(step)) {
        const drawn = targetsIn(pictureOf(framing, analysis), analysis);
        const missing = framing.point.map(written).filter((target) => !drawn.includes(target));
        expect(missing, `at ${framing.at}`).toEqual([]);
      }
    },
  );

  it('is told in words', () => {
    const step = stepNamed('five-views/want-and-truth');
    expect(step.sights.slice(-2).map((sight) => pointingInWords(sight, runOf(step.scenario)))).toEqual([
      'Pointed at: the disk data, the cable “attached” and the lane “AWS”.',
      'Pointed at: the pod web-0, the row “wants it” of the box “Controller” and the lane “Pods want”.',
    ]);
  });

  it.each(['five-views/want-and-truth', 'first-volume/picture', 'tour/truth'])(
    'takes in every thing before any lane: %s',
    (name) => {
      const { sights } = stepNamed(name);
      const firstLane = sights.findIndex(({ point }) => lanesAmong(point).length > 0);
      const before = sights.slice(0, firstLane < 0 ? undefined : firstLane);
      expect(before.flatMap(({ point }) => point.map(({ kind }) => kind))).toEqual(
        expect.arrayContaining(['pod', 'disk', 'cable', 'port', 'kubelet', 'controller', 'api', 'cloud']),
      );
    },
  );

  it.each(['shortPath', 'fullCourse'] as const)(
    'ties each lane to a thing, before a step shows that lane: %s',
    (route) => {
      const tied = new Set<string>();
      for (const { id, sights, views = [] } of COURSE[route].flatMap(({ steps }) => steps)) {
        for (const { point } of sights.filter((each) => each.point.some(({ kind }) => kind !== 'lane')))
          for (const view of lanesAmong(point)) tied.add(view);
        expect([...tied], id).toEqual(expect.arrayContaining([...views]));
      }
    },
  );
});

describe('the picture before a question', () => {
  it.each(STEPS.filter(({ step }) => step.kind === 'predict' && step.sights.length > 0))(
    'has no timer, message, port, pod or finding from beyond the pause: $name',
    ({ step }) => {
      const analysis = runInSights(step);
      const { endMs } = analysis;
      const pictures = step.sights.map((sight) => pictureOf(sight, analysis));
      const times = pictures.flatMap(({ atMs, parties, machines, messages }) => [
        atMs,
        ...[...parties, ...machines].flatMap(({ timer }) => timer?.dueMs ?? []),
        ...messages.map(({ event }) => event.atMs),
        ...analysis.findings.map(({ untilMs }) => untilMs ?? Infinity),
      ]);
      expect(endMs).toBeLessThan(runOf(step.scenario).storyEndMs);
      expect(times.filter((atMs) => atMs > endMs)).toEqual([]);

      const soFar = analysis.events.map(({ id }) => pictureOf({ at: id, point: [] }, runOf(step.scenario)));
      const seen = soFar.flatMap(({ cables, machines }) => [
        ...cables.map(({ device }) => device),
        ...machines.flatMap(({ pods }) => pods.map(({ uid }) => uid)),
      ]);
      const places = castOf(analysis).zones.flatMap(({ nodes }) =>
        nodes.flatMap(({ ports, seats }) => [...ports, ...seats.keys()]),
      );
      expect(seen).toEqual(expect.arrayContaining(places));
    },
  );

  it('lacks the second port of the stale device path, which is the answer', () => {
    const step = stepNamed('stale-device-path/repair');
    const portsIn = (analysis: Analysis) => castOf(analysis).zones[0]?.nodes[0]?.ports;
    expect(portsIn(runOf(step.scenario))).toEqual(['/dev/xvdbl', '/dev/xvdbv']);
    expect(portsIn(runInSights(step))).toEqual(['/dev/xvdbl']);
  });

  it.each([
    { kind: 'diagnose', at: '5s', clues: [], sights: [] },
    { kind: 'predict', pauseAfter: 'user', picture: { at: '5s' } },
  ])('is refused where it would show the answer: $kind', (question) => {
    const steps = [{ id: 'ask', task: 'What now?', answers: [], ...question }];
    const lesson = { title: 'A question', minutes: 5, start: { entry: 'first-attach' }, steps };
    expect(() => readLesson('question', lesson)).toThrow(/Invalid key.*"(sights|picture)"/);
  });
});
