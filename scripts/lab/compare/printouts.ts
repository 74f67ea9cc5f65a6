import { load } from 'js-yaml';
import { answer } from '../../../src/cluster/terminal/interpret.ts';
import { shellWord } from '../../../src/cluster/terminal/complete.ts';
import type { Session } from '../../../src/cluster/terminal/shell.ts';
import { positionAfter } from '../../../src/judge/history/position.ts';
import { GAP, literally } from '../../../src/model/log/message.ts';
import { allNodes, allVolumes } from '../../../src/scenario/inventory.ts';
import { profileOf } from '../../../src/versions/profiles.ts';
import { Names } from '../cluster/names.ts';
import type { Printout, Printouts } from '../printouts.ts';
import { hasRealKubelet } from '../releases.ts';
import { fits, STAND_IN_ERROR } from '../shapes.ts';
import { runOf, type Comparison } from './compare.ts';
import { TOLERANCE_MS } from './differences.ts';
import { modelChanges } from './model-changes.ts';
import { OMISSIONS } from './omissions.ts';

// Holds the terminal to the real kubectl, both ways: each has what the other prints, but for the listed omissions.

/** The lab's idle nodes, and what its stand-ins leave out: the time of an error, and the reason for an exit. */
const OF_THE_LAB = /lab-other-|Error[.:][tT]ime|terminated\.reason|Reason: Completed/;
/** What only Volrace has: a cloud provider, and the driver's own pods. */
const OF_A_CLOUD = /[pP]roviderID|ebs-csi-(node|controller)|kube-controller-manager-|Non-terminated Pods: \(/;

/** After a change that came at another time than in the model, both have made it by then. */
const BACK_IN_STEP_MS = 30_000;

/** Gives a text the scenario's names, and a mark for each id and time. */
export function masking({ names }: Printouts): (text: string) => string {
  const alternatives = (all: readonly string[]) =>
    all
      .toSorted((a, b) => b.length - a.length)
      .map(literally)
      .join('|') || '(?!)';
  const real = new RegExp(`(?<![\\w-])(${alternatives(Object.keys(names))})(?!\\w)`, 'g');
  const replicaSet = new RegExp(
    `(?<![\\w-])(${alternatives(Object.values(names))})-[a-z\\d]{8,10}(?![\\w-])`,
    'g',
  );
  return (text) =>
    text
      .replace(real, (name) => names[name] ?? name)
      .replace(replicaSet, '$1')
      .replace(/0\/\d+ nodes/g, '0/<count> nodes')
      .replaceAll('ExitCode:0', 'Completed')
      .replace(/(?<!pvc-)\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uid>')
      .replace(/\d{4}-\d\d-\d\dT[\d:]+Z|\w{3}, \d\d \w{3} \d{4} [\d:]+ \+0000/g, '<time>')
      .replace(/(?<=^|\s\s|\(|lasts |over )((\d+[smhd]){1,2}|<invalid>)(?=$|\s\s|\)| ago| \()/gm, '<age>');
}

/** A line for each value of an object, with its path. The items of a list go by their name or type, if they have one. */
function fieldsOf(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null) return [`${path} = ${String(value)}`];
  return Object.entries(value).flatMap(([key, own]: [string, unknown]) => {
    const {
      type,
      name,
      key: taint,
      effect,
    } = (Array.isArray(value) ? Object(own) : {}) as Record<string, string | undefined>;
    const isListed = Array.isArray(value) && typeof own === 'string';
    const step = path.endsWith('References')
      ? key
      : (type ?? name ?? (effect ? `${taint}:${effect}` : isListed ? own : key));
    return fieldsOf(own, `${path}${path.endsWith(' ') ? '' : '.'}${step}`);
  });
}

function yamlFacts(text: string): string[] {
  interface Item {
    readonly kind: string;
    readonly metadata: { readonly name: string };
  }
  const document = (text.trim() === '' ? { items: [] } : load(text)) as Item & {
    readonly items?: readonly Item[];
  };
  return (document.items ?? [document]).flatMap((item) =>
    fieldsOf(item, `${item.kind} `)
      .filter((field) => !OMISSIONS.some(({ fields }) => fields?.test(field.replace(/ = .*/s, ''))))
      .map((field) => `${item.metadata.name}: ${field}`),
  );
}

/** A line for each line of `describe`, with the titles above it. Events are compared by themselves, so only their heading stays. */
function describeFacts(text: string, kind: string): string[] {
  const titles: { indent: number; title: string }[] = [];
  let name = '';
  return text.split('\n').flatMap((line) => {
    const [, spaces = '', title = '', rest = ''] =
      /^( *)((?:[A-Z][\w -]*?|[\w.-]+(?=:$)):(?= |$))?(.*)$/.exec(line) ?? [];
    if (line.trim() === '') return [];
    while ((titles.at(-1)?.indent ?? -1) >= spaces.length) titles.pop();
    const fact =
      `describe ${kind} ${titles.map((each) => each.title).join('')}${title} ${rest.trim().replace(/ +/g, ' ')}`.trimEnd();
    if (title !== '') titles.push({ indent: spaces.length, title });
    if (title === 'Name:' && spaces === '') name = rest.trim();
    const isOmitted =
      / Events:|(Labels|Annotations): <none>|pod Conditions:( Type Status)?$/.test(fact) ||
      OMISSIONS.some(({ lines }) => lines?.test(fact));
    return isOmitted ? [] : `${name}: ${fact}`;
  });
}

function factsOf([verb, kind = '', ...rest]: readonly string[], text: string): string[] {
  if (rest.includes('yaml')) return yamlFacts(text);
  if (verb === 'describe') return describeFacts(text, kind.replace(/s$/, ''));
  const lines = text.split('\n').map((line) => line.replace(/ +/g, ' ').trim());
  return kind === 'events' ? [] : lines.filter(Boolean);
}

/** From where a stand-in's error starts, the real text says nothing of the real wording. */
function agrees(ours: string, real: string): boolean {
  const [known = '', error] = real.split(STAND_IN_ERROR);
  return error === undefined
    ? ours === real || (ours.includes(GAP) && fits(ours, GAP, real))
    : ours.startsWith(known.replace(/rpc error.*/, ''));
}

export function differencesIn(command: readonly string[], ourText: string, realText: string): string[] {
  const isCompared = (fact: string) => !OF_THE_LAB.test(fact) && !OF_A_CLOUD.test(fact);
  const real = factsOf(command, realText).filter(isCompared);
  const onlyOurs = factsOf(command, ourText)
    .filter(isCompared)
    .filter((fact) => {
      const place = real.findIndex((each) => agrees(fact, each));
      if (place >= 0) real.splice(place, 1);
      return place < 0;
    });
  const named = `kubectl ${command.slice(0, 2).join(' ').slice(0, 30)}`;
  return [
    ...onlyOurs.map((fact) => `only Volrace has, in ${named}: ${fact}`),
    ...real.map((fact) => `only Kubernetes has, in ${named}: ${fact}`),
  ];
}

/** What the terminal answers to the arguments of a real command. */
export function typed(session: Session, command: readonly string[], mask: (text: string) => string) {
  const given = answer(session, ['kubectl', ...command.map(mask)].map(shellWord).join(' '));
  const textOf = (stream: string) =>
    mask(given.lines.flatMap(({ from, text }) => (from === stream ? text : [])).join('\n'));
  return { ...given, stdout: textOf('stdout'), stderr: textOf('stderr') };
}

/** The printouts made while nothing was changing and the model was in step. None, if a node or a volume was renamed. */
export function comparable(
  { recording, printouts }: Printouts,
  { differences, trace }: Comparison,
): Printout[] {
  const { scenario, changes, durationMs } = recording;
  // What came after the recording's end was not recorded.
  const unrecordedMs =
    modelChanges(trace).find(({ event }) => event.atMs > durationMs - TOLERANCE_MS)?.event.atMs ?? Infinity;
  const isInStep = (atMs: number) =>
    differences.every(
      ({ kind, atMs: fromMs }) =>
        atMs < fromMs - TOLERANCE_MS ||
        (kind !== 'missing' && kind !== 'extra' && atMs > fromMs + BACK_IN_STEP_MS),
    );
  const { nodes, volumes } = new Names(scenario);
  const isRenamed =
    allNodes(scenario).some(({ name }) => nodes.real(name) !== name) ||
    allVolumes(scenario).some(({ name }) => volumes.real(name) !== name);
  const isKubeletReal = hasRealKubelet(profileOf(scenario).versions.kubernetes);
  return printouts.filter(
    ({ atMs, command: [, kinds = ''] }) =>
      !isRenamed &&
      isInStep(atMs) &&
      atMs < unrecordedMs - TOLERANCE_MS &&
      changes.every(([changedMs]) => Math.abs(changedMs - atMs) > TOLERANCE_MS) &&
      (isKubeletReal || /^(pvc?|volumeattachments?|csinodes)$/.test(kinds)),
  );
}

/** Each printout that can be compared, and how the terminal's differs. `comparison` is that of the performance's own recording. */
export function misprints(all: Printouts, comparison: Comparison) {
  const run = runOf(all.recording, comparison.trace);
  const mask = masking(all);
  return comparable(all, comparison).map(({ atMs, command, stdout }) => {
    const ours = typed({ run, ...positionAfter(run, atMs), host: null }, command, mask);
    return { command, differences: differencesIn(command, ours.stdout, mask(stdout)) };
  });
}
