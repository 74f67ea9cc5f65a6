import { mayMatter, startsWithMessage } from '../messages/recognise.ts';
import type { SourceRecorder } from '../source-recorder.ts';
import type { Line } from '../mention.ts';
import { CinderVolume } from '../snapshots/cinder-volume.ts';
import { CinderVolumeList } from '../snapshots/cinder-volume-list.ts';
import { Description } from '../snapshots/description.ts';
import { isEventRow, isEventsHeader, readEventRow } from '../snapshots/event-rows.ts';
import { isRow, readRow } from '../snapshots/rows.ts';
import { VolumeRows } from '../snapshots/volume-rows.ts';
import { VolumeYaml } from '../snapshots/volume-yaml.ts';
import { Watches } from '../snapshots/watch/watches.ts';
import type { Block } from './block.ts';
import { TextEvent, TextResult } from './cloudwatch-text.ts';
import { splitHeader } from './header.ts';
import { JsonBlock } from './json-block.ts';
import { hasLogHeader, isOnlyPrefix, separate } from './landmarks.ts';
import { readLogRecord, type ReadContext } from './log-record.ts';
import { LogTable } from './log-table.ts';
import { Surroundings } from './surroundings.ts';
import { continues, isBodyOf, leadsUpToMessage, SDK_ERROR_TAIL, unwrapped } from './wrapping.ts';
import { YamlBlock } from './yaml-block.ts';

