import type { Picture } from '../../../import/picture/types.ts';
import { analyseScenario } from '../../../judge/analyse.ts';
import type { Analysis, RunEvent } from '../../../judge/types.ts';
import { readScenario } from '../../../scenario/read.ts';
import { markText } from '../marks.ts';

/** A run in which nothing happens, to stand for all that logs lack: edits, faults, findings and causes. */
const NO_RUN = analyseScenario(
  readScenario({ version: 1, profile: 'k8s-1.22', nodes: [{ name: 'node' }], volumes: [{ name: 'volume' }] }),
);

/** A picture in the terms of the workbench, whose axis, dots and labels can then lay it out. */
export function asAnalysis({ marks, beliefs, lanes }: Picture): Analysis {
  const events = marks.map((mark, index): RunEvent => ({
    ...mark,
    index,
    label: markText(mark),
    // Logs give no causes. Null would mean a user's action, whose label goes before those of trouble.
    causeId: '',
    sourceId: null,
    plannedMs: mark.atMs,
    earliest: { atMs: 0, kind: 'start', eventId: null },
    volumes: [],
    repeat: false,
  }));
  const byId = new Map(events.map((event) => [event.id, event]));
  const beliefLanes = beliefs.flatMap(({ view, logs, model }) =>
    [logs, model ?? []].map((spans) => ({ id: view, view, title: '', subtitle: '', spans })),
  );
  return {
    ...NO_RUN,
    events,
    event: (id) => byId.get(id),
    endMs: Math.max(0, ...marks.map(({ untilMs }) => untilMs)),
    actors: lanes,
    volumes: [{ volume: '', troubled: false, lanes: beliefLanes }],
  };
}
