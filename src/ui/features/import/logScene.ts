import type { BeliefRow, ObservedRun } from '../../../import/observed-run/types.ts';
import { shortNode } from '../../../import/words.ts';
import type { ViewKind } from '../../../judge/types.ts';
import { CLOUDS, reworded } from '../../../versions/clouds.ts';
import type { LaneEvent, LaneSpan, SpanLane, TimelineInput } from '../../timeline/input.ts';
import type { Scene } from '../../timeline/layout/scene.ts';
import { markText } from './marks.ts';

const VIEW_NAMES: Readonly<Record<ViewKind, readonly [title: string, subtitle: string]>> = {
  pods: ['Pods want', 'desired state'],
  asow: ['Controller believes', 'actual state (ASOW)'],
  'node-status': ['Node status', 'volumesAttached'],
  'volume-attachment': ['VolumeAttachment', 'request and status'],
  // Unlike the model, logs give only what EC2 answered, which may be stale.
  aws: ['AWS', 'as EC2 answered'],
  kubelet: ['kubelet', 'node not named'],
  pv: ['PersistentVolume', 'phase'],
};

const MEANINGS = {
  observed: 'A line says so. It is drawn until another says otherwise.',
  inferred: 'Inferred from another line.',
  unknown: 'No line tells.',
  simulated: 'In the model.',
};

const NO_RUN = { folds: [], activities: [], disagreements: [], disturbances: [], findings: [], edits: [] };

function inputOf(
  { marks, beliefs, cloud = 'aws' }: ObservedRun,
  spansOf: (row: BeliefRow) => readonly LaneSpan[],
): TimelineInput {
  const events = marks.map((mark, index): LaneEvent => ({
    ...mark,
    index,
    label: markText(mark),
    plannedMs: mark.atMs,
    repeat: false,
    detail: [mark.basis, mark.time].filter(Boolean).join(', '),
  }));
  const byId = new Map(events.map((event) => [event.id, event]));
  const own = (words: string) => reworded(words, CLOUDS[cloud]);
  const lanes = beliefs.map((row): SpanLane => {
    const { view, node } = row;
    const [title, general] = [own(VIEW_NAMES[view][0]), own(VIEW_NAMES[view][1])];
    const subtitle = node === null ? general : shortNode(node);
    const spans = spansOf(row).map((span) => ({ ...span, detail: MEANINGS[span.certainty ?? 'simulated'] }));
    const meaning = view === 'aws' ? own('What EC2 answered, which may have been out of date.') : undefined;
    return { id: `${view} ${node}`, view, title, subtitle, meaning, spans };
  });
  const endMs = Math.max(0, ...marks.map(({ untilMs }) => untilMs));
  return { ...NO_RUN, events, event: (id) => byId.get(id), endMs, volumes: [{ volume: '', lanes }] };
}

/** Logs as the timeline takes them, with the beliefs of the model's run beside theirs once there is one. */
export function logScene(observedRun: ObservedRun): Scene {
  const modelled = ({ model }: BeliefRow) =>
    (model ?? []).map((span) => ({ ...span, certainty: 'simulated' as const }));
  return {
    input: inputOf(observedRun, ({ logs }) => logs),
    other: observedRun.beliefs.some(({ model }) => model) ? inputOf(observedRun, modelled) : null,
    plan: {
      lanes: observedRun.lanes,
      foldControl: null,
      unfolded: new Set(['']),
      sections: [{ kind: 'volume', volume: '', troubled: false, open: true }],
    },
    lone: true,
    lit: null,
  };
}
