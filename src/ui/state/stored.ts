import * as v from 'valibot';

/** Why something could not be read or kept. `message` is a sentence for the user. */
export interface StorageProblem {
  readonly reason: 'blocked' | 'full' | 'corrupt' | 'too-new';
  readonly message: string;
  /** What is stored, when it is there but cannot be read. */
  readonly text?: string;
}

/** Both are absent if nothing is stored. */
export type Loaded<Value> =
  | { readonly value?: Value; readonly problem?: undefined }
  | { readonly value?: undefined; readonly problem: StorageProblem };

export interface Format<Value> {
  readonly version: number;
  /** Gets data of this version or an older one. Throws if it is not what it should be. */
  readonly read: (data: unknown, version: number) => Value;
  /** To something that JSON can hold. Without it, the value is stored as it is. */
  readonly write?: (value: Value) => unknown;
  /** Kept for this tab alone, and gone with it. */
  readonly perTab?: true;
}

/** One value in the browser's storage. Nothing here throws, and the caller must show any problem that it gets. */
export interface Stored<Value> {
  /** Reads afresh, so load just before saving to build on what another tab wrote. */
  readonly load: () => Loaded<Value>;
  /** Never destroys what it cannot read: newer data stays in place, and corrupt data is first copied aside. */
  readonly save: (value: Value) => StorageProblem | undefined;
  readonly remove: () => StorageProblem | undefined;
  /** Calls back when another tab changes it. Returns the way to stop. */
  readonly watch: (onChange: () => void) => () => void;
}

const PREFIX = 'volrace.';
const envelope = v.object({ version: v.pipe(v.number(), v.integer()), data: v.unknown() });

const BLOCKED: StorageProblem = { reason: 'blocked', message: 'This browser blocks storage for this page.' };
const FULL: StorageProblem = { reason: 'full', message: 'This browser’s storage for this page is full.' };

function decode<Value>(text: string, format: Format<Value>): Loaded<Value> {
  const tooNew = { reason: 'too-new', message: 'A newer Volrace stored it.', text } as const;
  try {
    const { version, data } = v.parse(envelope, JSON.parse(text));
    return version > format.version ? { problem: tooNew } : { value: format.read(data, version) };
  } catch (error) {
    // A format can hold another that has a version of its own, as a draft holds a scenario.
    if (v.is(v.object({ reason: v.literal('too-new') }), error)) return { problem: tooNew };
    return { problem: { reason: 'corrupt', message: 'What is stored is damaged.', text } };
  }
}

function writing(write: () => void): StorageProblem | undefined {
  try {
    write();
    return undefined;
  } catch (error) {
    return error instanceof DOMException && error.name === 'QuotaExceededError' ? FULL : BLOCKED;
  }
}

export function stored<Value>(name: string, format: Format<Value>): Stored<Value> {
  const key = PREFIX + name;
  const area = () => (format.perTab ? sessionStorage : localStorage);

  const load = (): Loaded<Value> => {
    // Even naming `localStorage` throws where it is blocked.
    try {
      const text = area().getItem(key);
      return text === null ? {} : decode(text, format);
    } catch {
      return { problem: BLOCKED };
    }
  };

  const save = (value: Value) => {
    const { problem } = load();
    if (problem && problem.reason !== 'corrupt') return problem;
    const data = format.write ? format.write(value) : value;
    return writing(() => {
      if (problem?.text) area().setItem(`${key} (damaged, ${Date.now()})`, problem.text);
      area().setItem(key, JSON.stringify({ version: format.version, data }));
    });
  };

  return {
    load,
    save,
    remove: () => writing(() => area().removeItem(key)),
    watch: (onChange) => watchKeys((changed) => changed === key, onChange),
  };
}

/** Many values of one format, each under its own key, so that two tabs never write over each other's list. */
export interface Shelf<Value> {
  readonly at: (name: string) => Stored<Value>;
  readonly list: () => Loaded<readonly (Loaded<Value> & { readonly name: string })[]>;
  readonly watch: (onChange: () => void) => () => void;
}

export function shelf<Value>(title: string, format: Format<Value>): Shelf<Value> {
  const prefix = `${PREFIX}${title}.`;
  const at = (name: string) => stored(`${title}.${name}`, format);
  const list = () => {
    try {
      const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? '');
      const names = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
      return { value: names.sort().map((name) => ({ name, ...at(name).load() })) };
    } catch {
      return { problem: BLOCKED };
    }
  };
  return { at, list, watch: (onChange) => watchKeys((key) => key.startsWith(prefix), onChange) };
}

function watchKeys(matches: (key: string) => boolean, onChange: () => void): () => void {
  const listener = ({ key }: StorageEvent) => {
    // A null key means that all of it was cleared.
    if (key === null || matches(key)) onChange();
  };
  window.addEventListener('storage', listener);
  return () => window.removeEventListener('storage', listener);
}
