import { reworded, type CloudTraits } from '../versions/clouds.ts';
import { isShared } from './cases.ts';
import { precedes } from './causes/streaks.ts';
import type { DiagnosedCase } from './diagnose/diagnose.ts';
import { firstMs, isSetback, isSuccess, isUnsettled } from './comparable.ts';
import type { Fact, Observations } from './observations.ts';
import { clauseOf, clauseWithError, factLabel, placeOf } from './words.ts';

/** The reasons not to report that all is well, whether or not a cause is found. */
export interface Worries {
  /** Each is worded as a clause, and so is each setback. */
  readonly disagreements: readonly string[];
  readonly setbacks: readonly string[];
  /** The success that is known to follow every setback, if one does. */
  readonly recovery: string | null;
  readonly stuckPods: readonly {
    readonly pod: string;
    readonly phase: string;
    readonly reason?: string | null;
  }[];
  /** The places of warnings and errors among the lines that were not understood. */
  readonly unreadWarnings: readonly string[];
  /** The place of a failure of a volume that is on neither EBS nor Cinder. */
  readonly foreignFailure: string | null;
}

const AT_REST = /^(?:Running|Completed|Succeeded)$/;
/** The expand controller posts ExternalExpanding as a warning for every CSI volume. */
const WARNING_EVENT = /(?:^|[\s"|])Warning(?:"|[\s|]+(?!ExternalExpanding)[A-Z]|$)/;
const WARNING_LINE = /\b[EWF]\d{4} \d\d:|"level": ?"(?:warn|error)|level=(?:warn|error)/i;
const OF_STORAGE = /(?<![\w/])[vV]olume|vol-|pvc-|ttach|etach|\b(?:un)?mount/;
/** A longer text is a whole log, and every one of those has errors about other things. */
const CHOSEN_LINES = 30;

function isWarning(text: string, linesInSource: number): boolean {
  return (
    WARNING_EVENT.test(text) ||
    (WARNING_LINE.test(text) && (linesInSource <= CHOSEN_LINES || OF_STORAGE.test(text)))
  );
}

export function stuckPodsIn(facts: readonly Fact[]): Worries['stuckPods'] {
  const pods = new Map(facts.flatMap((fact) => (fact.kind === 'pod' ? [[fact.pod, fact]] : [])));
  return [...pods.values()].flatMap(({ pod, phase, refusal }) =>
    AT_REST.test(phase) ? [] : { pod, phase, reason: refusal?.reason },
  );
}

export function worriesOf(
  subject: DiagnosedCase,
  cases: readonly DiagnosedCase[],
  observations: Observations,
  cloud: CloudTraits,
): Worries {
  // A pod that is tied to no volume may be waiting for this one.
  const facts = [...(cases.find(({ volume }) => volume === null)?.facts ?? []), ...subject.facts];
  const failed = subject.facts
    .filter(isUnsettled)
    .map((fact) => `a snapshot shows “${reworded(factLabel(fact), cloud)}”`);
  const own = subject.events.filter(
    (event) => isSetback(event) && (subject.volume === null || !isShared(event)),
  );
  const setbacks = own
    .toSorted((a, b) => firstMs(a) - firstMs(b))
    .map((event) => reworded(clauseWithError(event), cloud));
  const successes = [
    ...new Map(subject.events.filter(isSuccess).map((event) => [event.track, event])).values(),
  ];
  const isRecovered =
    own.length > 0 && own.every((setback) => successes.some((success) => precedes(setback, success)));
  const recovery = successes.find((success) => own.some((setback) => precedes(setback, success)));
  return {
    disagreements: [...new Set(subject.disagreements.map(({ text }) => reworded(text, cloud)))],
    setbacks: [...new Set(setbacks.length > 0 ? setbacks : failed)],
    recovery: isRecovered && recovery ? clauseOf(recovery.kind) : null,
    stuckPods: stuckPodsIn(facts),
    unreadWarnings: observations.sources.flatMap(({ name, unread, lines }) =>
      unread.flatMap(({ line, text }) => (isWarning(text, lines) ? placeOf({ file: name, line }) : [])),
    ),
    foreignFailure:
      observations.sources.flatMap(({ name, foreignFailure: line }) =>
        line ? placeOf({ file: name, line }) : [],
      )[0] ?? null,
  };
}