const QUOTING = /^ {0,3}(?:> ?){1,8}/;
const DECORATION =
  /^\s*(?:(?:```|~~~)[\w-]*|\.{3}|…|\[(?:\.{3}|…|snip)\]|[-=]{3}[-=\s]*|\{(?:code|noformat)[^}]*\}|(?:<\/?(?:pre|code|details)>)+)\s*$/;
/** The container runtime cuts a long line into parts, and marks all but the last with a P. */
const RUNTIME_PREFIX = /^\S+ std(?:out|err) ([FP]) /;

const MOST_PARTS = 20;

interface BlockKind {
  startingAt(line: Line, context: ReadContext): Block | null;
}

/** Their lines hold log lines or start with a time, so they are looked for before a line is taken apart or taken for a log's. */
const WHOLE_LINE_BLOCKS: readonly BlockKind[] = [
  JsonBlock,
  TextEvent,
  TextResult,
  LogTable,
  VolumeRows,
  CinderVolume,
  CinderVolumeList,
];
const OTHER_BLOCKS: readonly BlockKind[] = [Description, YamlBlock, VolumeYaml];

interface Pending {
  readonly lines: Line[];
  /** How far its first line was indented. That much is taken off each line. */
  readonly margin: number;
  readonly quoted: boolean;
  readonly isLog: boolean;
  /** Whether its first line has a word that some message has. */
  readonly matters: boolean;
}

function dedented(line: Line, margin: number): Line {
  return margin === 0 ? line : { ...line, text: line.text.slice(Math.min(margin, line.text.search(/\S|$/))) };
}

function isHeadOrUnrelated({ text }: Line, index: number): boolean {
  return index === 0 || (text.startsWith('\t') && !mayMatter(text));
}

/** Finds the records in a stream of lines, and hands each to the reader of its format. */
export class Scanner {
  readonly #context: ReadContext;
  #pending: Pending | null = null;
  #block: Block | null = null;
  #lastNumber = 0;

  constructor(recorder: SourceRecorder, fileName: string) {
    this.#context = { recorder, surroundings: new Surroundings(fileName), watches: new Watches(recorder) };
  }

  push(written: Line): void {
    const isNew = written.number !== this.#lastNumber;
    this.#lastNumber = written.number;
    const quoting =
      isNew && written.text.includes('>') && !this.#isOwnArrow(written) ? QUOTING.exec(written.text) : null;
    const line = quoting ? { ...written, text: written.text.slice(quoting[0].length) } : written;
    if (!/\S/.test(line.text)) return this.#flush();
    if (this.#block?.take(line)) return;
    this.#closeBlock();
    if (this.#pending && isBodyOf(this.#pending.lines, line)) return void this.#pending.lines.push(line);
    if (this.#open(this.#blockAt(line, WHOLE_LINE_BLOCKS), line)) return;
    const matters = mayMatter(line.text);
    if (!matters) return this.#part(line, quoting !== null, false);
    for (const text of separate(line.text)) this.#part({ ...line, text }, quoting !== null, true);
  }

  end(): void {
    this.#closeBlock();
    this.#flush();
    this.#context.watches.close();
  }

  /** The end of klog's multi-line value, or of a `->` that was wrapped. */
  #isOwnArrow({ text }: Line): boolean {
    const pending = this.#pending;
    return text === ' >' || (pending?.quoted === false && pending.lines.at(-1)?.text.endsWith(' -') === true);
  }

  #part(line: Line, quoted: boolean, matters: boolean): void {
    this.#closeBlock();
    const margin = Math.max(0, line.text.search(/\S/));
    const first = dedented(line, margin);
    const isLog = hasLogHeader(first.text);
    if (isLog ? this.#joinsLog(first) : this.#readOther(line)) return;
    this.#flush();
    this.#pending = { lines: [first], margin, quoted, isLog, matters };
  }

  /** Says whether a line with a header of its own has been added to the record before. */
  #joinsLog(line: Line): boolean {
    const lines = this.#pending?.lines;
    const last = lines?.at(-1)?.text;
    if (!lines || last === undefined || lines.length > MOST_PARTS) return false;
    const joins =
      RUNTIME_PREFIX.exec(last)?.[1] === 'P' ||
      isOnlyPrefix(last) ||
      last.trimEnd().endsWith('permitted until') ||
      (line.text.includes('status code: ') && SDK_ERROR_TAIL.test(splitHeader(line.text).message));
    if (joins) lines.push(line);
    return joins;
  }

  /** Says whether it has dealt with a line that has no log header. */
  #readOther(line: Line): boolean {
    const { text } = line;
    const { recorder, surroundings, watches } = this.#context;
    const isHeading = Surroundings.isHeading(text);
    const isInDump = this.#pending?.isLog === true && /^\s+(?:\.{3}|…)/.test(text);
    if (isHeading || (DECORATION.test(text) && !isInDump) || isEventsHeader(text)) {
      this.#flush();
      if (isHeading) watches.enter(text);
      if (isHeading) readLogRecord(this.#context, { lines: [line] }, surroundings.enter(text));
      else if (isEventsHeader(text)) surroundings.enterEvents(text);
      if (isHeading && surroundings.shownVolume)
        recorder.snapshot({ lines: [line] }, { names: { disk: surroundings.shownVolume }, body: null });
      recorder.counts.settle([line], true);
      return true;
    }
    if (this.#open(this.#blockAt(line, OTHER_BLOCKS), line)) return true;
    const pending = this.#pending;
    const next = dedented(line, pending?.margin ?? 0);
    if (!pending || !continues(pending.lines, next, pending.isLog) || this.#standsAlone(text, pending))
      return false;
    pending.lines.push(next);
    return true;
  }

  #standsAlone(text: string, { lines, isLog, matters }: Pending): boolean {
    if (isEventRow(text) || isRow(text)) return true;
    const isProse = !isLog && !matters && lines.length === 1;
    return (isProse || !leadsUpToMessage(lines, isLog)) && startsWithMessage(text);
  }

  #blockAt(line: Line, kinds: readonly BlockKind[]): Block | null {
    for (const kind of kinds) {
      const block = kind.startingAt(line, this.#context);
      if (block) return block;
    }
    return null;
  }

  #open(block: Block | null, first: Line): boolean {
    if (block === null) return false;
    this.#closeBlock();
    this.#flush();
    this.#block = block;
    block.take(first);
    return true;
  }

  #closeBlock(): void {
    this.#block?.close();
    this.#block = null;
  }

  #flush(): void {
    const record = this.#pending;
    if (record === null) return;
    this.#pending = null;
    this.#context.recorder.counts.settle(record.lines, this.#read(record));
  }

  #read(record: Pending): boolean {
    const { lines, isLog } = record;
    // A word can be cut in two by wrapping, but not by an indented line, such as those of a stack trace.
    if (isLog && !record.matters && lines.every(isHeadOrUnrelated)) return false;
    const parts = lines.map((line, index) =>
      index > 0 ? { ...line, text: line.text.replace(RUNTIME_PREFIX, '') } : line,
    );
    const text = unwrapped(parts);
    if (readEventRow(this.#context, record, text) ?? (!isLog && readRow(this.#context, record, text)))
      return true;
    if (mayMatter(text) && readLogRecord(this.#context, record, text)) return true;
    if (!isLog) this.#context.surroundings.readCaption(text);
    return false;
  }
}
