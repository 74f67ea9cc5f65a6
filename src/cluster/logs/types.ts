import type { ObjectKind } from '../../model/log/message.ts';

/** One record of a process's log. Some run over several physical lines. */
export interface LogLine {
  /** Its place in `RunLogs.lines`. */
  readonly index: number;
  readonly eventId: string;
  readonly eventIndex: number;
  readonly atMs: number;
  /** The process that writes it. */
  readonly source: string;
  readonly severity: 'I' | 'W' | 'E';
  /** The klog header, up to and with its closing bracket. Empty for a program that does not use klog. */
  readonly header: string;
  readonly message: string;
  /** The message without what changes from one try to the next. */
  readonly gist: string;
  /** Why it misleads, if it does. */
  readonly caution: string | null;
}

export function textOf({ header, message }: Pick<LogLine, 'header' | 'message'>): string {
  return header === '' ? message : `${header} ${message}`;
}

export interface ObjectRef {
  readonly kind: ObjectKind;
  /** As `kubectl` shows it. */
  readonly name: string;
  /** A pod's UID, the volume's name in the model for a PV, and else the name. */
  readonly key: string;
}

/** One posting of a Kubernetes Event. */
export interface Posting {
  readonly eventId: string;
  readonly eventIndex: number;
  readonly atMs: number;
  readonly object: ObjectRef;
  readonly type: 'Normal' | 'Warning';
  readonly reason: string;
  readonly from: string;
  readonly message: string;
  readonly caution: string | null;
}

/** An error that the attacher writes into a VolumeAttachment. */
export interface SavedError {
  readonly eventIndex: number;
  readonly atMs: number;
  readonly volume: string;
  readonly node: string;
  readonly rpc: 'publish' | 'unpublish';
  readonly text: string;
}

export interface RunLogs {
  readonly lines: readonly LogLine[];
  readonly postings: readonly Posting[];
  /** Those that the spam filter kept from the API server. */
  readonly dropped: readonly Posting[];
  readonly savedErrors: readonly SavedError[];
}
