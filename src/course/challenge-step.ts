import { clusterCloudOf, type ClusterCloud } from '../cluster/clouds.ts';
import { planAtRest } from '../explain/remedies/plan.ts';
import { withSteps } from '../explain/remedies/steps.ts';
import { POD_IS_OUT, SYMPTOMS } from '../judge/findings/kinds.ts';
import { mainFinding } from '../judge/summary/summary.ts';
import type { Analysis, Finding } from '../judge/types.ts';
import { EXERCISE_TITLE } from '../library/plots.ts';
import { FINDING_KINDS, type FindingKind } from '../scenario/names.ts';
import { formatTime } from '../scenario/text.ts';
import type { Scenario } from '../scenario/types.ts';
import { reworded } from '../versions/clouds.ts';
import { cloudOf } from '../versions/profiles.ts';
import { withDragsWrittenIn } from './disguise.ts';
import { evidenceOf } from './evidence.ts';
import { hasGoal, runOf, goalStatusOf } from './judging.ts';
import type { Challenge } from './lessons/challenge.ts';
import type { Answer, Condition, Move, LessonStep } from './lessons/types.ts';

/** Long enough after the story for a stuck run's retries to show in the logs. */
const EVIDENCE_AFTER_MS = 10 * 60_000;
const DECOYS = 3;

const FINDING_WORDS: Readonly<Record<FindingKind, string>> = {
  'ghost-attachment': 'The controller believes in an attachment that AWS does not have',
  'forgotten-attachment': 'AWS has an attachment that the controller knows nothing of',
  'stale-device-path': 'The kubelet uses a device path that is not the volume’s',
  'wrong-volume-mounted': 'A pod gets another volume’s data',
  'detach-while-mounted': 'A mounted volume is detached',
  'attachment-stuck': 'An attach or a detach hangs in EC2',
  'pv-failed': 'The PV turns Failed',
  'volume-leaked': 'A disk that should be deleted never is',
  'pod-delayed': 'A pod waits a long time for its volume, and then starts',
  'pod-stuck': 'A pod never starts',
  'pod-not-replaced': 'A pod stays Terminating, and is never replaced',
  'pod-down': 'A pod is down for minutes, and not for want of its volume',
  'pod-not-removed': 'A pod stays Terminating',
  'cleanup-stuck': 'An attachment or a claim that nobody wants never goes',
  'retry-storm': 'One call is refused again and again',
  'drain-stalled': 'A drain stands still',
  'rollout-stalled': 'A rollout never finishes',
  'claim-pending': 'A claim stays Pending',
  'disk-orphaned': 'A second disk is made for one claim',
};

export function findingInWords(kind: FindingKind, scenario: Scenario): string {
  return reworded(FINDING_WORDS[kind], cloudOf(scenario));
}

/** Why each is a wrong diagnosis of a run that does not have it: what would be true if it did. */
const wouldMean = ({ listing, unfinishedStates }: ClusterCloud['words']): Record<FindingKind, string> => ({
  'ghost-attachment': `Then Kubernetes would go on listing the volume on a node where AWS does not have it. Compare the Nodes with ${listing}.`,
  'forgotten-attachment':
    'Then AWS would have the volume on an instance that the controller neither lists nor tries to detach it from.',
  'stale-device-path': `Then the kubelet’s log would name another device than ${listing} does for that volume.`,
  'wrong-volume-mounted': 'Then a kubelet would have mounted a device that AWS gives to another volume.',
  'detach-while-mounted':
    'Then a detach would have begun while a live node still had the volume mounted. Compare the times of any detach and unmount.',
  'attachment-stuck': `Then EC2 would have accepted a call, and left the volume ${unfinishedStates}.`,
  'pv-failed':
    'Then there would be a VolumeFailedDelete warning, and the PV’s status would have turned Failed.',
  'volume-leaked': `Then a claim would be gone, and its disk would stay in ${listing} for good.`,
  'pod-delayed': 'Then a pod would have started in the end, after minutes of waiting. Describe the pods.',
  'pod-stuck': 'Then a pod would stay in ContainerCreating for good. Describe the pods.',
  'pod-not-replaced':
    'Then a StatefulSet’s pod would stay Terminating, with no successor. Describe the pods.',
  'pod-down': 'Then minutes would pass with no pod running and none waiting for a volume. Describe the pods.',
  'pod-not-removed': 'Then a deleted pod would still be listed, as Terminating. Describe the pods.',
  'drain-stalled': 'Then a cordoned or tainted node would keep a pod or a VolumeAttachment for minutes.',
  'rollout-stalled': 'Then a workload’s template would have changed, and not all of its pods would follow.',
  'claim-pending': 'Then a claim would be without a PV for minutes.',
  'disk-orphaned': `Then ${listing} would list a disk that no PV names.`,
  'cleanup-stuck':
    'Then a volume, a VolumeAttachment or a deleted claim would stay with no pod that uses it.',
  'retry-storm': 'Then one log would have the same refusal from EC2, over and over.',
});

const ENDINGS: readonly Required<Answer>[] = [
  {
    say: 'Nothing goes wrong',
    check: 'verdict healthy',
    why: 'Something does go wrong. Compare each belief with AWS at the pause, and ask what is done next.',
  },
  {
    say: 'Something goes wrong, and puts itself right',
    check: 'verdict healed',
    why: 'That takes a fault, and then a retry, a timer or a check that ends it with no harm done. Are both there?',
  },
  {
    say: 'Something goes wrong, and stays wrong',
    check: 'verdict stuck',
    why: 'That takes a fault that nothing ever corrects, and that leaves the data alone. Is that so here?',
  },
  {
    say: 'Data is put at risk',
    check: 'verdict unsafe',
    why: 'No mounted volume is detached in this run, and no pod gets another volume’s data.',
  },
];

