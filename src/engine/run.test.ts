import { describe, expect, test } from 'vitest';
import { assign, createMachine } from 'xstate';
import { keyedRandom } from './random.ts';
import { run } from './run.ts';
import { Stepper } from './stepper.ts';

const route = (series, more = {}) => ({ series, about: null, ...more });
const address = (kind) => ({ kind, names: [] });
const tell = (kind, type) => ({ do: 'tell', to: address(kind), message: { type } });
const send = (kind, type, delayMs, via, more) => ({
  do: 'send',
  to: address(kind),
  message: { type },
  delayMs,
  route: via,
  ...more,
});

/** A client that asks a server up to `tries` times, 100 ms apart, and then starts over or stops. */
function toy({ tries = 1, startsOver = false } = {}) {
  const client = createMachine(
    {
      context: { asked: 0 },
      initial: 'idle',
      states: {
        idle: { on: { GO: 'asking' } },
        asking: {
          entry: [
            assign({ asked: ({ context }) => context.asked + 1 }),
            () => send('server', 'ASK', 10, route('ask')),
          ],
          on: {
            ANSWER: [
              { guard: ({ context }) => context.asked < tries, target: 'waiting' },
              { target: 'done' },
            ],
          },
        },
        waiting: { after: { pause: 'asking' }, on: { GIVE_UP: 'idle' } },
        done: startsOver ? { entry: assign({ asked: 0 }), always: 'waiting' } : {},
      },
    },
    { delays: { pause: 100 } },
  );
  const server = createMachine({
    on: {
      ASK: { actions: () => send('client', 'ANSWER', 10, route('answer'), { isReply: true }) },
      CHANGE: { actions: () => send('server', 'SEEN', 10, route('watch', { channel: 'watch' })) },
    },
  });
  const kinds = [
    {
      name: 'client',
      machine: client,
      input: () => ({}),
      process: () => 'app',
      timer: () => route('pause', { rigid: true }),
    },
    { name: 'server', machine: server, input: () => ({}) },
  ];
  return new Map(kinds.map((kind) => [kind.name, new Stepper(kind)]));
}

const at = (atMs, series, ...outputs) => ({ atMs, route: route(series), outputs });
const GO = at(0, 'go', tell('client', 'GO'));

function play({ events = [GO], edits = [], limits = {}, ...options } = {}) {
  const steppers = toy(options);
  const trace = run(
    {
      seed: 1,
      setup: [[{ do: 'start', process: 'app' }]],
      events,
      edits: edits.map((edit) => ({ enabled: true, ...edit })),
      limits: { events: 10_000, repeatedEvents: Infinity, ...limits },
    },
    () => ({ steppers, world: null, observe() {} }),
  );
  return { ...trace, lines: trace.events.map(({ id, atMs }) => `${atMs} ${id}`) };
}

test('messages and timers become numbered events, each with its cause', () => {
  const { lines, events } = play({ tries: 2 });
  expect(lines).toEqual(['0 go#1', '10 ask#1', '20 answer#1', '120 pause#1', '130 ask#2', '140 answer#2']);
  expect(events.map(({ cause }) => cause?.id)).toEqual([
    undefined,
    'go#1',
    'ask#1',
    'answer#1',
    'pause#1',
    'ask#2',
  ]);
});

describe('a link that is cut', () => {
  const over = (series) => send('server', 'SEEN', 10, route(series, { link: 'wire' }));
  const [CUT, MEND] = [
    at(5, 'cut', { do: 'cut', link: 'wire' }),
    at(500, 'mend', { do: 'mend', link: 'wire' }),
  ];

  test('holds up what is on its way over it, and nothing else, until it is mended', () => {
    const { lines, events } = play({ events: [at(0, 'write', over('far')), GO, CUT, MEND] });
    expect(lines).toEqual([
      '0 write#1',
      '0 go#1',
      '5 cut#1',
      '10 ask#1',
      '20 answer#1',
      '500 mend#1',
      '500 far#1',
    ]);
    expect(events.at(-1).behind.id).toBe('mend#1');
  });

  test('for good lets the run settle without what waits', () => {
    expect(play({ events: [at(0, 'write', over('far')), CUT] })).toMatchObject({
      ending: 'settled',
      lines: ['0 write#1', '5 cut#1'],
    });
  });
});

