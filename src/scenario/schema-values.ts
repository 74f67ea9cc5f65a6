import * as v from 'valibot';
import { formatDuration, parseDuration } from './duration.ts';
import { quote } from './error.ts';
import { LIMITS } from './limits.ts';

const LONGEST_NAME = 253;
const GO_DURATION = String.raw`(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|ms|s|m|h))+)`;

function plainText(maxLength: number) {
  return v.pipe(
    v.string(),
    v.nonEmpty('It is empty.'),
    v.maxLength(maxLength, `It is longer than the limit of ${maxLength} characters.`),
    v.regex(/^\P{Cc}*$/u, 'It contains a control character, such as a tab or a line break.'),
  );
}

export const name = plainText(LONGEST_NAME);

/** An id holds a few names. */
export const eventId = plainText(16 * LONGEST_NAME);

/** YAML's folded style leaves a line break at the end. */
function oneLine(maxLength: number) {
  return v.pipe(
    v.string(),
    v.transform((text) => text.replace(/[\t\r\n]+/g, ' ').trim()),
    plainText(maxLength),
  );
}

export const title = oneLine(500);
export const noteText = oneLine(LIMITS.noteCharacters);

export function wholeNumber(min: number, max: number) {
  const message = `It must be a whole number from ${min} to ${max}.`;
  return v.pipe(v.number(), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

/** A Go duration in the document, and milliseconds once read. */
export function duration(minMs = 0) {
  return v.pipe(
    v.string(),
    // For the JSON Schema, which cannot run the parser below.
    v.metadata({
      pattern: `^${minMs < 0 ? '[-+]?' : ''}${GO_DURATION}$`,
      examples: ['250ms', '3s', '1m30s'],
    }),
    v.rawTransform(({ dataset: { value }, addIssue, NEVER }) => {
      const ms = parseDuration(value);
      if (ms !== undefined) return ms;
      const advice = /^[-+]?[\d.]+$/.test(value) ? 'has no unit' : 'is not a duration';
      addIssue({ message: `${quote(value)} ${advice}. Write it like 250ms, 3s or 1m30s.` });
      return NEVER;
    }),
    v.check(
      (ms) => Math.abs(ms) <= LIMITS.virtualTimeMs,
      `It is beyond the limit of ${LIMITS.virtualDays} days of virtual time.`,
    ),
    v.minValue(
      minMs,
      minMs === 0 ? 'It cannot be negative.' : `It must be at least ${formatDuration(minMs)}.`,
    ),
  );
}

export const DEFAULTS = {
  seed: 1,
  hypervisor: 'xen',
  mountedDetach: 'stays-busy',
  reclaimPolicy: 'Delete',
  bindingMode: 'WaitForFirstConsumer',
  strategy: 'RollingUpdate',
  force: false,
  enabled: true,
} as const;

export const nodeFields = {
  zone: v.optional(name),
  attachLimit: v.optional(wholeNumber(0, LIMITS.volumes)),
  advertisedLimit: v.optional(wholeNumber(0, LIMITS.volumes)),
  overLimit: v.optional(v.picklist(['refused', 'hangs'])),
  hypervisor: v.optional(v.picklist(['xen', 'nitro']), DEFAULTS.hypervisor),
  mountedDetach: v.optional(
    v.picklist(['stays-busy', 'pulled-from-guest', 'leaves-stale-line']),
    DEFAULTS.mountedDetach,
  ),
  startupTaint: v.optional(v.boolean()),
  gracefulShutdown: v.optional(v.boolean()),
};

export const volumeFields = {
  reclaimPolicy: v.optional(v.picklist(['Delete', 'Retain']), DEFAULTS.reclaimPolicy),
  zone: v.optional(name),
};

export const podFields = {
  volumes: v.pipe(v.array(name), v.readonly()),
  owner: v.optional(v.picklist(['deployment', 'statefulset'])),
  workload: v.optional(name),
  gracePeriod: v.optional(duration()),
  stopTakes: v.optional(duration()),
};
