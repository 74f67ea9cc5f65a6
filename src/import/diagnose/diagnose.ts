import { group } from 'd3-array';
import { bugsIn, readingOn, type Diagnosis } from '../bugs/match.ts';
import { openRefusal } from '../bugs/steps.ts';
import { caseFinder, caseWithoutVolume, isOfNode, isShared, type Case } from '../cases.ts';
import { causeOf, type Cause } from '../causes/cause.ts';
import { CONFIDENCES, Evidence } from '../causes/evidence.ts';
import { blockagesOf } from '../causes/find.ts';
import { looseCases } from '../causes/loose.ts';
import { isAboutServer, isFailedSnapshot, isSetback, isUnsettled } from '../comparable.ts';
import type { Observations, ObservedEvent } from '../observations.ts';
import { disagreementsIn, type Disagreement } from './disagreements.ts';
import { checkOf } from './next-steps.ts';
import { settingFinder, type Setting } from './setting.ts';

export interface DiagnosedCase extends Case {
  /** The best first. */
  readonly causes: readonly Cause[];
  readonly diagnoses: readonly Diagnosis[];
  /** Names of library bugs that end in the best cause, and are not among the diagnoses. */
  readonly reading: readonly string[];
  readonly disagreements: readonly Disagreement[];
  readonly troubled: boolean;
}

/** All that is wrong is a call typed by hand, which no run of Kubernetes would explain. */
export function isOnlyTyped({ causes, diagnoses }: Pick<DiagnosedCase, 'causes' | 'diagnoses'>): boolean {
  return causes[0]?.caller === 'person' && diagnoses.length === 0;
}

const MOST_READING = 4;

/** No library bug ends in an error that is not known, that is about the server, or of a call typed by hand. */
function mayBeInLibrary(cause: Cause): boolean {
  return cause.error !== 'other' && !isAboutServer(cause) && cause.caller !== 'person';
}

/** What blocks a volume now comes before what is over, and then the surest first. */
function standingOf(cause: Cause | undefined): number {
  return cause
    ? Number(cause.isOver) * CONFIDENCES.length + CONFIDENCES.indexOf(cause.confidence)
    : 2 * CONFIDENCES.length;
}

/** Each volume is judged on its own lines. */
class Diagnostician {
  readonly #observations: Observations;
  readonly #settingOf: (subject: Case) => Setting;

  constructor(observations: Observations) {
    this.#observations = observations;
    this.#settingOf = settingFinder(observations);
  }

  /** `name` is the one by which its owner knows it best. */
  judged(
    subject: Case,
    evidence: Evidence,
    name: string | null,
    refused: readonly ObservedEvent[],
  ): DiagnosedCase {
    const { volume, events, facts } = subject;
    const disagreements = disagreementsIn(facts, this.#observations.nodes);
    const blockages = blockagesOf(evidence, disagreements);
    // Most volumes of a cluster are well, and no bug's steps are without a line that is out of the ordinary.
    const isPlain =
      blockages.length === 0 &&
      !facts.some(isFailedSnapshot) &&
      !events.some((event) => isSetback(event) || event.kind === 'controller-started');
    if (isPlain)
      return {
        ...subject,
        disagreements,
        causes: [],
        diagnoses: [],
        reading: [],
        troubled: disagreements.length > 0,
      };
    const setting = this.#settingOf(subject);
    const causes = blockages.map((blockage) =>
      causeOf(blockage, volume, name, checkOf(blockage, setting), setting.cloud),
    );
    const diagnoses = bugsIn(evidence, setting, refused);
    const reading = (causes[0] && mayBeInLibrary(causes[0]) ? readingOn(causes[0].id, setting) : []).filter(
      (each) => !diagnoses.some((one) => one.name === each),
    );
    const troubled = causes.length + diagnoses.length + disagreements.length > 0;
    return {
      ...subject,
      disagreements,
      causes,
      diagnoses,
      reading: reading.slice(0, MOST_READING),
      troubled,
    };
  }

  /** The lines that name no volume are drawn together, and judged claim by claim and pod by pod. */
  loose(subject: Case, named: readonly DiagnosedCase[]): DiagnosedCase {
    const told = new Set(named.flatMap(({ causes }) => causes.map(({ id }) => id)));
    const parts = looseCases(subject, this.#observations)
      .map((part) => this.judged(part, new Evidence(part), part.claim, []))
      // The driver's errors that explain some volume are not news again.
      .filter(({ causes: [best] }) => best && !(best.step === null && told.has(best.id)))
      .sort((a, b) => standingOf(a.causes[0]) - standingOf(b.causes[0]))
      // A guess about a pod is most likely the echo of what its claim's own lines state.
      .filter(
        ({ causes: [best] }, _, [first]) =>
          best?.confidence !== 'low' ||
          first?.causes[0]?.confidence === 'low' ||
          first?.causes[0]?.id !== best.id,
      );
    const [causes, diagnoses] = [
      parts.flatMap((part) => part.causes),
      parts.flatMap((part) => part.diagnoses),
    ];
    return {
      ...subject,
      causes,
      diagnoses,
      reading: parts[0]?.reading ?? [],
      disagreements: [],
      troubled: parts.length > 0,
    };
  }
}

/** Every volume, and the lines that name none if they matter. The plainest trouble comes first. */
export function diagnose(observations: Observations): DiagnosedCase[] {
  const { volumes, events, facts } = observations;
  const diagnostician = new Diagnostician(observations);
  const caseOf = caseFinder(events, facts);
  const read = volumes.map((volume) => {
    const subject = caseOf(volume);
    return { subject, evidence: new Evidence(subject), name: volume.claim ?? volume.pvName ?? volume.id };
  });
  const refused = read.flatMap(({ evidence }) => openRefusal(evidence) ?? []);
  const cases = read.map(({ subject, evidence, name }) =>
    diagnostician.judged(subject, evidence, name, refused),
  );

  const loose = diagnostician.loose(caseWithoutVolume(observations, cases), cases);
  const isOfItsOwn =
    loose.events.some((event) => !isShared(event) && !isOfNode(event)) ||
    loose.facts.some((fact) => !isOfNode(fact));
  if (cases.length === 0 || loose.troubled || isOfItsOwn) cases.push(loose);

  const bugStanding = ({ diagnoses: [best] }: DiagnosedCase) =>
    best ? CONFIDENCES.indexOf(best.confidence) : CONFIDENCES.length;
  return cases.sort(
    (a, b) =>
      Number(b.troubled) - Number(a.troubled) ||
      standingOf(a.causes[0]) - standingOf(b.causes[0]) ||
      bugStanding(a) - bugStanding(b) ||
      (b.diagnoses[0]?.evidence.length ?? 0) - (a.diagnoses[0]?.evidence.length ?? 0) ||
      Number(!b.troubled && b.facts.some(isUnsettled)) - Number(!a.troubled && a.facts.some(isUnsettled)),
  );
}

/** Each bug once, for the volume that it fits best, the surest first. */
export function overallDiagnoses(cases: readonly DiagnosedCase[]): Diagnosis[] {
  const all = cases
    .flatMap(({ diagnoses }) => diagnoses)
    .sort((a, b) => CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence));
  return [...group(all, ({ name }) => name).values()].flatMap((alike) => alike.slice(0, 1));
}
