import { logsOf } from '../../../src/cluster/logs/run-logs.ts';
import { GAP } from '../../../src/model/log/message.ts';
import { CONTROLLER_LOG } from '../../../src/model/log/phrases.ts';
import type { Trace } from '../../../src/model/trace.ts';
import { kubeletProcess } from '../../../src/model/wiring.ts';
import { allNodes, allVolumes } from '../../../src/scenario/inventory.ts';
import { profileOf } from '../../../src/versions/profiles.ts';
import { Names } from '../cluster/names.ts';
import { VOLUME_FILES, VOLUME_REASONS } from '../record/condense.ts';
import type { Recording } from '../recording.ts';
import { hasRealKubelet } from '../releases.ts';
import { fits, shapeOf, STAND_IN_ERROR } from '../shapes.ts';
import { runOf } from './compare.ts';
import { TOLERANCE_MS } from './differences.ts';

/** A text that Volrace writes and the real program did not, or for an Event also the other way round. */
export interface Miswording {
  readonly of: 'log' | 'event';
  readonly only: 'Volrace' | 'Kubernetes';
  readonly text: string;
}

/** From where a stand-in's error starts, the real text says nothing of the real wording. */
function isWordingOf(ours: string, real: string): boolean {
  const [known = '', ...error] = real.split(STAND_IN_ERROR);
  if (error.length === 0) return fits(ours, GAP, real);
  const [head = '', ...afterGap] = ours.split(GAP);
  return head.startsWith(known) || (afterGap.length > 0 && known.startsWith(head));
}

/** Holds what Volrace would log and post in a run to what the real programs did. */
export function miswordings(recording: Recording, trace: Trace): Miswording[] {
  const { scenario, durationMs } = recording;
  const { volumes } = new Names(scenario);
  // A name that Kubernetes would refuse is quoted in other ways than the one that stood in for it.
  if (allVolumes(scenario).some(({ name }) => volumes.real(name) !== name)) return [];
  const run = runOf(recording, trace);
  const shape = shapeOf({
    pod: [...run.history.pods.values()].flatMap(([first]) => first?.view.pod ?? []),
    node: allNodes(scenario).map(({ name }) => name),
    claim: allVolumes(scenario).map(({ name }) => name),
  });
  const isKubeletReal = hasRealKubelet(profileOf(scenario).versions.kubernetes);
  const programOf = (source: string) =>
    source === CONTROLLER_LOG
      ? 'controller'
      : isKubeletReal && source.startsWith(kubeletProcess('')) && 'kubelet';
  const isPosterReal = (from: string) =>
    from === 'attachdetach-controller' || (isKubeletReal && from === 'kubelet');
  const { lines, postings } = logsOf(run);
  const logged = lines.flatMap(({ atMs, source, severity, header, message }) => {
    const program = atMs < durationMs - TOLERANCE_MS && programOf(source);
    const file = /(\w+)\.go/.exec(header)?.[1] ?? '';
    return program && VOLUME_FILES.test(file) ? `${program} ${severity} ${file}: ${shape(message)}` : [];
  });
  const posted = (untilMs: number) =>
    postings
      .filter(({ atMs, from, reason }) => atMs < untilMs && isPosterReal(from) && VOLUME_REASONS.test(reason))
      .map(({ type, reason, from, message }) => shape(`${type} ${reason} ${from}: ${message}`));
  const realEvents = recording.events.map((event) => event.trimEnd());
  const unheard = (ours: readonly string[], real: readonly string[]) =>
    ours.filter((text) => !real.some((each) => isWordingOf(text, each)));
  const listed = (of: Miswording['of'], only: Miswording['only'], texts: readonly string[]) =>
    [...new Set(texts)].map((text) => ({ of, only, text }));
  const allPosted = posted(durationMs + TOLERANCE_MS);
  return [
    ...listed('log', 'Volrace', unheard([...new Set(logged)], recording.logs)),
    ...listed('event', 'Volrace', unheard(posted(durationMs - TOLERANCE_MS), realEvents)),
    ...listed(
      'event',
      'Kubernetes',
      realEvents.filter((real) => !allPosted.some((ours) => isWordingOf(ours, real))),
    ),
  ];
}

export function describeMiswording({ of, only, text }: Miswording): string {
  return `only ${only} has this ${{ log: 'log line', event: 'Event' }[of]}: ${text}`;
}
