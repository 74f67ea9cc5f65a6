import { isRecord, listAt, valueAt } from '../../wrappers/loose-data.ts';
import { lastStepOf, stepsOf, type Step } from './steps.ts';
import { AGE_ERROR_MS, type Version } from './version.ts';

/** The object as text, without its `resourceVersion`. Undefined unless it is being deleted. */
function fingerprintOf({ data }: Version): string | undefined {
  const metadata = valueAt(data, 'metadata');
  if (!isRecord(data) || !isRecord(metadata) || !metadata.deletionTimestamp) return undefined;
  return JSON.stringify({ ...data, metadata: { ...metadata, resourceVersion: undefined } });
}

/** Follows one object through its versions, and says what is new in each. */
export class Life {
  /** What is told of the object's going, and the names in that, as of its latest version. */
  ending: { readonly step: Step | null; readonly shown: Version['shown'] } = { step: null, shown: [] };
  isOver = false;
  readonly #told = new Map<string, string | undefined>();
  #latest: Pick<Version, 'uid' | 'resourceVersion' | 'ageMs'> | undefined;
  #fingerprint: string | undefined;

  /** Whether the version is of another object that has taken this one's name. */
  isReplacedBy({ uid, ageMs }: Version): boolean {
    const latest = this.#latest ?? {};
    if (uid !== undefined && latest.uid !== undefined) return uid !== latest.uid;
    return ageMs !== undefined && ageMs + AGE_ERROR_MS < (latest.ageMs ?? 0);
  }

  /** Whether the version was written after the latest. An object that was pasted twice, or an older dump, was not. */
  precedes({ resourceVersion = 0 }: Version): boolean {
    return resourceVersion > (this.#latest?.resourceVersion ?? Infinity);
  }

  /** Gives the steps that no earlier version showed, apart from the object's going. */
  see(version: Version): Step[] {
    const isFirst = this.#latest === undefined;
    const fingerprint = version.type ? undefined : fingerprintOf(version);
    this.isOver = version.type ? version.type === 'DELETED' : this.#showsRemoval(version, fingerprint);
    const { uid, resourceVersion, ageMs, shown } = version;
    this.#latest = { uid, resourceVersion, ageMs };
    this.#fingerprint = fingerprint;
    this.ending = { step: lastStepOf(version), shown: shown.slice(0, 1) };

    const fresh = stepsOf(version).filter(({ kind, field = kind, value }) => {
      const isFresh = !this.#told.has(field) || this.#told.get(field) !== value;
      this.#told.set(field, value);
      return isFresh;
    });
    // The place of a first version in the stream says nothing of when the object came to be so.
    return isFirst && !version.isNew ? fresh.filter(({ isOpen, at }) => isOpen && at) : fresh;
  }

  /** Without `--output-watch-events`, kubectl prints a deleted object like any other. */
  #showsRemoval(version: Version, fingerprint: string | undefined): boolean {
    const { data, shown } = version;
    const body = shown[0]?.body;
    if (this.#latest === undefined) return false;
    // external-attacher's markAsDetached sets `attached` back to false, and then takes its finalizer off.
    if (data === undefined)
      return body?.kind === 'volume-attachment' && !body.attached && this.#told.has('attach-succeeded');
    if (fingerprint === undefined) return false;
    // The API server removes an object at once when neither a finalizer nor a grace period holds it.
    const isHeld =
      listAt(data, 'metadata.finalizers').length > 0 ||
      valueAt(data, 'metadata.deletionGracePeriodSeconds') !== 0;
    // It stores no write that changes nothing. A deletion repeats the last stored state under a new resourceVersion.
    return !isHeld || (fingerprint === this.#fingerprint && this.precedes(version));
  }
}
