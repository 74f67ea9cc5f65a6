import { greatest } from 'd3-array';
import { leftOutInWords, omissionsBetween } from '../../judge/omissions.ts';
import { byNotice } from '../../judge/summary/still-wrong.ts';
import { storyOf } from '../../model/narrate.ts';
import { counted, formatSpan, inWords, shortDevice } from '../../scenario/text.ts';
import { SYMPTOMS } from '../../judge/findings/kinds.ts';
import { stepsOf } from '../../judge/lanes/telling.ts';
import { notesOf, type PlacedNote } from '../../judge/notes.ts';
import type { RunEvent } from '../../judge/types.ts';
import { holdsAt } from '../../judge/holds-at.ts';
import type { Cast } from './cast.ts';
import type { Moment } from './moment.ts';
import type { Cable, Chip, Diagram, Disk, Machine, Party, Timer } from './types.ts';

export function timerWords({ what, dueMs }: Timer, atMs: number): string {
  return `${what} in ${formatSpan(Math.ceil((dueMs - atMs) / 1000) * 1000)}`;
}

export function foldedWords({ nodes, volumes, troubled }: Cast['folded']): string[] {
  return [
    ...(nodes.length > 0 ? [counted(nodes.length, 'more node')] : []),
    ...(volumes.length > 0
      ? [counted(volumes.length, 'more volume'), troubled > 0 ? `${troubled} troubled` : 'none troubled']
      : []),
  ];
}

/** Of an event's story, the sentence that has the most of its label, which is the point of it. */
function mainSentence({ index, label }: RunEvent, { analysis: { run } }: Moment): string {
  const traced = run.trace.events[index];
  const sentences = traced ? storyOf(traced, run.config).says.split(/(?<=\.) (?=[A-Z])/) : [];
  const words = label.split(' ').filter(({ length }) => length > 3);
  const standsAlone = sentences.filter((sentence, place) => place === 0 || sentence.startsWith('The '));
  return greatest(standsAlone, (sentence) => words.filter((word) => sentence.includes(word)).length) ?? '';
}

/**
 * One sentence on a place in a run. On the `selected` event it tells that. Between events it tells a view that is
 * wrong, or else the last telling event.
 */
export function captionAt(moment: Moment, selected: RunEvent | undefined): string {
  const { analysis, index, atMs } = moment;
  if (selected?.index === index && selected.atMs === atMs) return mainSentence(selected, moment);
  const [wrong] = byNotice(
    analysis.findings.filter((each) => !SYMPTOMS.includes(each.kind) && holdsAt(each, atMs)),
  );
  if (wrong) return wrong.sentence;
  const last = stepsOf(analysis).findLast((event) => event.index <= index);
  if (!last) return 'Nothing has happened yet.';
  const omissions = omissionsBetween(analysis.run.trace, last.atMs, atMs);
  if (omissions.length > 0) return `${leftOutInWords(omissions)}.`;
  return last.atMs === atMs
    ? mainSentence(last, moment)
    : `The last step was “${last.label}”, ${formatSpan(atMs - last.atMs)} ago.`;
}

/**
 * The notes to show with the caption. Step goes from event to event, so one that is pinned to a time is shown at the
 * step that passes it, or else at the last.
 */
export function notesAt({ analysis, atMs }: Moment, selected: RunEvent | undefined): PlacedNote[] {
  const steps = stepsOf(analysis);
  const stepFor = (ms: number) => steps.find((step) => step.atMs >= ms) ?? steps.at(-1);
  const current = selected?.atMs === atMs ? selected : undefined;
  return notesOf(analysis).filter((note) =>
    note.eventId === null
      ? note.atMs === atMs || (current && stepFor(note.atMs ?? 0) === current)
      : note.eventId === current?.id,
  );
}

function chipWords({ wordings: [words = ''], isWrong }: Chip): string {
  return isWrong ? `${words} (wrong)` : words;
}

export interface Facts {
  readonly title: string;
  readonly facts: readonly (readonly [label: string, value: string])[];
}

function timerFacts(timer: Timer | undefined, { atMs }: Diagram): Facts['facts'] {
  return timer ? [['timer', timerWords(timer, atMs)]] : [];
}

export function sentenceOf({ title, facts }: Facts): string {
  return `${title}. ${facts.map(([label, value]) => `${label}: ${value}`).join('; ')}.`;
}

export function partyFacts({ kind, title, isDown, rows, timer }: Party, diagram: Diagram): Facts {
  const { focus } = diagram;
  return {
    title,
    facts: [
      ...(isDown ? [['process', 'stopped'] as const] : []),
      ...(focus !== null && kind !== 'cloud' ? [['about volume', focus] as const] : []),
      ...rows.map(({ label, chip }) => [label || 'now', chipWords(chip)] as const),
      ...timerFacts(timer, diagram),
    ],
  };
}

export function machineFacts(
  { name, status, slots, kubelet, pods, watches, timer }: Machine,
  diagram: Diagram,
): Facts {
  return {
    title: `Node ${name}`,
    facts: [
      ['state', status[0] ?? ''],
      [
        'pods',
        inWords(
          pods.map((pod) => `${pod.name} (${pod.status})`),
          Infinity,
        ) || 'none',
      ],
      ...(slots ? [['slots', slots] as const] : []),
      ['kubelet', chipWords(kubelet)],
      ...watches.map(
        ({ volume, device }) => ['it looks for', `${volume} at port ${shortDevice(device)}`] as const,
      ),
      ...timerFacts(timer, diagram),
    ],
  };
}

function cableWords({ kind, node, device }: Cable): string {
  const place = device === '' ? node : `${node} at port ${shortDevice(device)}`;
  return {
    attached: `attached to ${place}`,
    attaching: `attaching to ${place}`,
    detaching: `detaching from ${place}`,
    busy: `busy, and will not come off ${place}`,
    unknown: `attached to ${place}, and the controller does not know`,
    ghost: `believed to be on ${place}, which is not true`,
    lag: `still believed to be on ${place}`,
    uncertain: `the controller is uncertain whether it is on ${place}`,
    wanted: `wanted on ${place}`,
  }[kind];
}

export function diskFacts({ volume, state }: Disk, { cables, cloud }: Diagram): Facts {
  const own = cables.filter((cable) => cable.volume === volume);
  return {
    title: `Disk ${volume}`,
    facts: [[`state in ${cloud}`, state], ...own.map((cable) => ['cable', cableWords(cable)] as const)],
  };
}

/** The whole diagram for those who cannot see it, a line for each thing. */
export function diagramInWords(diagram: Diagram, { zones, folded }: Cast): string[] {
  const rest = foldedWords(folded);
  return [
    ...diagram.parties.map((party) => sentenceOf(partyFacts(party, diagram))),
    ...zones.flatMap(({ name, nodes, volumes }) => [
      `Zone ${name}:`,
      ...diagram.machines
        .filter((each) => nodes.some((node) => node.name === each.name))
        .map((each) => sentenceOf(machineFacts(each, diagram))),
      ...diagram.disks
        .filter(({ volume }) => volumes.includes(volume))
        .map((disk) => sentenceOf(diskFacts(disk, diagram))),
    ]),
    ...(rest.length > 0 ? [`Not drawn: ${rest.join(', ')}.`] : []),
    ...diagram.messages
      .filter(({ progress }) => progress < 1)
      .map(({ event }) => `On its way: “${event.label}”.`),
  ];
}
