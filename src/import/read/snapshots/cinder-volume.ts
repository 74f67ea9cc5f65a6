import type { Line, SnapshotContent } from '../mention.ts';
import { isUuid } from '../messages/openstack.ts';
import type { RawRecord } from '../source-recorder.ts';
import type { Block } from '../wrappers/block.ts';
import type { ReadContext } from '../wrappers/log-record.ts';
import { listAt, textAt, valueAt } from '../wrappers/loose-data.ts';
import { parseYaml } from '../wrappers/parse-yaml.ts';

/** The state of the attachment, for each of Cinder's statuses that tells it. */
const STATES = new Map([
  ['available', 'detached'],
  ['reserved', 'reserved'],
  ['attaching', 'attaching'],
  ['in-use', 'attached'],
  ['detaching', 'detaching'],
]);

/** The answer of `openstack volume show`. `asked` is the volume that the command named, since `-c` may leave the id out. */
function cinderVolume(data: unknown, asked: string | undefined): SnapshotContent[] {
  const status = textAt(data, 'status');
  const attachments = listAt(data, 'attachments');
  const disk = textAt(data, 'id') ?? textAt(attachments[0], 'volume_id') ?? asked;
  if (!status || !disk || !isUuid(disk) || !Array.isArray(valueAt(data, 'attachments'))) return [];
  const servers = attachments.flatMap((each) => textAt(each, 'server_id') ?? []).filter(isUuid);
  const pv = /pvc-[0-9a-f-]{36}$/.exec(textAt(data, 'name') ?? '')?.[0];
  return (servers.length > 0 ? servers : [undefined]).map((instance) => ({
    names: { disk, pv, instance },
    // The device is left out: it is Nova's guess, and the guest may use another name without any harm.
    body: { kind: 'ec2-attachment', device: null, state: STATES.get(status) ?? status },
  }));
}

/** A row of `openstack volume list`, under the keys of `volume show`. */
function fromListed(row: unknown): unknown {
  const [id, name, status] = ['ID', 'Name', 'Status'].map((key) => textAt(row, key));
  return { id, name, status, attachments: valueAt(row, 'Attached to') };
}

/** Says whether the parsed record was a Cinder volume. */
export function readCinderVolume(
  { recorder, surroundings }: ReadContext,
  found: RawRecord,
  data: unknown,
): boolean {
  const shown = cinderVolume(
    valueAt(data, 'Attached to') ? fromListed(data) : data,
    surroundings.shownVolume,
  );
  for (const each of shown) recorder.snapshot(found, each);
  return shown.length > 0;
}

const RULE = /^\s*\+-+\+-+\+\s*$/;
const HEADING = /^\s*\| Field +\| Value +\|\s*$/;
const ROW = /^\s*\|([^|]+)\|(.*)\|\s*$/;
const YAML_START = /^attachments:(?: \[\])?\s*$/;
/** The keys are sorted, so only these can come next. A query of describe-volumes can begin with the same word. */
const YAML_SECOND = /^(?:- (?:attached_at|attachment_id)|availability_zone|id|name|status): /;
const YAML_LINE = /^(?:[a-z][\w:-]*:(?: |$)|- | {2})/;
const MOST_LINES = 500;

/** A narrow terminal wraps a value over several rows. A list is printed as Python writes it. */
function fieldsOfTable(texts: readonly string[]): unknown {
  const fields = new Map<string, string>();
  let field = '';
  for (const text of texts) {
    const [, name = '', value = ''] = ROW.exec(text) ?? [];
    field = name.trim() || field;
    fields.set(field, (fields.get(field) ?? '') + value.trim());
  }
  const attachments = fields
    .get('attachments')
    ?.split('{')
    .slice(1)
    .map((each) =>
      Object.fromEntries(
        [...each.matchAll(/'(server_id|volume_id)': ?u?'([^']*)'/g)].map(([, key = '', id]) => [key, id]),
      ),
    );
  return { ...Object.fromEntries(fields), attachments };
}

/** The table and the YAML of `openstack volume show`. Its JSON is found as any other is. */
export class CinderVolume implements Block {
  readonly #context: ReadContext;
  readonly #isTable: boolean;
  readonly #lines: Line[] = [];

  constructor(context: ReadContext, isTable: boolean) {
    this.#context = context;
    this.#isTable = isTable;
  }

  static startingAt({ text }: Line, context: ReadContext): CinderVolume | null {
    const isTable = RULE.test(text) || HEADING.test(text);
    return isTable || YAML_START.test(text) ? new CinderVolume(context, isTable) : null;
  }

  take(line: Line): boolean {
    const { length } = this.#lines;
    if (length > 0 && (length >= MOST_LINES || !this.#goesOnWith(line.text))) return false;
    this.#lines.push(line);
    return true;
  }

  close(): void {
    const lines = this.#lines;
    const texts = lines.map(({ text }) => text);
    const data = this.#isTable ? fieldsOfTable(texts) : parseYaml(texts.join('\n'));
    this.#context.recorder.counts.settle(lines, readCinderVolume(this.#context, { lines }, data));
  }

  #goesOnWith(text: string): boolean {
    const { length } = this.#lines;
    const last = this.#lines.at(-1)?.text ?? '';
    if (!this.#isTable) return (length === 1 ? YAML_SECOND : YAML_LINE).test(text) && !YAML_START.test(text);
    if (!RULE.test(last)) return RULE.test(text) || ROW.test(text);
    // A rule stands above the heading, under it, and at the end.
    return length === 1 ? HEADING.test(text) : length <= 3 && ROW.test(text);
  }
}
