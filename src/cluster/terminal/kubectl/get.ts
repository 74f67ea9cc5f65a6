import { groups } from 'd3-array';
import { stringify } from 'yaml';
import { CAUTION } from '../../objects/object.ts';
import { notModelled, ToolError } from '../shell.ts';
import { tabulate, type Row } from '../tabulate.ts';
import { asText, fillTemplate, valuesAt } from './jsonpath.ts';
import { EVENTS } from './kinds/events.ts';
import { NONE, pairsOf, singularOf, type Cells } from './kinds/kind.ts';
import { documentOf, find, sayNoneFound, wantedIn, type Found } from './select.ts';
import { NO_FOLLOWING, usageError, type Call, type Verb } from './verb.ts';

const FORMATS =
  'custom-columns,custom-columns-file,go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,template,templatefile,wide,yaml';

/** kubectl cuts a cell short at a line break. */
export function printTable(call: Call, headings: Row, rows: readonly Row[], found: readonly Found[]): void {
  const head = call.has('no-headers') ? [] : [headings];
  const lines = tabulate(
    [...head, ...rows.map((row) => row.map((cell) => cell.replace(/\n.*/s, '...')))],
    3,
    6,
  );
  for (const [place, line] of lines.entries())
    call.shell.print(line, found[place - head.length]?.object[CAUTION]);
}

function cellsOf({ kind, object }: Found, call: Call, namesKind: boolean): Cells {
  const { name, namespace = '', labels = {} } = object.metadata;
  const asked = call.all('label-columns').flatMap((list) => list.split(','));
  return {
    ...(kind.isNamespaced && call.has('all-namespaces') && { NAMESPACE: namespace }),
    ...(kind !== EVENTS && { NAME: namesKind ? `${singularOf(kind)}/${name}` : name }),
    ...kind.columns(object, call.shell, call.text('output') === 'wide'),
    // The space keeps such a column from taking the place of another with that heading.
    ...Object.fromEntries(
      asked.map((label) => [
        `${label.replace(/.*\//, '').toUpperCase()} `,
        Object.hasOwn(labels, label) ? (labels[label] ?? '') : '',
      ]),
    ),
    ...(call.has('show-labels') && { LABELS: pairsOf(labels).join(',') || NONE }),
  };
}

function printTables(found: readonly Found[], call: Call, namesKind: boolean): void {
  for (const [place, [, alike]] of groups(found, ({ kind }) => kind).entries()) {
    const cells = alike.map((each) => cellsOf(each, call, namesKind));
    if (place > 0 && !call.has('no-headers')) call.shell.print('');
    const headings = Object.keys(cells[0] ?? {}).map((heading) => heading.trim());
    printTable(
      call,
      headings,
      cells.map((own) => Object.values(own).map(String)),
      alike,
    );
  }
}

function printColumns(spec: string, found: readonly Found[], call: Call): void {
  if (spec === '') throw new ToolError('error: custom-columns format specified but no custom columns given');
  const columns = spec.split(',').map((column) => {
    const [, heading, path] = /^([^:]*):(.*)$/.exec(column) ?? [];
    if (heading !== undefined && path !== undefined) return { heading, path };
    throw new ToolError(
      `error: unexpected custom-columns spec: ${column}, expected <header>:<json-path-expr>`,
    );
  });
  const rows = found
    .map(documentOf)
    .map((document) => columns.map(({ path }) => valuesAt(path, document).map(goText).join(',') || NONE));
  printTable(
    call,
    columns.map(({ heading }) => heading),
    rows,
    [],
  );
}

/** Go's `%v`. */
function goText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goText).join(' ')}]`;
  if (typeof value !== 'object' || value === null) return value === null ? '<nil>' : asText(value);
  return `map[${Object.entries(value)
    .map(([key, each]) => `${key}:${goText(each)}`)
    .join(' ')}]`;
}

export function yamlOf(document: unknown, singleQuote?: boolean): string {
  // Go and Python read YAML 1.1, in which `yes` and a date are no strings unless they are quoted.
  return stringify(document, {
    schema: 'yaml-1.1',
    indentSeq: false,
    lineWidth: 0,
    sortMapEntries: true,
    singleQuote,
  }).trimEnd();
}

function sorted(found: readonly Found[], path: string | undefined): readonly Found[] {
  if (path === undefined) return found;
  const keys = new Map(found.map((each) => [each, valuesAt(path, documentOf(each))[0] ?? '']));
  return found.toSorted((a, b) => {
    const [one, other] = [keys.get(a), keys.get(b)] as [string, string];
    return one < other ? -1 : Number(one > other);
  });
}

function run(call: Call): void {
  const { args, shell, tool } = call;
  if (args.length === 0) {
    shell.warn(
      `You must specify the type of resource to get. Use "${tool} api-resources" for a complete list of supported resources.\n`,
    );
    throw usageError(
      call,
      `Required resource not specified.\nUse "${tool} explain <resource>" for a detailed description of that resource (e.g. ${tool} explain pods).`,
    );
  }
  const [, format = '', spec = ''] = /^([^=]*)=?(.*)$/s.exec(call.text('output') ?? '') ?? [];
  if (format !== '' && !FORMATS.split(',').includes(format))
    throw new ToolError(
      `error: unable to match a printer suitable for the output format "${format}", allowed formats are: ${FORMATS}`,
    );
  if (format === 'jsonpath' && spec === '')
    throw new ToolError('error: template format specified but no template given');
  const wanted = wantedIn(args);
  const found = sorted(find(wanted, call), call.text('sort-by'));
  const isOne = wanted.length === 1 && wanted[0]?.name !== undefined;
  const documentOfAll = () =>
    isOne
      ? found.map(documentOf)[0]
      : { apiVersion: 'v1', items: found.map(documentOf), kind: 'List', metadata: { resourceVersion: '' } };

  if (isOne && found.length === 0) return;
  if (format === '' || format === 'wide') {
    printTables(found, call, call.has('show-kind') || wanted.some(({ kind }) => kind !== wanted[0]?.kind));
    if (found.length === 0) sayNoneFound(wanted, call);
  } else if (format === 'name') {
    for (const { kind, object } of found) shell.print(`${singularOf(kind)}/${object.metadata.name}`);
  } else if (format === 'jsonpath') {
    const text = fillTemplate(spec, documentOfAll());
    if (text !== '') shell.print(text.replace(/\n$/, ''));
  } else if (format === 'custom-columns') printColumns(spec, found, call);
  else if (format === 'json') shell.print(JSON.stringify(documentOfAll(), null, 4));
  else if (format === 'yaml') shell.print(yamlOf(documentOfAll()));
  else
    throw notModelled(`the format ${format}`, 'It has wide, yaml, json, name, jsonpath and custom-columns.');
  if (call.has('watch')) shell.remark(NO_FOLLOWING);
}

export const GET: Verb = {
  usage: 'KIND[,KIND] [NAME]...',
  modelled: `A,all-namespaces o,output= l,selector= field-selector= L,label-columns= sort-by= no-headers show-labels show-kind
    ignore-not-found w,watch`,
  others: `allow-missing-template-keys chunk-size f,filename k,kustomize output-watch-events raw R,recursive server-print
    show-managed-fields subresource template watch-only`,
  run,
};
