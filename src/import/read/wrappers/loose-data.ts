/** Ways into parsed JSON or YAML of any shape. What is missing, or of another type, is undefined or empty. */

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `path` is keys with dots between. Log shippers also write such a path as one key. */
export function valueAt(data: unknown, path: string): unknown {
  if (isRecord(data) && Object.hasOwn(data, path)) return data[path];
  return path.split('.').reduce((value, key) => (isRecord(value) ? value[key] : undefined), data);
}

/** The first of the paths that holds text. */
export function textAt(data: unknown, ...paths: string[]): string | undefined {
  for (const path of paths) {
    const value = valueAt(data, path);
    if (typeof value === 'string' && value !== '') return value;
  }
  return undefined;
}

export function listAt(data: unknown, path: string): readonly unknown[] {
  const value = valueAt(data, path);
  return Array.isArray(value) ? value : [];
}
