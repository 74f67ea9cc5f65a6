import { clusterCloudOf } from '../../cluster/clouds.ts';
import { holdsAt } from '../../judge/holds-at.ts';
import { CAUSE_TITLES } from '../../import/causes/titles.ts';
import { causesOf } from '../../judge/causes/causes.ts';
import { asOf } from '../../judge/history/history.ts';
import { positionAfter } from '../../judge/history/position.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import type { Judgement } from '../../judge/judge.ts';
import type { Scenario } from '../../scenario/types.ts';
import { reworded } from '../../versions/clouds.ts';
import { cloudOf } from '../../versions/profiles.ts';

// No run has a rate-limited sidecar or a failed resize. A lost node is three causes here, since each has its own remedy.
const {
  'node-lost': _lost,
  'sidecar-rate-limited': _limited,
  'resize-failed': _resize,
  ...OF_RUNS
} = CAUSE_TITLES;

const DRILL_CAUSES = {
  'machine-off': 'Its node’s machine is off',
  'kubelet-down': 'Its node runs, but the kubelet does not',
  'node-cut-off': 'Its node runs, cut off from the API server',
  'device-held': 'The detach hangs, because the old node keeps the device open',
  ...OF_RUNS,
  // Several causes make an attach fail or leave an old pod behind, so the general ones say that they are the rest.
  'old-pod-holds-volume': 'An old pod on a healthy node holds it',
  'detach-failing': 'The detach is stuck, for no reason on this list',
  'attach-failing': 'The attach fails, for no reason on this list',
  'attach-slow': 'The attach is slow, with no error',
  'mount-slow': 'The mount is slow',
  'attach-limit': 'Its node has no attachment slot left',
  'controller-down': 'The controller manager is down',
  other: 'None of these',
};

export type DrillCause = keyof typeof DRILL_CAUSES;

export function titleOfCause(cause: DrillCause, scenario: Scenario): string {
  return reworded(DRILL_CAUSES[cause], cloudOf(scenario));
}

/** What a trainee chooses from, with the titles. It is the same list in every drill on a cloud, so that it gives nothing away. */
export function causeChoicesOf(scenario: Scenario): (readonly [DrillCause, string])[] {
  const throttles = !cloudOf(scenario).lacks.includes('throttle');
  return (Object.keys(DRILL_CAUSES) as DrillCause[])
    .filter((cause) => throttles || cause !== 'cloud-throttled')
    .map((cause) => [cause, titleOfCause(cause, scenario)]);
}

function lossesAt(run: RunRecord, volume: string, index: number): DrillCause[] {
  const { nodes = [], pods = [] } = asOf(run.history.frames.get(volume), index) ?? {};
  return nodes
    .filter(({ node, asow }) => asow !== null || pods.some((pod) => pod.node === node))
    .flatMap(({ host, isCutOff }) =>
      host === 'off'
        ? 'machine-off'
        : host === 'kubeletStopped'
          ? 'kubelet-down'
          : isCutOff
            ? 'node-cut-off'
            : [],
    );
}

/** All that blocks a volume at a time. Any of them is a right answer. */
export function causesAt(run: Judgement, volume: string | null, atMs: number): DrillCause[] {
  const { index } = positionAfter(run, atMs);
  const volumes = volume === null ? [...run.history.frames.keys()] : [volume];
  const found = volumes.flatMap((each): DrillCause[] => {
    const ids = causesOf(run, each).flatMap((stretch) => (holdsAt(stretch, atMs) ? stretch.id : []));
    const frame = asOf(run.history.frames.get(each), index);
    const isHeld = frame !== undefined && clusterCloudOf(run).guestHoldsUp(frame);
    const hasWrongPath = run.findings.some(
      (finding) => finding.kind === 'stale-device-path' && finding.volume === each && holdsAt(finding, atMs),
    );
    const isSilent = ids.includes('node-lost') || ids.includes('unmount-unconfirmed');
    return [
      ...ids
        .filter((id): id is keyof typeof OF_RUNS => id in OF_RUNS)
        .map((id) =>
          id === 'detach-failing' && isHeld
            ? 'device-held'
            : id === 'mount-slow' && hasWrongPath
              ? 'device-missing'
              : id,
        ),
      ...(isSilent ? lossesAt(run, each, index) : []),
    ];
  });
  if (asOf(run.history.controller, index)?.view.running === false) found.push('controller-down');
  return found.length > 0 ? [...new Set(found)] : ['other'];
}
