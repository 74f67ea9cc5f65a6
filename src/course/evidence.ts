import { group } from 'd3-array';
import { clusterCloudOf } from '../cluster/clouds.ts';
import { idsOf } from '../cluster/identities.ts';
import { foldRepeats } from '../cluster/logs/folding.ts';
import { logsOf } from '../cluster/logs/run-logs.ts';
import { textOf } from '../cluster/logs/types.ts';
import { podViews } from '../cluster/objects/pods.ts';
import { shellWord } from '../cluster/terminal/complete.ts';
import { answer } from '../cluster/terminal/interpret.ts';
import type { Session } from '../cluster/terminal/shell.ts';
import { asOf, nodeIn } from '../judge/history/history.ts';
import { positionAt, type Position } from '../judge/history/position.ts';
import type { Analysis } from '../judge/types.ts';
import { allNodes, allVolumes } from '../scenario/inventory.ts';

export interface EvidenceLine {
  readonly text: string;
  readonly warning: boolean;
  /** How many lines like it were folded into it, itself included. */
  readonly count: number;
}

/** One command's output, or one process's log. */
export interface Exhibit {
  readonly title: string;
  readonly lines: readonly EvidenceLine[];
}

/** What a command prints. Nothing, if its object does not exist. */
function output(session: Session, title: string, command = `kubectl ${title}`): Exhibit {
  const { lines, exitCode } = answer(session, command);
  const hasOutput = exitCode === 0 && lines.some(({ from }) => from !== 'volrace');
  const texts = hasOutput ? lines.map(({ text }) => text) : [];
  return {
    title,
    lines: texts.map((text) => ({ text, warning: /^( *|\S+ +)Warning /.test(text), count: 1 })),
  };
}

function described(session: Session): Exhibit[] {
  const { run } = session;
  const describe = (kind: string, name: string, id = name) =>
    output(session, `describe ${kind} ${name}`, `kubectl describe ${kind}/${shellWord(id)}`);
  const pods = podViews(session).filter(({ phase }) => phase !== 'gone');
  const volumes = allVolumes(run.scenario);
  return [
    ...pods.map(({ pod }) => describe('pod', pod)),
    // A claim that is bound from the start has nothing to add to its PV.
    ...volumes.filter(({ bindingMode }) => bindingMode).map(({ name }) => describe('pvc', name)),
    ...volumes.map(({ name }) => describe('pv', name, idsOf(run).pv(name))),
    ...allNodes(run.scenario).map(({ name }) =>
      output(session, `get node ${name} -o yaml`, `kubectl get node ${shellWord(name)} -o yaml`),
    ),
  ];
}

/** The part of each Node that concerns volumes. */
function nodeStatus({ run, scenario }: Analysis, { index }: Position): Exhibit {
  const ids = idsOf(run);
  const frames = [...run.history.frames.values()].flatMap((all) => asOf(all, index) ?? []);
  const lines = allNodes(scenario).flatMap(({ name }) => {
    const here = frames.flatMap((frame) => {
      const at = nodeIn(frame, name);
      return at ? [{ ...at, disk: ids.disk(frame.volume) }] : [];
    });
    const state = here[0]?.nodeState;
    if (state === undefined || state === 'missing') return [];
    const attached = here.flatMap(({ disk, published }) =>
      published === null ? [] : [`${disk} ${published}`.trim()],
    );
    const inUse = here.filter((at) => at.inUse).map(({ disk }) => disk);
    return [
      `${name}   ${state === 'ready' ? 'Ready' : 'NotReady'}   ${ids.instance(name)}`,
      `  volumesAttached: ${attached.join(', ') || '<none>'}`,
      `  volumesInUse:    ${inUse.join(', ') || '<none>'}`,
    ];
  });
  return { title: 'Nodes, abridged', lines: lines.map((text) => ({ text, warning: false, count: 1 })) };
}

/** Whole names would push the other columns out of sight. */
const ATTACHMENT_COLUMNS =
  'PV:.spec.source.persistentVolumeName,NODE:.spec.nodeName,ATTACHED:.status.attached';

/** All that someone on call could read at `atMs`. The cautions on misleading lines are left out: real logs have none. */
export function evidenceOf(analysis: Analysis, atMs: number): Exhibit[] {
  const { run } = analysis;
  const position = positionAt(analysis, atMs, null);
  const session = { run, ...position, host: null };
  const { volumes, volumesInBrief } = clusterCloudOf(run).commands;
  const written = logsOf(run).lines.filter(({ eventIndex }) => eventIndex <= position.index);
  const bySource = group(written, ({ source }) => source);
  const logs = [...bySource.keys()].toSorted().map((source) => ({
    title: `${source} log`,
    lines: foldRepeats(bySource.get(source) ?? [], analysis, null).map(({ line, count }) => ({
      text: textOf(line),
      warning: line.severity !== 'I',
      count,
    })),
  }));
  return [
    output(session, 'get events', 'kubectl get events --sort-by=.lastTimestamp --ignore-not-found'),
    ...described(session),
    nodeStatus(analysis, position),
    ...(run.config.csi
      ? [
          output(
            session,
            'get volumeattachment',
            `kubectl get volumeattachment -o custom-columns=${ATTACHMENT_COLUMNS}`,
          ),
        ]
      : []),
    output(session, volumes, volumesInBrief),
    ...logs,
  ].filter(({ lines }) => lines.length > 0);
}
