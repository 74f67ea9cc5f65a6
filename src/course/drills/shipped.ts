import * as v from 'valibot';
import { parse } from 'yaml';
import { Identities } from '../../cluster/identities.ts';
import { keyedRandom } from '../../engine/random.ts';
import { readScenario } from '../../scenario/read.ts';
import { duration } from '../../scenario/schema-values.ts';
import type { Scenario } from '../../scenario/types.ts';
import { apiTime } from '../../scenario/wall-clock.ts';
import type { Drill } from './types.ts';

const FILES = import.meta.glob<string>('./shipped/*.yaml', { query: '?raw', import: 'default', eager: true });
const CLUSTER_FILE = './shipped/cluster.yaml';

const script = v.strictObject({ say: v.string(), lines: v.array(v.string()) });

const fileSchema = v.strictObject({
  title: v.string(),
  /** Over the fields of cluster.yaml. */
  scenario: v.record(v.string(), v.unknown()),
  paged: duration(),
  hint: v.string(),
  clues: v.array(v.strictObject({ command: v.string(), shows: v.string(), means: v.string() })),
  fix: script,
  /** `harm` is what the debrief must find, on every seed. */
  tempting: v.strictObject({
    ...script.entries,
    harm: v.picklist(['data', 'forgotten', 'downtime', 'longer', 'no-gain', 'slower']),
  }),
  debrief: v.string(),
});

const textOf = (name: string) => FILES[`./shipped/${name}.yaml`];

/** Public, in links and in stored progress. Drills that look alike differ only in their number. */
export const DRILL_NAMES = Object.keys(FILES)
  .filter((path) => path !== CLUSTER_FILE)
  .map((path) => path.replace(/^.*\/|\.yaml$/g, ''));

export function titleOfDrill(name: string): string {
  return /^title: (.*)$/m.exec(textOf(name) ?? '')?.[1] ?? name;
}

/** The same in every drill, so that it gives none away. */
const BRIEF =
  'You have kubectl, EC2 and ssh. IAM and the network belong to teams that do not answer, and the manifests come from git, so you cannot scale or edit a workload.';

const APPS = ['orders', 'ledger', 'search', 'billing', 'metrics', 'catalog', 'reviews', 'queue'];
const NODES = ['old', 'new', 'spare', 'far'] as const;
const FIRST_NIGHT = '2026-03-02T00:00:00Z';

function namesFor(draw: (key: string, below: number) => number) {
  const first = draw('app', APPS.length);
  const [app, other] = [APPS[first], APPS[(first + 1 + draw('other', APPS.length - 1)) % APPS.length]];
  const turn = draw('subnets', NODES.length);
  const nodes = NODES.map((role, place) => [
    role,
    `ip-10-0-${10 * (1 + ((place + turn) % NODES.length)) + draw(role, 10)}-${11 + draw(`${role} host`, 230)}`,
  ]);
  return {
    ...(Object.fromEntries(nodes) as Record<(typeof NODES)[number], string>),
    app,
    other,
    pod: `${app}-0`,
    claim: `data-${app}-0`,
  };
}

function filled(text: string, names: Readonly<Record<string, string | undefined>>): string {
  return text.replace(/\$([a-zA-Z]+)/g, (whole, key: string) => names[key] ?? whole);
}

function delayed({ actions, faults, ...rest }: Scenario, ms: number): Scenario {
  return {
    ...rest,
    actions: actions.map((action) => ({ ...action, atMs: action.atMs + ms })),
    faults: faults.map((fault) => ({
      ...fault,
      fromMs: fault.fromMs + ms,
      ...(fault.untilMs !== undefined && { untilMs: fault.untilMs + ms }),
    })),
  };
}

/** The seed picks the names, the night, when the incident begins, how soon the page comes, and the phase of each loop. */
export function shippedDrill(
  name: string,
  seed: number,
): (Drill & Pick<v.InferOutput<typeof fileSchema>, 'fix' | 'tempting'>) | undefined {
  const text = textOf(name);
  if (text === undefined || !DRILL_NAMES.includes(name)) return undefined;
  const draw = (key: string, below: number) => Math.floor(keyedRandom(seed, `drill ${key}`) * below);
  const names = namesFor(draw);
  const startsAt = apiTime(FIRST_NIGHT, draw('day', 200) * 86_400_000 + draw('time', 5 * 3600) * 1000);
  const cluster = { ...(parse(filled(FILES[CLUSTER_FILE] ?? '', names)) as object), seed, startsAt };
  const ids = new Identities(readScenario(cluster));
  const idNames = NODES.flatMap((role) => [
    [`${role}Instance`, ids.instance(names[role])],
    [`${role}Attachment`, ids.attachment(names.claim, names[role])],
  ]);
  const all = {
    ...names,
    ...(Object.fromEntries(idNames) as object),
    disk: ids.disk(names.claim),
    serial: ids.disk(names.claim).replace('-', ''),
  };
  const { scenario, paged, hint, ...file } = v.parse(fileSchema, parse(filled(text, all)));
  const delayMs = (10 + draw('delay', 50)) * 1000;
  return {
    ...file,
    brief: BRIEF,
    scenario: delayed(readScenario({ ...cluster, ...scenario }), delayMs),
    pagedMs: paged + delayMs + draw('page', 20) * 1000,
    hints: [hint],
  };
}
