import { query, type JsonValue } from 'jsonpath-rfc9535';
import { notModelled, ToolError } from '../shell.ts';

// kubectl's JSONPath is a template with paths in it. The paths are put in the standard form, and left to the library.

const STRING = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const STRING_OR_FIELD = new RegExp(
  String.raw`${STRING}|(?<=[^\d])\.\.?\d+|(\.\.?)((?:\\.|[^\s.,[\]()*=!<>'"\\])+)`,
  'g',
);
const TEXT_OR_ACTION = new RegExp(String.raw`([^{]+)|\{((?:${STRING}|[^}])*)(\}?)`, 'g');

/** kubectl lets a field have any character, and a dot after a backslash. */
function standardPath(path: string): string {
  const rooted = path
    .replace(/^[$@]/, '')
    .replace(/^(?=\w)/, '.')
    .replace(/^\.$/, '')
    .replaceAll('.[', '[')
    .replaceAll('[]', '[0]');
  return `$${rooted.replace(STRING_OR_FIELD, (whole, dots?: string, field?: string) =>
    field === undefined
      ? whole
      : `${dots === '..' ? dots : ''}[${JSON.stringify(field.replace(/\\(.)/g, '$1'))}]`,
  )}`;
}

export function valuesAt(path: string, document: unknown): unknown[] {
  try {
    return query(document as JsonValue, standardPath(path.replace(/^\{(.*)\}$/s, '$1')));
  } catch {
    throw notModelled(`the JSONPath ${path}`, 'Check its brackets and quotes.');
  }
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

type Part = { readonly text: string } | { readonly path: string; readonly body?: Part[] };

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

function partsOf(template: string): Part[] {
  const open: Part[][] = [[]];
  for (const [, text, inside = '', end] of template.matchAll(TEXT_OR_ACTION)) {
    const [parts = [], action] = [open.at(-1), inside.trim()];
    if (text !== undefined) {
      parts.push({ text });
    } else if (end === '') {
      throw new ToolError(`error: error parsing jsonpath ${template}, unclosed action\n`);
    } else if (action === 'end' && open.length > 1) {
      open.pop();
    } else if (action.startsWith('range ')) {
      const body: Part[] = [];
      parts.push({ path: action.slice('range '.length).trim(), body });
      open.push(body);
    } else if (/^["']/.test(action)) {
      parts.push({
        text: action.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter),
      });
    } else {
      parts.push({ path: action });
    }
  }
  return open[0] ?? [];
}

function filled(parts: readonly Part[], current: unknown): string {
  return parts
    .map((part) => {
      if ('text' in part) return part.text;
      const [values, { body }] = [valuesAt(part.path, current), part];
      return body ? values.map((value) => filled(body, value)).join('') : values.map(asText).join(' ');
    })
    .join('');
}

export function fillTemplate(template: string, document: unknown): string {
  return filled(partsOf(template), document);
}
