import type { Selector } from '../../cluster/selector.ts';
import { isRecord, listAt, textAt, valueAt } from '../read/wrappers/loose-data.ts';

/** A manifest may leave a value such as `1` or `true` unquoted. */
function asText(value: unknown): string[] {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? [String(value)]
    : [];
}

export function labelsAt(data: unknown, path: string): Record<string, string> {
  const labels = valueAt(data, path);
  const entries = isRecord(labels) ? Object.entries(labels) : [];
  return Object.fromEntries(entries.flatMap(([key, value]) => asText(value).map((text) => [key, text])));
}

export function expressionsAt(data: unknown, path: string): Selector {
  return listAt(data, path).map((expression) => ({
    key: textAt(expression, 'key') ?? '',
    operator: textAt(expression, 'operator') ?? 'In',
    values: listAt(expression, 'values').flatMap(asText),
  }));
}

/** Null selects nothing, and an empty one selects everything. */
export function selectorOf(data: unknown): Selector | null {
  if (!isRecord(data)) return null;
  const labels = Object.entries(labelsAt(data, 'matchLabels'));
  return [
    ...labels.map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...expressionsAt(data, 'matchExpressions'),
  ];
}
