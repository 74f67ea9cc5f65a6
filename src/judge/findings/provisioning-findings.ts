import { group } from 'd3-array';
import { awaitsConsumer } from '../../model/api-server/claim.ts';
import { noteOf } from '../../model/trace.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import { formatSpan } from '../../scenario/text.ts';
import type { VolumeSpec } from '../../scenario/types.ts';
import type { RunRecord } from '../history/run-record.ts';
import { lengthMs, whenever } from '../history/stretches.ts';
import type { Finding } from '../types.ts';
import { LONGEST_ORDINARY_WAIT_MS } from './pod-outages.ts';

/** A claim that waits for its first consumer is as it should be. */
function pendingClaim(spec: VolumeSpec, { history, config, trace }: RunRecord): Finding[] {
  const { name: volume } = spec;
  const waits = whenever(
    history.claims.get(volume) ?? [],
    ({ view }) => view.claim === 'pending' && (view.selectedNode !== null || !awaitsConsumer(spec, config)),
  );
  return waits.flatMap(({ fromMs, untilMs, first }): Finding[] => {
    const ms = lengthMs({ fromMs, untilMs });
    if (ms <= LONGEST_ORDINARY_WAIT_MS || (untilMs === null && trace.ending !== 'settled')) return [];
    const sentence = `The claim ${volume} stays Pending${untilMs === null ? '' : ` for ${formatSpan(ms)}`}.`;
    const eventId = first.event?.id ?? null;
    return [
      {
        kind: 'claim-pending',
        volume,
        pod: null,
        node: null,
        fromMs,
        untilMs,
        eventId,
        label: 'claim stays Pending',
        sentence,
      },
    ];
  });
}

function orphanedDisks({ trace, config }: RunRecord): Finding[] {
  const orphanings = trace.events.filter(
    (event) => event.route.about.call === 'CreateVolume' && noteOf(event, 'disk-orphaned'),
  );
  return [...group(orphanings, ({ route }) => route.about.volume ?? '')].flatMap(([volume, [first]]) =>
    first
      ? {
          kind: 'disk-orphaned',
          volume,
          pod: null,
          node: null,
          fromMs: first.atMs,
          untilMs: null,
          eventId: first.id,
          label: 'a disk is left behind',
          sentence: `${config.cloud.storage} makes a second disk for ${volume}, and nothing in the cluster knows of the first.`,
        }
      : [],
  );
}

export function provisioningFindings(run: RunRecord): Finding[] {
  const claimed = allVolumes(run.scenario).filter(({ bindingMode }) => bindingMode);
  return claimed.length === 0
    ? []
    : [...claimed.flatMap((spec) => pendingClaim(spec, run)), ...orphanedDisks(run)];
}
