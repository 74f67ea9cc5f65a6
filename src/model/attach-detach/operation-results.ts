import type { Config } from '../config.ts';
import type { ProviderError } from '../providers/errors.ts';
import { note, tell, type Output } from '../wiring.ts';
import { toController } from './addresses.ts';
import type { AsowEntry } from './asow-entry.ts';

export type AttachResult =
  | { readonly ok: true; readonly node: string; readonly device: string }
  | {
      readonly ok: false;
      readonly node: string;
      readonly error: ProviderError;
      /** Where the pre-check found the volume, for a dangling error. */
      readonly holder?: { readonly node: string; readonly device: string };
    };

/** Why a detach counts as done although the cloud was never asked for one. */
export type DetachSkipped = 'not-attached' | 'instance-not-found' | 'lookup-failed';

export type DetachResult =
  | { readonly ok: true; readonly node: string; readonly skipped?: DetachSkipped }
  | { readonly ok: false; readonly node: string; readonly error: ProviderError };

interface VolumeEntries {
  readonly volume: string;
  readonly entries: readonly AsowEntry[];
}

/** `MarkVolumeAsAttached`. ASOW keeps one device path for each volume, not one for each node. */
export function markAttached(
  { volume, entries }: VolumeEntries,
  node: string,
  path: string,
  { on }: Config,
): Output[] {
  const device = on['refresh-device-path'] ? path : (entries[0]?.device ?? path);
  const others = entries.filter((entry) => entry.node !== node);
  return [
    tell(toController.asowEntry(volume, node), { type: 'ATTACHED', device }),
    ...others.map((entry) =>
      tell(toController.asowEntry(volume, entry.node), { type: 'DEVICE_PATH', device }),
    ),
  ];
}

/** The end of `GenerateAttachVolumeFunc`. */
export function afterAttach(known: VolumeEntries, result: AttachResult, config: Config): Output[] {
  const { on } = config;
  const { volume, entries } = known;
  const slot = tell(toController.slot(volume), { type: result.ok ? 'SUCCEEDED' : 'FAILED' });
  if (result.ok) {
    const done = note({ kind: 'attach-succeeded', volume, node: result.node, device: result.device });
    return [...markAttached(known, result.node, result.device, config), slot, done];
  }
  const holder = on['dangling-volume-repair'] ? result.holder : undefined;
  const trustsHolder = holder && !(on['uncertain-attach'] && on['dangling-as-uncertain']);
  const failed = note({
    kind: 'attach-failed',
    volume,
    node: result.node,
    error: result.error,
    holder: result.holder ?? null,
    recorded: trustsHolder ? 'attached' : on['uncertain-attach'] ? 'uncertain' : null,
    event: on['attach-failure-event'] ? (on['adc-event-recorder'] ? 'posted' : 'panicked') : null,
  });
  if (trustsHolder) return [...markAttached(known, holder.node, holder.device, config), slot, failed];
  if (!on['uncertain-attach']) return [slot, failed];
  const uncertain = toController.asowEntry(volume, holder?.node ?? result.node);
  return [tell(uncertain, { type: 'UNCERTAIN', device: entries[0]?.device ?? '' }), slot, failed];
}

/** The end of `GenerateDetachVolumeFunc`. It posts no event either way. */
export function afterDetach(volume: string, result: DetachResult): Output[] {
  const { node } = result;
  return [
    tell(toController.asowEntry(volume, node), { type: result.ok ? 'DETACHED' : 'DETACH_FAILED' }),
    tell(toController.slot(volume), { type: result.ok ? 'SUCCEEDED' : 'FAILED' }),
    note(
      result.ok
        ? { kind: 'detach-succeeded', volume, node, skipped: result.skipped ?? null }
        : { kind: 'detach-failed', volume, node, error: result.error },
    ),
  ];
}
