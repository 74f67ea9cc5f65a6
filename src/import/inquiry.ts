import { sum } from 'd3-array';
import { analyseScenario } from '../judge/analyse.ts';
import type { Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { diagnose, type DiagnosedCase, type Diagnosis } from './diagnose/diagnose.ts';
import { nextSteps, type SuggestedCommand } from './diagnose/next-steps.ts';
import type { Pairing } from './fit/align.ts';
import { timeContradictions } from './fit/contradictions.ts';
import { fitScenario, type ReproduceOptions } from './fit/fit.ts';
import { cite } from './comparable.ts';
import type { Observations, ObservedVolume } from './observations.ts';
import { observedRunOf } from './observed-run/observed.ts';
import { realNodesOf, withFittedRun } from './observed-run/with-fitted-run.ts';
import type { ObservedRun } from './observed-run/types.ts';
import { labelOf } from './words.ts';
import { worriesOf, type Worries } from './worries.ts';

export interface VolumeSummary extends Pick<ObservedVolume, 'names' | 'claim' | 'pods' | 'eventCount'> {
  /** Null stands for the lines that name no volume. */
  readonly id: string | null;
  readonly troubled: boolean;
  readonly best: Pick<Diagnosis, 'title' | 'confidence'> | null;
}

/** All that is shown of the logs and of one volume in them, as plain data that a worker can post. */
export interface Overview extends Pick<Observations, 'sources' | 'clocks' | 'ambiguities'> {
  /** The best match first, then any other trouble. */
  readonly volumes: readonly VolumeSummary[];
  readonly volume: VolumeSummary;
  readonly diagnoses: readonly Diagnosis[];
  readonly worries: Worries;
  readonly nextSteps: readonly SuggestedCommand[];
  readonly observedRun: ObservedRun;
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
  /** Where the run says otherwise than the logs, a sentence each. */
  readonly contradictions: readonly string[];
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

/** The diagnosis of a set of observations, and the volume that is being asked about. */
export class Inquiry {
  readonly observations: Observations;
  readonly cases: readonly DiagnosedCase[];
  readonly subject: DiagnosedCase;

  /** Without `volume`, the subject is the one that a bug fits best. */
  constructor(observations: Observations, volume?: string | null) {
    this.observations = observations;
    this.cases = diagnose(observations, volume);
    const none = { volume: null, events: [], facts: [], troubled: false, disagreements: [], diagnoses: [] };
    this.subject = this.cases.find((each) => each.volume === volume) ?? this.cases[0] ?? none;
  }

  overview(): Overview {
    const { sources, clocks, ambiguities, volumes } = this.observations;
    const known = new Map(volumes.map((volume) => [volume.id, volume]));
    const summaryOf = ({ volume: id, events, troubled, diagnoses: [best] }: DiagnosedCase): VolumeSummary => {
      const { names = [], claim = null, pods = [] } = known.get(id ?? '') ?? {};
      const match = best ? { title: best.title, confidence: best.confidence } : null;
      return { id, names, claim, pods, eventCount: events.length, troubled, best: match };
    };
    const diagnosed = new Set(this.cases.map(({ volume }) => volume));
    const others = volumes
      .filter(({ id }) => !diagnosed.has(id))
      .map((volume) => ({ ...volume, troubled: volume.troubleCount > 0, best: null }));
    return {
      sources,
      clocks,
      ambiguities,
      volumes: [...this.cases.map(summaryOf), ...others].sort(
        (a, b) => Number(b.troubled) - Number(a.troubled),
      ),
      volume: summaryOf(this.subject),
      diagnoses: this.subject.diagnoses,
      worries: worriesOf(this.subject, this.observations),
      nextSteps: nextSteps(this.subject, this.observations),
      observedRun: observedRunOf(this.subject, this.observations),
    };
  }

  /** Null if the logs hold nothing that a run could follow, or no run shows any of their trouble. */
  async reproduce(options: ReproduceOptions): Promise<Reproduction | null> {
    const fit = await fitScenario(this.subject, this.observations.version, options);
    if (!fit) return null;
    const analysis = analyseScenario(fit.run.scenario);
    const { scenario, verdict, summary, circumstances } = analysis;
    return {
      scenario,
      verdict,
      summary,
      circumstances,
      observedRun: withFittedRun(observedRunOf(this.subject, this.observations), fit, analysis),
      events: fit.pairings.map(({ observed: { event }, outcome }) => ({
        id: cite(event).id,
        label: labelOf(event),
        outcome,
      })),
      contradictions: [...fit.contradictions, ...timeContradictions(fit)],
      nodes: [...realNodesOf(fit)].filter(([model, real]) => model !== real),
    };
  }
}
