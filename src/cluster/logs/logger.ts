import { asOf, nodeIn, type Frame, type NodeFrame } from '../../judge/history/history.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import type { OfPair } from '../../judge/summary/state-claims.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { Note, ViewOf } from '../../model/components.ts';
import { cautionOn } from '../../model/log/cautions.ts';
import {
  filled,
  GAP,
  type LogMessage,
  type ObjectKind,
  type SlotsOf,
  type Wording,
} from '../../model/log/message.ts';
import {
  CONTROLLER_LOG,
  KUBELET_LOG,
  NO_RETRIES,
  OPERATION_FAILED,
  OPERATION_KEY,
} from '../../model/log/phrases.ts';
import type { Attachment } from '../../model/providers/records.ts';
import { notesOf, type NoteOf, type TraceEvent } from '../../model/trace.ts';
import { profileOf } from '../../versions/profiles.ts';
import { isAmong, type Versions } from '../../versions/releases.ts';
import { Identities, namedRef, NAMESPACE, podRef, pvRef } from '../identities.ts';
import { goDuration, goTime, logStartOf } from './go-format.ts';
import { Journal } from './journal.ts';
import type { ObjectRef } from './types.ts';

/** Whom a message is about. */
interface Names {
  readonly volume?: string;
  readonly node?: string;
  readonly uid?: string;
  /** The name of a StatefulSet, a ReplicaSet or a Deployment. */
  readonly owner?: string;
}

/** The slots that any message may have, which follow from its names. */
const NAME_SLOTS = {
  pv: ({ volume }, ids) => ids.pv(volume),
  unique: ({ volume }, ids) => ids.uniqueName(volume),
  disk: ({ volume }, ids) => ids.disk(volume),
  inTreeId: ({ volume }, ids) => ids.inTreeId(volume),
  instance: ({ node }, ids) => ids.instance(node),
  attachment: ({ volume, node }, ids) => ids.attachment(volume, node),
  pod: ({ uid }) => podName(uid),
  podUid: ({ uid }, ids) => ids.podUid(uid),
  podKey: ({ uid }) => podKey(uid),
  claim: ({ volume }) => `${NAMESPACE}/${volume}`,
  namespace: () => NAMESPACE,
  driver: (_, ids) => ids.naming.driver,
  plugin: (_, ids) => `kubernetes.io/${ids.naming.plugin}`,
} satisfies Record<string, (names: Required<Omit<Names, 'owner'>>, ids: Identities) => string>;

export type Values<Message extends LogMessage> = Names &
  Readonly<Record<Exclude<SlotsOf<Message>, keyof typeof NAME_SLOTS>, string | number>>;

/** What one use of a message sets over its record. A caution of null takes the record's away. */
export interface Occasion {
  readonly caution?: string | null;
  readonly log?: string;
  readonly gist?: string;
}

/** An error's text, and why it misleads if it does. */
export interface Failure {
  readonly text: string;
  readonly caution: string | null;
}

export type Writer<Told> = (note: Told, log: Logger) => void;

/** What to write for each kind of note. A run gets writers of its own, since some remember what came before. */
export type Writers = { readonly [Kind in Note['kind']]?: Writer<NoteOf<Kind>> };

/** What to write for a whole event, from its route and from the views that it changes. */
export type EventWriter = (log: Logger) => void;

/** klog's `KObj`. */
export function podKey(uid: string): string {
  return `${NAMESPACE}/${podName(uid)}`;
}

/** Writes the lines and posts the Kubernetes Events of one event of a run, in the words of the run's versions. */
export class Logger {
  constructor(
    readonly run: RunRecord,
    readonly event: TraceEvent,
    readonly ids: Identities,
    private readonly journal: Journal,
    private readonly versions: Versions = profileOf(run.scenario).versions,
  ) {}

  /** The same logger, with the wordings of another release of Kubernetes. */
  asIn(kubernetes: string): Logger {
    return new Logger(this.run, this.event, this.ids, this.journal, { ...this.versions, kubernetes });
  }

  /** Whether our sources give a wording of the message for these versions. */
  knows(message: LogMessage): boolean {
    return this.#wording(message) !== undefined;
  }

  text<Message extends LogMessage>(message: Message, values: Values<Message>): string {
    return this.#filled(this.#wording(message)?.template ?? GAP, values);
  }

