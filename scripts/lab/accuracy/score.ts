import { Inquiry } from '../../../src/import/inquiry.ts';
import type { Cause } from '../../../src/import/causes/cause.ts';
import { LONG_MS } from '../../../src/import/causes/streaks.ts';
import { sourceFrom } from '../../../src/import/read/bytes/chunks.ts';
import { observe, readSources } from '../../../src/import/read/index.ts';
import type { CauseStretch } from '../../../src/judge/causes/causes.ts';
import type { CauseId } from '../../../src/scenario/names.ts';
import type { Scenario } from '../../../src/scenario/types.ts';
import { Names } from '../cluster/names.ts';
import { committed, RECORDING_NAMES } from '../committed.ts';
import { committedEvidence, type Evidence } from '../evidence.ts';
import { STAND_IN_ERROR } from '../shapes.ts';

export const FORMS = ['logs', 'events', 'dump'] as const;
export type Form = (typeof FORMS)[number];

/** `missed`: no cause was named where one was due. `alarm`: one was named for a volume that nothing has blocked. */
export const GRADES = ['right', 'missed', 'wrong', 'alarm'] as const;

export interface Score {
  readonly form: Form;
  readonly atMs: number;
  /** The worst grade of any volume. */
  readonly grade: (typeof GRADES)[number];
  /** Some volume had a cause that had to be named. */
  readonly isIncident: boolean;
  /** A wrong cause or an alarm had high confidence. */
  readonly isSurelyWrong: boolean;
  readonly remarks: readonly string[];
}

/** A busy machine makes the real programs late, and a look takes a moment. */
const SLACK_MS = 10_000;
/** Every move has shorter waits than this. */
const NOTICEABLE_MS = 30_000;

/** A stand-in gives an error by the model's name. EC2's codes are their own names; this one has gRPC's words in real life. */
function asReallyWorded(text: string): string {
  return text.replaceAll(
    `${STAND_IN_ERROR}deadline-exceeded`,
    'rpc error: code = DeadlineExceeded desc = context deadline exceeded',
  );
}

function filesOf(evidence: Evidence, form: Form): [name: string, text: string][] {
  const files = form === 'logs' ? evidence.logs : { [form]: evidence[form] };
  return Object.entries(files).map(([name, text]) => [name, asReallyWorded(text)]);
}

/**
 * The causes that may be named for a volume at a look, and those of which one must be: they had lasted two minutes by then.
 * A dump shows only what holds at the look. Logs and Events show the past too.
 */
function truthAt(causes: readonly CauseStretch[], atMs: number, form: Form) {
  const stretches = causes
    .filter(
      ({ fromMs, untilMs }) =>
        fromMs <= atMs + SLACK_MS && (form !== 'dump' || (untilMs ?? Infinity) >= atMs - SLACK_MS),
    )
    .map(({ id, fromMs, untilMs }) => ({
      id,
      lastedMs: Math.min(untilMs ?? Infinity, atMs) - fromMs,
      lengthMs: (untilMs ?? Infinity) - fromMs,
      holds: fromMs <= atMs && (untilMs ?? Infinity) >= atMs,
    }));
  const ids = (some: readonly { readonly id: CauseId }[]) => [...new Set(some.map(({ id }) => id))];
  return {
    allowed: ids(stretches.filter(({ lengthMs, holds }) => holds || lengthMs >= NOTICEABLE_MS)),
    due: ids(stretches.filter(({ lastedMs, holds }) => lastedMs >= LONG_MS && (holds || form !== 'dump'))),
  };
}

async function scoreLook(names: Names, evidence: Evidence, form: Form): Promise<Score> {
  const { atMs } = evidence;
  const { cases } = new Inquiry(
    observe(await readSources(filesOf(evidence, form).map(([name, text]) => sourceFrom(name, text)))),
  );
  const truths = Object.entries(evidence.causes ?? {}).map(([name, causes]) => ({
    name,
    ...truthAt(causes, atMs, form),
  }));
  const bestOf = (volume: string | null) =>
    cases.find((each) => (each.volume && names.volumeOf(each.volume)) === volume)?.causes[0];
  // Events that are only about a pod name no volume, so their cause stands for any that has none of its own.
  const loose = bestOf(null);
  const graded = (name: string, best: Cause | undefined, { allowed, due }: ReturnType<typeof truthAt>) => {
    const named = best && (allowed.includes(best.id) ? 'right' : allowed.length > 0 ? 'wrong' : 'alarm');
    const grade = named ?? (due.length === 0 || (loose && allowed.includes(loose.id)) ? 'right' : 'missed');
    const said = best ? `${best.id} (${best.confidence})` : 'nothing';
    return {
      grade,
      isSure: best?.confidence === 'high',
      remark: `${name}: ${said}, for ${allowed.join(' or ') || 'nothing'}`,
    } as const;
  };
  const mistakes = [
    ...truths.map((truth) => graded(truth.name, bestOf(truth.name), truth)),
    graded('no volume', loose, { allowed: truths.flatMap(({ allowed }) => allowed), due: [] }),
  ].filter(({ grade }) => grade !== 'right');
  return {
    form,
    atMs,
    grade: GRADES.findLast((grade) => mistakes.some((each) => each.grade === grade)) ?? 'right',
    isIncident: truths.some(({ due }) => due.length > 0),
    isSurelyWrong: mistakes.some(({ isSure }) => isSure),
    remarks: mistakes.map(({ remark }) => remark),
  };
}

/** Sets the importer's causes beside those of the model, which the lab has found to follow the real programs. */
async function scoresOf(scenario: Scenario, looks: readonly Evidence[]): Promise<Score[]> {
  const names = new Names(scenario);
  return Promise.all(
    looks
      .filter(({ causes }) => causes)
      .flatMap((evidence) => FORMS.map((form) => scoreLook(names, evidence, form))),
  );
}

export async function committedScores(): Promise<Score[]> {
  const scores: Score[] = [];
  for (const name of RECORDING_NAMES)
    scores.push(...(await scoresOf(committed(name).scenario, committedEvidence(name))));
  return scores;
}
