import { describe, expect, test } from 'vitest';
import { idsOf } from '../../cluster/identities.ts';
import { answer, NOT_MODELLED } from '../../cluster/terminal/interpret.ts';
import { promptAt, sessionAt } from '../../cluster/terminal/terminal.test-support.ts';
import { NOTICEABLE_MS } from '../../explain/remedies/harm.ts';
import { usualMomentOf } from '../../explain/remedies/plan.ts';
import { analyseScenario } from '../../judge/analyse.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { packFragment } from '../../scenario/fragment.ts';
import { bestFixOf, gradeOf, outcomeOf, outcomeOfScript, typedRemedies } from './debrief.ts';
import { causesOfDrill, hintsOf } from './hints.ts';
import { answerOnCall, incidentOf, isResolved, later, LOOK_MS } from './incident.ts';
import { packDrill, unpackDrill } from './link.ts';
import SAMPLE from './sample-v1.txt?raw';
import { DRILL_NAMES, shippedDrill, titleOfDrill } from './shipped.ts';

const SEEDS = [1, 2, 3, 47, 90_210];
const DRILLS = SEEDS.flatMap((seed) =>
  DRILL_NAMES.map((name) => ({ name, seed, drill: shippedDrill(name, seed) })),
);

const CAUSES = {
  'after-drain-1': ['attacher-silent'],
  'after-drain-2': ['device-held'],
  'after-drain-3': ['permission-denied'],
  'creating-1': ['mount-slow'],
  'creating-2': ['node-plugin-missing'],
  'creating-3': ['attached-elsewhere'],
  'creating-4': ['attach-limit'],
  'multi-attach-1': ['unmount-unconfirmed', 'machine-off'],
  'multi-attach-2': ['old-pod-holds-volume'],
  'pending-1': ['zone-conflict'],
  'quiet-node-1': ['machine-off'],
  'quiet-node-2': ['node-cut-off'],
  'quiet-node-3': ['kubelet-down'],
};

const DOES = {
  longer: ({ savedMs }) => savedMs < -120_000,
  'no-gain': ({ savedMs }) => savedMs <= NOTICEABLE_MS,
  slower: ({ endMs }, best) => endMs > best.endMs + 300_000,
};

function showsAll(clues, session) {
  return clues.every(({ command, shows }) =>
    new RegExp(shows, 'm').test(
      answer(session, command)
        .lines.flatMap(({ from, text }) => (from === 'volrace' ? [] : text))
        .join('\n'),
    ),
  );
}

describe.each(DRILLS)('$name with the seed $seed', ({ name, seed, drill }) => {
  test('has its cause, which its commands show from the page on, and show in no other drill', () => {
    const { start } = incidentOf(drill);
    expect(causesOfDrill(drill)).toEqual(CAUSES[name]);
    expect([start, later(start, 120_000)].map((session) => showsAll(drill.clues, session))).toEqual([
      true,
      true,
    ]);
    const alike = DRILLS.filter(
      (other) => other.seed === seed && showsAll(drill.clues, incidentOf(other.drill).start),
    );
    expect(alike.map((other) => other.name)).toEqual([name]);
  });

  test('is passed by someone who types the commands that tell, and then the fix', () => {
    const typed = [...drill.clues.map(({ command }) => command), ...drill.fix.lines].reduce(
      (session, line) => {
        const given = answerOnCall(session, line);
        expect(given.exitCode, line).toBe(line.includes('systemctl status') ? 3 : 0);
        return given.session;
      },
      incidentOf(drill).start,
    );
    const own = outcomeOf(drill, typed.run.scenario);
    expect([gradeOf(own, outcomeOfScript(drill, drill.fix)), own.harms, own.left]).toEqual(['good', [], '']);
    expect([isResolved(drill, incidentOf(drill).start), isResolved(drill, later(typed, 600_000))]).toEqual([
      false,
      true,
    ]);
  });

  test('is failed by the tempting action, which does the harm that is said', () => {
    const [tempted, best] = [drill.tempting, drill.fix].map((script) => outcomeOfScript(drill, script));
    const { harm } = drill.tempting;
    expect(DOES[harm]?.(tempted, best) ?? tempted.harms[0]?.kind === harm).toBe(true);
    expect(gradeOf(tempted, best)).not.toBe('good');
    expect(gradeOf(outcomeOf(drill, drill.scenario), best) === 'good').toBe(drill.fix.lines.length === 0);
  });
});

test.each(DRILLS.filter(({ seed }) => seed <= 2))(
  'no safe remedy is a minute better than the fix of $name, with the seed $seed',
  ({ drill }) => {
    const best = outcomeOfScript(drill, drill.fix);
    const better = typedRemedies(drill).filter(
      ({ trial }) => trial.harms.length === 0 && trial.endMs < best.endMs - 60_000,
    );
    expect(better.map(({ say }) => say)).toEqual([]);
  },
);

test('drills that look alike have one alert, and the fix of each quiet node fails at another', () => {
  const [dead, cutOff, noKubelet] = ['quiet-node-1', 'quiet-node-2', 'quiet-node-3'].map((name) =>
    shippedDrill(name, 1),
  );
  expect(new Set([dead, cutOff, noKubelet].map((drill) => incidentOf(drill).alert)).size).toBe(1);
  expect(outcomeOfScript(cutOff, dead.fix).outcome).toBe('unsafe');
  expect(outcomeOfScript(dead, noKubelet.fix).endMs).toBe(Infinity);
  for (const name of DRILL_NAMES) expect(titleOfDrill(name)).toBe(shippedDrill(name, 1).title);
});