  /** Does nothing in versions for which the message has no wording. */
  write<Message extends LogMessage>(
    message: Message,
    values: Values<Message>,
    occasion: Occasion = {},
  ): void {
    const wording = this.#wording(message);
    if (!wording) return;
    const { template, file = '', severity = 'I', event, about, log = '', gist } = { ...wording, ...occasion };
    const fixed = occasion.caution === undefined ? (wording.caution ?? null) : occasion.caution;
    const { cloud, csi } = this.run.config;
    const caution = fixed && cautionOn(fixed, cloud, csi?.reconcilesAttachments);
    const [text, source] = [this.#filled(template, values), this.#filled(log, values)];
    if (event) {
      // The kubelet tries for two minutes to send an Event, and the model does not follow that.
      if (source === 'kubelet' && this.isCutOff(values.node ?? '')) return;
      const ofController = source.endsWith('-controller') ? CONTROLLER_LOG : source;
      const program = source === 'kubelet' ? this.#filled(KUBELET_LOG, values) : ofController;
      this.journal.post(this.event, program, {
        object: this.#object(about ?? (values.uid === undefined ? 'persistentvolume' : 'pod'), values),
        type: event[0],
        reason: this.#filled(event[1], values),
        from: source,
        message: text,
        caution,
      });
    } else {
      const name = typeof file === 'string' ? file : this.text(file, {});
      this.journal.write(this.event, name, { source, severity, message: text, gist: gist ?? text, caution });
    }
  }

  /** The line that the operation table writes when an operation fails. `keyPod` is the UID in an unmount's key. */
  writeFailure(log: string, names: Names, { text: error, caution }: Failure, keyPod = ''): void {
    const backoffMs =
      notesOf(this.event).flatMap((note) =>
        note.kind === 'backing-off' && note.volume === names.volume ? [note.backoffMs] : [],
      )[0] ?? 0;
    const until = goTime(logStartOf(this.run.scenario), this.event.atMs + backoffMs);
    const retry = this.text(NO_RETRIES, { until, backoff: goDuration(backoffMs) });
    const key = this.text(OPERATION_KEY, { ...names, keyPod });
    this.write(
      OPERATION_FAILED,
      { ...names, key, retry, error },
      { log, caution, gist: `Operation for ${JSON.stringify(key)} failed. ${error}` },
    );
  }

  saveError({ volume, node, rpc }: NoteOf<'rpc-finished'>, text: string): void {
    const { index: eventIndex, atMs } = this.event;
    this.journal.savedErrors.push({ eventIndex, atMs, volume, node, rpc, text });
  }

  frame(volume: string, at = this.event): Frame | undefined {
    return asOf(this.run.history.frames.get(volume), at.index);
  }

  onNode({ volume, node }: OfPair): NodeFrame | undefined {
    const frame = this.frame(volume);
    return frame && nodeIn(frame, node);
  }

  /** The volume's true attachment, if it is on this node. */
  attachment({ volume, node }: OfPair): Attachment | null {
    const attachment = this.frame(volume)?.cloud.attachment;
    return attachment?.node === node ? attachment : null;
  }

  pod(uid: string): ViewOf<'pod'> | undefined {
    return asOf(this.run.history.pods.get(uid), this.event.index)?.view;
  }

  /** The life of a pod's name that exists now. */
  podNamed(name: string): ViewOf<'pod'> | undefined {
    return [...this.run.history.pods.keys()]
      .map((uid) => this.pod(uid))
      .find((pod) => pod?.pod === name && pod.phase !== 'gone');
  }

  nodeObject(node: string): ViewOf<'node-object'>['object'] {
    return asOf(this.run.history.nodes.get(node), this.event.index)?.view.object ?? null;
  }

  isCutOff(node: string): boolean {
    return asOf(this.run.history.networks.get(node), this.event.index)?.view.state === 'cutOff';
  }

  #object(kind: ObjectKind, { volume = '', node = '', uid = '', owner = '' }: Names): ObjectRef {
    if (kind === 'pod') return podRef(uid);
    if (kind === 'persistentvolume') return pvRef(this.ids, volume);
    return namedRef(kind, kind === 'node' ? node : kind === 'persistentvolumeclaim' ? volume : owner);
  }

  #wording(message: LogMessage) {
    const fits = ([releases, text]: Wording) =>
      typeof text === 'string' &&
      isAmong(this.versions, releases) &&
      (this.run.config.csi !== null || releases.program === 'kubernetes');
    const found = message.wordings.findLast(fits);
    return found && { ...message, ...found[2], template: String(found[1]) };
  }

  #filled(template: string, values: Names): string {
    const { volume = '', node = '', uid = '' } = values;
    return filled(template, (slot) =>
      slot in NAME_SLOTS
        ? NAME_SLOTS[slot as keyof typeof NAME_SLOTS]({ volume, node, uid }, this.ids)
        : String(values[slot as keyof Names]),
    );
  }
}