/** What is behind the verdict. A cause that heals does not explain a run that stays stuck. */
function chiefFinding({ findings, verdict }: Analysis): Finding | undefined {
  const causes = findings.filter(
    ({ kind, untilMs }) =>
      !SYMPTOMS.includes(kind) && kind !== 'pv-failed' && (verdict !== 'stuck' || untilMs === null),
  );
  return mainFinding(causes) ?? mainFinding(findings);
}

/** The run's chief finding, among some that it does not have. */
function diagnoses(analysis: Analysis): Answer[] {
  const decoys = FINDING_KINDS.filter((kind) => analysis.findings.every((finding) => finding.kind !== kind));
  const offered = [chiefFinding(analysis)?.kind, ...decoys.slice(0, DECOYS)];
  const { scenario } = analysis;
  const reasons = wouldMean(clusterCloudOf(analysis).words);
  return FINDING_KINDS.filter((kind) => offered.includes(kind))
    .map((kind) => ({
      say: findingInWords(kind, scenario),
      check: `finds ${kind}`,
      why: reworded(reasons[kind], cloudOf(scenario)),
    }))
    .toSorted((a, b) => a.say.localeCompare(b.say));
}

/** Being rid of a waiting pod is no cure, so its volume must end up in use. */
function cure({ findings, verdict }: Analysis): Condition[] {
  const awaited = findings.flatMap(({ kind, volume }) =>
    POD_IS_OUT.includes(kind) && volume ? [volume] : [],
  );
  return [
    verdict === 'healed'
      ? { say: 'Nothing goes wrong', check: 'verdict healthy' }
      : { say: 'Nothing stays stuck', check: 'clears' },
    { say: 'No data is put at risk', check: 'safe' },
    ...[...new Set(awaited)].map((volume) => ({
      say: `A pod runs with ${volume}`,
      check: `serves ${JSON.stringify(volume)}`,
    })),
  ];
}

const TAINT_RULES =
  'Set the out-of-service taint only on a machine that is off and not merely restarting. Remove it once the pods have moved, since a node that returns with it takes no pods.';

function taintsIn({ actions }: Scenario): number {
  return actions.filter((action) => action.do === 'taint-out-of-service').length;
}

/** What an operator could try on a stuck run. */
export function operatorMoves(analysis: Analysis): Move[] {
  const plan = planAtRest(analysis);
  if (!plan) return [];
  return plan.remedies.map(({ label, steps }) => {
    const scenario = withSteps(analysis.scenario, plan.atMs, steps);
    const why = taintsIn(scenario) > taintsIn(analysis.scenario) ? TAINT_RULES : '';
    return { say: `${label}, at ${formatTime(plan.atMs)}`, scenario, why };
  });
}

/** A trainer's challenge as a step like any lesson's. Its claims are made here: none comes from the link. */
export function stepOfChallenge(challenge: Challenge, id: string): LessonStep {
  const { brief, goal, hints, notes, debrief } = challenge;
  const { scenario, solution } = withDragsWrittenIn({
    scenario: { ...challenge.scenario, title: EXERCISE_TITLE },
    solution: challenge.solution && { ...challenge.solution, title: EXERCISE_TITLE },
  });
  const isWritten = (text: string) => text.trim() !== '';
  const paragraphs = (text: string) => text.split(/\n+/).filter(isWritten);
  const common = {
    id,
    scenario,
    literal: true,
    sights: [],
    words: [],
    text: paragraphs(brief),
    hints: hints.filter(isWritten).map((say) => ({ say })),
    notes: notes.filter(({ say }) => isWritten(say)),
    debrief: paragraphs(debrief),
    pins: [],
  };
  const analysis = runOf(scenario);
  switch (goal.kind) {
    case 'predict': {
      const answers = ENDINGS.map((ending) => ({ ...ending, why: reworded(ending.why, cloudOf(scenario)) }));
      return { ...common, ...goal, task: 'How does this run end?', answers };
    }
    case 'diagnose': {
      const atMs = analysis.storyEndMs + EVIDENCE_AFTER_MS;
      return { ...common, ...goal, task: 'What went wrong?', atMs, clues: [], answers: diagnoses(analysis) };
    }
    case 'break': {
      const task = 'Drag the dots until it goes wrong.';
      const wanted = { say: findingInWords(goal.finding, scenario), check: `finds ${goal.finding}` };
      return { ...common, kind: 'break', task, goal: [wanted], solution, misses: [] };
    }
    case 'mend': {
      const moves = operatorMoves(analysis);
      const task =
        moves.length > 0 ? 'Put it right, by an action or a drag.' : 'Drag the dots until it goes right.';
      return { ...common, ...goal, task, goal: cure(analysis), moves, solution, mayRewrite: true };
    }
  }
}

/** Why a challenge could not be played, if so. */
export function flawOf(step: LessonStep): string | undefined {
  const start = runOf(step.scenario);
  if (hasGoal(step)) {
    if (goalStatusOf(step, start).met)
      return 'The start already meets this goal. Choose another start or goal.';
    if (step.solution && !goalStatusOf(step, runOf(step.solution)).met)
      return 'The solution does not meet this goal.';
  }
  if (step.kind === 'predict') {
    if (!start.event(step.pauseAfter)) return 'The event to pause after does not happen in this run.';
    if (start.verdict === 'undecided') return 'This run does not settle, so it has no ending to predict.';
  }
  if (step.kind === 'diagnose') {
    if (start.findings.length === 0)
      return 'Nothing goes wrong in this run, so there is nothing to diagnose.';
    if (!evidenceOf(start, step.atMs).some(({ title }) => title.endsWith(' log')))
      return 'This run writes no logs to diagnose it from.';
  }
  return undefined;
}