describe('shifts', () => {
  test('count from when the event would occur in the edited run', () => {
    const edits = [
      { event: 'ask#1', shiftMs: 50 },
      { event: 'answer#1', shiftMs: 5 },
    ];
    expect(play({ edits }).lines).toEqual(['0 go#1', '60 ask#1', '75 answer#1']);
  });

  test('stop at the cause', () => {
    expect(play({ edits: [{ event: 'answer#1', shiftMs: -500 }] }).lines).toEqual([
      '0 go#1',
      '10 ask#1',
      '10 answer#1',
    ]);
  });

  test('never fire a timer early', () => {
    expect(play({ tries: 2, edits: [{ event: 'pause#1', shiftMs: -50 }] }).lines).toContain('120 pause#1');
  });

  test('keep a watch in order', () => {
    const events = [at(0, 'change', tell('server', 'CHANGE')), at(5, 'change', tell('server', 'CHANGE'))];
    expect(play({ events, edits: [{ event: 'watch#1', shiftMs: 90 }] }).lines.slice(2)).toEqual([
      '100 watch#1',
      '100 watch#2',
    ]);
  });

  test('are dormant when their event does not occur, and off when disabled', () => {
    const { edits, lines } = play({
      edits: [
        { event: 'ask#7', shiftMs: 1 },
        { event: 'ask#1', shiftMs: 1, enabled: false },
      ],
    });
    expect(edits).toEqual(['no-event', 'off']);
    expect(lines).toEqual(play().lines);
  });
});

describe('a cancelled timer', () => {
  const restartAt = (atMs) => [GO, at(atMs, 'again', tell('client', 'GIVE_UP'), tell('client', 'GO'))];

  test('hands its id, and so its edit, to the next one', () => {
    const { lines } = play({ tries: 3, events: restartAt(50), edits: [{ event: 'pause#1', shiftMs: 7 }] });
    expect(lines).toContain('177 pause#1');
  });

  test('keeps its id if only its edit stopped it from firing', () => {
    const { lines, edits } = play({
      tries: 3,
      events: restartAt(200),
      edits: [{ event: 'pause#1', shiftMs: 500 }],
    });
    expect(lines).toContain('320 pause#2');
    expect(edits).toEqual(['overtaken']);
  });
});

describe('holds', () => {
  const events = [GO, at(300, 'late')];

  test('keep an event back until the other has happened', () => {
    const { lines } = play({ events, edits: [{ event: 'ask#1', after: 'late#1' }] });
    expect(lines).toEqual(['0 go#1', '300 late#1', '301 ask#1', '311 answer#1']);
  });

  test.each(['answer#1', 'never#1', 'ask#1'])('are dormant when %s cannot come first', (after) => {
    const { lines, edits } = play({ edits: [{ event: 'ask#1', after }] });
    expect(edits).toEqual(['no-target']);
    expect(lines).toEqual(play().lines);
  });

  test('still work when they only waited on a dormant one', () => {
    const { lines, edits } = play({
      events,
      edits: [
        { event: 'ask#1', after: 'late#1' },
        { event: 'late#1', after: 'never#1' },
      ],
    });
    expect(edits).toEqual(['applied', 'no-target']);
    expect(lines).toContain('301 ask#1');
  });

  test('can wait for a far round of a loop', () => {
    const { edits } = play({ startsOver: true, events, edits: [{ event: 'late#1', after: 'ask#40' }] });
    expect(edits).toEqual(['applied']);
  });
});

test('a reply to a process that has restarted is dropped', () => {
  const restart = at(5, 'restart', { do: 'stop', process: 'app' }, { do: 'start', process: 'app' });
  expect(play({ events: [GO, restart] }).lines).toEqual(['0 go#1', '5 restart#1', '10 ask#1']);
});

describe('the end of a run', () => {
  test('a long count that ends is waited out', () => {
    const { ending, lines, looping } = play({ tries: 300 });
    expect([ending, lines.at(-1), looping.size]).toEqual(['settled', '35900 answer#300', 0]);
  });

  test('an endless loop settles only after going round twice', () => {
    const { ending, events, looping } = play({ tries: 50, startsOver: true });
    const asks = events.filter(({ id }) => id.startsWith('ask')).length;
    expect([ending, looping.size]).toEqual(['settled', 1]);
    expect(asks).toBeGreaterThanOrEqual(100);
    expect(asks).toBeLessThan(150);
  });

  test('a scripted event keeps it going', () => {
    expect(play({ startsOver: true, events: [GO, at(50_000, 'late')] }).lines).toContain('50000 late#1');
  });

  test('limits are reported', () => {
    expect(play({ tries: 300, limits: { events: 20 } })).toMatchObject({
      ending: 'event-limit',
      events: { length: 20 },
    });
  });
});

test('random draws are spread evenly, and change with the seed', () => {
  const draws = Array.from({ length: 4000 }, (_, index) => keyedRandom(1, `event#${index}`));
  for (const quarter of [0, 1, 2, 3]) {
    expect(draws.filter((draw) => Math.floor(draw * 4) === quarter).length / 4000).toBeCloseTo(0.25, 1);
  }
  expect(keyedRandom(2, 'event#0')).not.toBe(draws[0]);
});
