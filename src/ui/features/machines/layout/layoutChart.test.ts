import { pairs } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { chartOf, statesIn } from '../../../../explain/charts/chart.ts';
import { actorKinds } from '../../../../model/components.ts';
import { configOf } from '../../../../model/config.ts';
import { headerHeight, MARKER_WIDTH, STATE_PADDING } from './drawing.ts';
import { layoutChart } from './layoutChart.ts';

const measure = (text, strong) => Math.ceil(text.length * (strong ? 6.6 : 6.1));

/** Shapes that no machine of the model has yet. */
const AWKWARD = createMachine({
  id: 'awkward',
  initial: 'a',
  states: {
    a: {
      initial: 'b',
      states: {
        b: {
          initial: 'c',
          states: { c: { on: { UP: '#awkward.a', ACROSS: '#awkward.d.e.f', AGAIN: 'c' } } },
        },
      },
    },
    d: {
      type: 'parallel',
      on: { BOTH: { target: ['.e.f', '.g.h'] } },
      states: {
        e: { initial: 'f', states: { f: { after: { 50: '#awkward.a.b.c' } } } },
        g: { initial: 'h', states: { h: { type: 'final' } } },
      },
    },
    unreachable: {},
  },
});

const MACHINES = [
  ...actorKinds(configOf({ profile: 'openshift-4.1', switches: {}, timings: {} })),
  ...actorKinds(configOf({ profile: 'csi-2026', switches: {}, timings: {} })),
  { name: 'an awkward one', machine: AWKWARD },
];

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (outer, { x, y, width, height }) =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
const contains = (state, id) => statesIn(state).some((each) => each.id === id);

/** Points along the curves that `pathOf` draws. */
function along({ points }) {
  return pairs(points).flatMap(([from, to]) =>
    Array.from({ length: 41 }, (_, step) => {
      const t = step / 40;
      const middle = (from.y + to.y) / 2;
      return {
        x: from.x + (to.x - from.x) * t * t * (3 - 2 * t),
        y: (1 - t) ** 3 * from.y + 3 * t * (1 - t) * middle + t ** 3 * to.y,
      };
    }),
  );
}

const crosses = (points, box) =>
  points.some(
    ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y + 0.5 && y < box.y + box.height - 0.5,
  );

/** All that is written or drawn solid. */
function solidsOf({ states, labels }) {
  return [
    ...labels.map((label) => ({ ...label, name: `label ${label.link.id}` })),
    ...states.flatMap(({ state, caption, x, y, width, height }) => [
      state.children.length === 0
        ? { name: state.id, x, y, width, height }
        : {
            name: `title of ${state.id}`,
            x,
            y,
            width: caption.width + STATE_PADDING.x,
            height: headerHeight(caption),
          },
      ...(state.initial
        ? [
            {
              name: `start of ${state.id}`,
              x: x - MARKER_WIDTH,
              y: y + 8,
              width: MARKER_WIDTH - 1,
              height: 10,
            },
          ]
        : []),
    ]),
  ];
}

describe.each([false, true])('with actions shown: %s', (showActions) => {
  describe.each(MACHINES)('the chart of $name', ({ machine }) => {
    const chart = chartOf(machine);
    const layout = layoutChart(chart, { measure, showActions });
    const solids = solidsOf(layout);
    const boxOf = (id) => layout.states.find(({ state }) => state.id === id);

    test('has every state inside its parent, and words for every transition', () => {
      const written = [...layout.states, ...layout.labels.map(({ link }) => link)].flatMap(({ caption }) =>
        caption.lines.flatMap(({ transitions }) => transitions),
      );
      for (const { id, children, transitions } of statesIn(chart)) {
        for (const child of children) expect(holds(boxOf(id), boxOf(child.id)), child.id).toBe(true);
        expect(written).toEqual(expect.arrayContaining(transitions.map((each) => each.id)));
      }
      expect(solids.filter((solid) => !holds(boxOf(chart.id), solid))).toEqual([]);
    });

    test('has nothing on top of anything else', () => {
      const clashes = solids.flatMap((a, index) =>
        solids.slice(0, index).flatMap((b) => (overlap(a, b) ? [`${a.name} on ${b.name}`] : [])),
      );
      const astride = layout.states.flatMap((box) =>
        layout.labels.filter((label) => overlap(box, label) && !holds(box, label)).map(({ link }) => link.id),
      );
      expect([...clashes, ...astride]).toEqual([]);
    });

    test('has arrows that join their states through their own label, and hit nothing else', () => {
      for (const arrow of layout.arrows) {
        const { link, points } = arrow;
        const path = along(arrow);
        const strangers = layout.states
          .filter(({ state }) => !contains(state, link.source) && !contains(state, link.target))
          .map((box) => ({ ...box, name: box.state.id }));
        const hit = [...solids, ...strangers].filter((box) => crosses(path, box)).map(({ name }) => name);
        expect(hit).toEqual([`label ${link.id}`]);
        for (const [id, { x, y }] of [
          [link.source, points[0]],
          [link.target, points.at(-1)],
        ]) {
          const box = boxOf(id);
          const sides = [box.y, box.y + headerHeight(box.caption), box.y + box.height];
          expect(x > box.x && x < box.x + box.width && sides.includes(y), link.id).toBe(true);
        }
      }
    });
  });
});
