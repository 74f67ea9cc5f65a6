import type { ApiObject } from '../../objects/object.ts';
import { parseSelector, selects } from '../../selector.ts';
import { notModelled, ToolError } from '../shell.ts';
import { valuesAt } from './jsonpath.ts';
import { kindNamed } from './kinds/index.ts';
import { resourceOf, type Kind } from './kinds/kind.ts';
import { namespaceOf, type Call } from './verb.ts';

export interface Found {
  readonly kind: Kind;
  readonly object: ApiObject;
}

/** What the arguments name: objects of a kind, or without a name all that the selectors let through. */
export interface Wanted {
  readonly kind: Kind;
  readonly name?: string;
}

const MIXED_FORMS =
  "error: there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'";

/** `KIND[,KIND] [NAME]...`, or `KIND/NAME...`. */
export function wantedIn(args: readonly string[]): Wanted[] {
  const [kinds = '', ...names] = args;
  if (args.some((arg) => arg.includes('/'))) {
    if (!args.every((arg) => arg.includes('/'))) throw new ToolError(MIXED_FORMS);
    return args.map((arg) => ({
      kind: kindNamed(arg.slice(0, arg.indexOf('/'))),
      name: arg.slice(arg.indexOf('/') + 1),
    }));
  }
  return kinds
    .replace(/(^|,)all(?=,|$)/, '$1pods,deployments,replicasets,statefulsets')
    .split(',')
    .map(kindNamed)
    .flatMap((kind) => (names.length > 0 ? names.map((name) => ({ kind, name })) : { kind }));
}

function labelFilter({ text }: Call): (object: ApiObject) => boolean {
  const selector = parseSelector(text('selector') ?? '');
  if (!selector) throw notModelled('that selector', 'Write it like app=web, or app in (web, db).');
  return ({ metadata: { labels = {} } }) => selects(selector, labels);
}

function fieldFilter(kind: Kind, { text }: Call): (object: ApiObject) => boolean {
  const typed = text('field-selector') ?? '';
  const terms = typed
    .split(',')
    .filter(Boolean)
    .map((term) => {
      const [, field = term, sign, value] = /^([^!=]*)(!=|==?)(.*)$/.exec(term) ?? [];
      if (sign && ['metadata.name', 'metadata.namespace', ...(kind.fields ?? [])].includes(field))
        return { field, sign, value };
      const problem = sign
        ? `field label not supported: ${field}`
        : `invalid selector: '${typed}'; can't understand '${term}'`;
      throw new ToolError(
        `Error from server (BadRequest): Unable to find "${kind.group ?? ''}/v1, Resource=${kind.plural}" that match label selector "${text('selector') ?? ''}", field selector "${typed}": ${problem}`,
      );
    });
  return (object) =>
    terms.every(({ field, sign, value }) => {
      const [own = field === 'spec.unschedulable' ? false : ''] = valuesAt(`.${field}`, object);
      return (String(own as string) === value) === (sign !== '!=');
    });
}

/** The objects of a kind in the namespace that is asked for, in the order in which the API server lists them. */
export function listed<Item extends ApiObject>(kind: Kind<Item>, call: Call): Item[] {
  const keyOf = ({ metadata }: ApiObject) => `${metadata.namespace}/${metadata.name}`;
  return kind
    .list(call.shell)
    .filter(
      ({ metadata }) =>
        !kind.isNamespaced || call.has('all-namespaces') || metadata.namespace === namespaceOf(call),
    )
    .filter(labelFilter(call))
    .filter(fieldFilter(kind, call))
    .toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

export function notFound(kind: Kind, name: string): string {
  return `Error from server (NotFound): ${resourceOf(kind)} "${name}" not found`;
}

/** A name that nothing has is an error, after which kubectl goes on with the others. */
export function find(wanted: readonly Wanted[], call: Call, takesPrefix = false): Found[] {
  return wanted.flatMap(({ kind, name }) => {
    if (name !== undefined && call.text('selector'))
      throw new ToolError('error: name cannot be provided when a selector is specified');
    if (name !== undefined && kind.isNamespaced && call.has('all-namespaces'))
      throw new ToolError('error: a resource cannot be retrieved by name across all namespaces');
    const all = listed(kind, call).map((object) => ({ kind, object }));
    if (name === undefined) return all;
    const exact = all.filter(({ object }) => object.metadata.name === name);
    const found =
      exact.length === 0 && takesPrefix
        ? all.filter(({ object }) => object.metadata.name.startsWith(name))
        : exact;
    if (found.length === 0 && !call.has('ignore-not-found')) call.shell.fail(notFound(kind, name));
    return found;
  });
}

export function sayNoneFound(wanted: readonly Wanted[], call: Call): void {
  if (call.shell.exitCode !== 0 || call.has('ignore-not-found')) return;
  const isInNamespace = !call.has('all-namespaces') && wanted.every(({ kind }) => kind.isNamespaced);
  call.shell.warn(
    isInNamespace ? `No resources found in ${namespaceOf(call)} namespace.` : 'No resources found',
  );
}

/** An object as the API server sends it: with its kind, its keys in order, and no field that is undefined. */
export function documentOf({ kind: { kind, group }, object }: Found): Record<string, unknown> {
  const sorted = (_: string, value: unknown) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const entries = Object.entries(value).filter(([, each]) => each !== undefined);
    return entries.length === 0 && Object.keys(value).length > 0
      ? undefined
      : Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
  };
  return JSON.parse(
    JSON.stringify({ apiVersion: group ? `${group}/v1` : 'v1', kind, ...object }, sorted),
  ) as Record<string, unknown>;
}
