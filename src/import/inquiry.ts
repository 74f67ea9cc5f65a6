import { sum } from 'd3-array';
import { analyseScenario } from '../judge/analyse.ts';
import type { Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { reworded, type CloudId, type CloudTraits } from '../versions/clouds.ts';
import type { Diagnosis } from './bugs/match.ts';
import type { Cause } from './causes/cause.ts';
import { hasCluster } from './cluster/index.ts';
import { mayStartFromCluster } from './diagnose/clouds.ts';
import type { SuggestedCommand } from './diagnose/commands.ts';
import { diagnose, type DiagnosedCase } from './diagnose/diagnose.ts';
import { nextSteps } from './diagnose/next-steps.ts';
import { settingFinder, type Setting } from './diagnose/setting.ts';
import type { Pairing } from './fit/align.ts';
import { fitScenario, type ReproduceOptions } from './fit/fit.ts';
import { cite, isUnsettled } from './comparable.ts';
import type { Observations, ObservedVolume } from './observations.ts';
import { observedRunOf } from './observed-run/observed.ts';
import { rewordedRun } from './observed-run/reworded.ts';
import { realNodesOf, withFittedRun } from './observed-run/with-fitted-run.ts';
import type { ObservedRun } from './observed-run/types.ts';
import { factLabel, labelOf } from './words.ts';
import { worriesOf, type Worries } from './worries.ts';

export interface VolumeSummary extends Pick<ObservedVolume, 'names' | 'claim' | 'pods' | 'eventCount'> {
  /** Null stands for the lines that name no volume. */
  readonly id: string | null;
  readonly troubled: boolean;
  /** Its trouble in a few words, if it has any. */
  readonly label: string | null;
}

/** All that is shown of the logs and of one volume in them, as plain data that a worker can post. */
export interface Overview extends Pick<Observations, 'sources' | 'clocks' | 'ambiguities'> {
  /** The troubled first. */
  readonly volumes: readonly VolumeSummary[];
  readonly volume: VolumeSummary;
  readonly cloud: CloudId;
  readonly causes: readonly Cause[];
  readonly diagnoses: readonly Diagnosis[];
  /** Names of library bugs that end in the same cause. */
  readonly reading: readonly string[];
  readonly worries: Worries;
  readonly nextSteps: readonly SuggestedCommand[];
  readonly observedRun: ObservedRun;
  /** The input has API objects of which a scenario can be made. */
  readonly hasCluster: boolean;
}

export interface Reproduction {
  readonly scenario: Scenario;
  readonly verdict: Verdict;
  readonly summary: string;
  readonly circumstances: string;
  readonly observedRun: ObservedRun;
  /** Each observed event, under the id of its mark. */
  readonly events: readonly {
    readonly id: string;
    readonly label: string;
    readonly outcome: Pairing['outcome'];
  }[];
  /** The scenario's nodes, and the real ones that they stand for. */
  readonly nodes: readonly (readonly [model: string, real: string])[];
}

export function lineCounts(sources: Observations['sources']) {
  return {
    all: sum(sources, ({ lines }) => lines),
    understood: sum(sources, ({ understoodLines }) => understoodLines),
    unread: sum(sources, ({ unreadLines }) => unreadLines),
  };
}

/** With no event to follow, the run to offer is that of the cluster, which is held to the state of its objects. */
export function isDumpAlone(overview: Overview): boolean {
  return overview.hasCluster && overview.volume.eventCount === 0;
}

function troubleLabel(
  { causes: [cause], diagnoses: [bug], troubled, facts }: DiagnosedCase,
  cloud: CloudTraits,
): string | null {
  if (cause) return `${cause.title}, ${cause.isOver ? 'now over, ' : ''}${cause.confidence} confidence`;
  if (troubled) return bug?.title ?? 'Snapshots disagree';
  const unsettled = facts.find(isUnsettled);
  return unsettled ? reworded(factLabel(unsettled), cloud) : null;
}

/** The diagnosis of a set of observations, and the volume that is being asked about. */
export class Inquiry {
  readonly observations: Observations;
  readonly cases: readonly DiagnosedCase[];
  readonly subject: DiagnosedCase;
  readonly #setting: Setting;

  /** Without `volume`, the subject is the one with the plainest trouble. */
  constructor(observations: Observations, volume?: string | null) {
    this.observations = observations;
    this.cases = diagnose(observations);
    const none = {
      volume: null,
      events: [],
      facts: [],
      troubled: false,
      disagreements: [],
      causes: [],
      diagnoses: [],
      reading: [],
    };
    this.subject = this.cases.find((each) => each.volume === volume) ?? this.cases[0] ?? none;
    this.#setting = settingFinder(observations)(this.subject);
  }

  overview(): Overview {
    const { sources, clocks, ambiguities, volumes } = this.observations;
    const { cloud } = this.#setting;
    const known = new Map(volumes.map((volume) => [volume.id, volume]));
    const summaryOf = (subject: DiagnosedCase): VolumeSummary => {
      const { volume: id, events, troubled } = subject;
      const { names = [], claim = null, pods = [] } = known.get(id ?? '') ?? {};
      return {
        id,
        names,
        claim,
        pods,
        eventCount: events.length,
        troubled,
        label: troubleLabel(subject, cloud),
      };
    };
    return {
      sources,
      clocks,
      ambiguities,
      volumes: this.cases.map(summaryOf),
      volume: summaryOf(this.subject),
      cloud: cloud.id,
      causes: this.subject.causes,
      diagnoses: this.subject.diagnoses,
      reading: this.subject.reading,
      worries: worriesOf(this.subject, this.cases, this.observations, cloud),
      nextSteps: nextSteps(this.subject, this.#setting),
      observedRun: rewordedRun(observedRunOf(this.subject, this.observations), cloud),
      hasCluster: mayStartFromCluster(this.observations) && hasCluster(this.observations),
    };
  }

  /** Null if the logs hold nothing that a run could follow, or no run shows their cause without contradicting them. */
  async reproduce(options: ReproduceOptions): Promise<Reproduction | null> {
    const fit = await fitScenario(this.subject, this.#setting, options);
    if (!fit) return null;
    const analysis = analyseScenario(fit.run.scenario);
    const { scenario, verdict, summary, circumstances } = analysis;
    return {
      scenario,
      verdict,
      summary,
      circumstances,
      observedRun: rewordedRun(
        withFittedRun(observedRunOf(this.subject, this.observations), fit, analysis),
        this.#setting.cloud,
      ),
      events: fit.pairings.map(({ observed: { event }, outcome }) => ({
        id: cite(event).id,
        label: labelOf(event),
        outcome,
      })),
      nodes: [...realNodesOf(fit)].filter(([model, real]) => model !== real),
    };
  }
}
