import { ascending } from 'd3-array';
import { events } from '../../objects/events.ts';
import { CAUTION } from '../../objects/object.ts';
import { ToolError } from '../shell.ts';
import { tabulate, type Row } from '../tabulate.ts';
import { printTable } from './get.ts';
import { asText } from './jsonpath.ts';
import { EVENTS, lastSeen } from './kinds/events.ts';
import { fieldRows, labelRows, NONE, tableRows } from './kinds/kind.ts';
import { documentOf, find, listed, sayNoneFound, wantedIn, type Found } from './select.ts';
import { namespaceOf, NO_FOLLOWING, type Call, type Verb } from './verb.ts';

/** `smartLabelFor`: `nodeName` becomes `Node Name`. */
function titleOf(key: string): string {
  return key
    .split(/(?<=[a-z])(?=[A-Z])/)
    .map((word) =>
      /^(api|uid)$/i.test(word) ? word.toUpperCase() : word.replace(/^./, (first) => first.toUpperCase()),
    )
    .join(' ');
}

/** `printUnstructuredContent`. */
function contentRows(content: object, indent: string): Row[] {
  return Object.entries(content).flatMap(([key, value]: [string, unknown]): Row[] => {
    const title = `${indent}${titleOf(key)}:`;
    if (Array.isArray(value)) return [[title], ...value.map((item) => [`${indent}  ${asText(item)}`])];
    return typeof value === 'object' && value !== null
      ? [[title], ...contentRows(value, `${indent}  `)]
      : [[title, asText(value)]];
  });
}

function everyField(found: Found): Row[] {
  const { name, namespace, labels: _labels, annotations: _annotations, ...metadata } = found.object.metadata;
  return [
    ...fieldRows({ Name: name, Namespace: namespace ?? '' }),
    ...labelRows(found.object),
    ...contentRows(
      {
        ...documentOf({
          ...found,
          object: { ...found.object, metadata: metadata as typeof found.object.metadata },
        }),
      },
      '',
    ),
  ];
}

function describe(found: Found, call: Call): void {
  const { kind, object } = found;
  const { shell } = call;
  const rows = kind.describe?.(object, shell) ?? everyField(found);
  const own = events(shell).filter(
    ({ involvedObject: about }) =>
      about.kind === kind.kind && about.name === object.metadata.name && about.uid === object.metadata.uid,
  );
  const showsEvents = call.text('show-events') !== 'false';
  shell.print(
    tabulate(showsEvents && own.length === 0 ? [...rows, ['Events:', NONE]] : rows, 2).join('\n'),
    object[CAUTION],
  );
  if (!showsEvents || own.length === 0) return;
  const table = tableRows(
    ['Type', 'Reason', 'Age', 'From', 'Message'],
    own.map((event) => [
      event.type,
      event.reason,
      lastSeen(event, shell),
      event.source.component,
      event.message.trim(),
    ]),
  ).map((row, place) => (place === 1 ? row.with(2, '----') : row));
  shell.print('Events:');
  for (const [place, line] of tabulate(table, 2).entries()) shell.print(line, own[place - 2]?.[CAUTION]);
}

export const DESCRIBE: Verb = {
  usage: 'KIND [NAME]...',
  modelled: 'A,all-namespaces l,selector= show-events',
  others: 'chunk-size f,filename k,kustomize R,recursive',
  run(call) {
    if (call.args.length === 0)
      throw new ToolError(
        `error: You must specify the type of resource to describe. Use "${call.tool} api-resources" for a complete list of supported resources.\n`,
      );
    const wanted = wantedIn(call.args);
    const found = find(wanted, call, true);
    for (const [place, each] of found.entries()) {
      if (place > 0) call.shell.print('\n');
      describe(each, call);
    }
    if (found.length === 0) sayNoneFound(wanted, call);
  },
};

export const LIST_EVENTS: Verb = {
  usage: '[--for KIND/NAME]',
  modelled: 'A,all-namespaces for= types= no-headers w,watch',
  others: 'allow-missing-template-keys chunk-size o,output show-managed-fields template',
  run(call) {
    const [subject, types] = [call.text('for'), call.text('types')?.toLowerCase().split(',')];
    if (subject !== undefined && !subject.includes('/'))
      throw new ToolError('error: --for must be in resource/name form');
    const [about] = subject === undefined ? [] : wantedIn([subject]);
    const shown = listed(EVENTS, call)
      .filter(
        ({ involvedObject: { kind, name } }) => !about || (about.kind.kind === kind && about.name === name),
      )
      .filter(({ type }) => types?.includes(type.toLowerCase()) ?? true)
      .toSorted((a, b) => ascending(a.lastTimestamp, b.lastTimestamp));
    const skipped = call.has('all-namespaces') ? 0 : 1;
    if (shown.length === 0)
      return call.shell.warn(
        skipped ? `No events found in ${namespaceOf(call)} namespace.` : 'No events found.',
      );
    const rows = shown.map((event) => {
      const { metadata, type, reason, involvedObject, message } = event;
      return [
        metadata.namespace,
        lastSeen(event, call.shell),
        type,
        reason,
        `${involvedObject.kind}/${involvedObject.name}`,
        message.trim(),
      ].slice(skipped);
    });
    const headings = ['NAMESPACE', 'LAST SEEN', 'TYPE', 'REASON', 'OBJECT', 'MESSAGE'].slice(skipped);
    printTable(
      call,
      headings,
      rows,
      shown.map((object) => ({ kind: EVENTS, object })),
    );
    if (call.has('watch')) call.shell.remark(NO_FOLLOWING);
  },
};