test.each([
  ['kubectl delete pvc $claim', 'unsafe', /claim \S+ is deleted, or will be/],
  ['aws ec2 terminate-instances --instance-ids $far', 'costly', /had no part in this/],
])('a right fix is spoilt by %s', (line, grade, sentence) => {
  const drill = shippedDrill('quiet-node-3', 5);
  const { nodes, volumes } = drill.scenario;
  const far = idsOf(incidentOf(drill).start.run).instance(nodes.at(-1).name);
  const lines = [...drill.fix.lines, line.replace('$claim', volumes[1].name).replace('$far', far)];
  const own = outcomeOfScript(drill, { lines });
  expect(gradeOf(own, outcomeOfScript(drill, drill.fix))).toBe(grade);
  expect(own.harms).toMatchObject([{ sentence: expect.stringMatching(sentence) }]);
});

test('a drained node that has let go of the disk is no longer fair game', () => {
  const drill = shippedDrill('creating-1', 11);
  const old = idsOf(incidentOf(drill).start.run).instance(drill.scenario.nodes[0].name);
  const { harms } = outcomeOfScript(drill, { lines: [`aws ec2 terminate-instances --instance-ids ${old}`] });
  expect(harms).toMatchObject([{ kind: 'collateral' }]);
});

test('a crashing node plugin can be deleted, and crashes on', () => {
  const { start } = incidentOf(shippedDrill('creating-2', 5));
  const type = promptAt(start.run, start.atMs);
  const [, pod] = /(\S+) +0\/1 +CrashLoopBackOff +… /.exec(type('kubectl -n kube-system get pods'));
  expect(type(`kubectl -n kube-system logs -p ${pod}`)).toContain(
    '# The model does not say why ebs-plugin crashes.',
  );
  expect(type(`kubectl -n kube-system delete pod ${pod}`)).toMatch(/deleted.*\n# Its successor crashes too/);
  expect(type.last.actions).toEqual([]);
});

test('a seed gives the same drill each time, and another seed other names and times', () => {
  const [one, again, other] = [7, 7, 8].map((seed) => shippedDrill('creating-1', seed));
  const traits = ({ scenario, pagedMs }) => [
    scenario.nodes[0].name,
    scenario.startsAt,
    scenario.actions[0].atMs,
    pagedMs,
  ];
  expect(again).toEqual(one);
  for (const [place, trait] of traits(one).entries()) expect(traits(other)[place]).not.toBe(trait);
  expect(JSON.stringify(DRILLS)).not.toMatch(/\$[a-z]/i);
  expect([shippedDrill('cluster', 1), shippedDrill('constructor', 1)]).toEqual([undefined, undefined]);
});

test('an answer takes time, and help or a command that is not modelled does not', () => {
  const { start } = incidentOf(DRILLS[0].drill);
  const costs = ['kubectl get pods', 'help', 'jq .', 'sleep 60'].map(
    (line) => answerOnCall(start, line).session.atMs - start.atMs,
  );
  expect(costs).toEqual([LOOK_MS, 0, 0, 60_000]);
});

describe('a trainer’s drill', () => {
  const drillOf = (scenario, pagedMs) => ({
    title: '<b>Ours</b>',
    scenario,
    pagedMs,
    brief: 'a\nb',
    hints: ['c'],
    clues: [],
    debrief: 'd',
  });

  test.each(LIBRARY.filter(({ bug }) => bug))(
    'can be made of $name, with hints that can be typed',
    ({ scenario }) => {
      const pagedMs = usualMomentOf(analyseScenario(scenario));
      const drill = unpackDrill(packDrill(drillOf(scenario, pagedMs)));
      const best = outcomeOfScript(drill, bestFixOf(drill));
      expect([best.outcome === 'unsafe', best.savedMs >= 0, gradeOf(best, best)]).toEqual([
        false,
        true,
        'good',
      ]);
      const session = sessionAt(incidentOf(drill).plan.run, pagedMs);
      for (const line of hintsOf(drill).flatMap((hint) => hint().lines))
        expect(answer(session, line).exitCode, line).not.toBe(NOT_MODELLED);
    },
  );

  test('opens from a link of version 1', () => {
    const drill = unpackDrill(SAMPLE.trim());
    expect(drill).toMatchObject({ title: 'Friday’s outage', pagedMs: 90_000, hints: ['Look at the nodes.'] });
    expect(bestFixOf(drill).say).toBe('Taint node-a out of service');
  });

  test('is refused with its reason, if nothing waits or the link is bad', () => {
    expect(() => incidentOf(drillOf(libraryEntry('slow-fsgroup').scenario, 1000))).toThrow(
      'Nothing waits at 1 s',
    );
    expect(() => unpackDrill(packFragment('{"version":2}'))).toThrow('too new');
    expect(() => unpackDrill(packFragment('[]'))).toThrow(/link/);
    expect(() => unpackDrill(SAMPLE.slice(0, 80))).toThrow(/link/);
  });
});
