import { assumedDriver } from '../../versions/describe.ts';
import {
  fixedLinesOf,
  CSI_PRESETS,
  IN_TREE_PRESETS,
  presetsOf,
  releasesFor,
  stopsAfter,
  type Stop,
} from '../../versions/lines.ts';
import { choiceOf, profileOf, usesCsi, type VersionChoice } from '../../versions/profiles.ts';
import { isOlder } from '../../versions/releases.ts';
import { occurrenceOn } from './occurrence.ts';
import { rangesAlong, type Range } from './ranges.ts';
import type { Trouble } from './trouble.ts';

/** The releases of one program or product, with all else held still. */
export interface Axis {
  readonly title: string;
  readonly ranges: readonly Range[];
}

const CSI_PROGRAMS = ['driver', 'attacher', 'provisioner'] as const;

/**
 * CSI versions on which the trouble occurs: its own, or the newest preset, or its own with one later release. A scenario
 * that stands in for a release by its switches need not show it on its own.
 */
function csiCase(trouble: Trouble, onStop: (stop: Stop) => void): VersionChoice | undefined {
  const own = choiceOf(trouble.home.scenario);
  const occurs = (choice: VersionChoice) => occurrenceOn(trouble, choice).answer === 'occurs';
  if (usesCsi(own) && occurs(own)) return own;
  const later = CSI_PROGRAMS.flatMap((program) =>
    stopsAfter(releasesFor(own, program), profileOf(own).versions[program]),
  );
  const found = [...CSI_PRESETS.toReversed(), ...later].find((stop) => {
    onStop(stop);
    return occurs(stop.choice);
  });
  return found?.choice;
}

/** The releases that have a trouble, an axis at a time. An axis of the driver or a sidecar is given if it decides. */
export function* surveyOf(trouble: Trouble, onStop: (stop: Stop) => void = () => {}): Generator<Axis> {
  const along = (title: string, stops: readonly Stop[]) => ({
    title,
    ranges: rangesAlong(trouble, stops, onStop),
  });
  const fixed = fixedLinesOf(trouble.home.scenario);
  if (fixed) return yield* fixed.map(({ title, stops }) => along(title, stops));
  yield along('Kubernetes, with the in-tree code', IN_TREE_PRESETS);

  const held = csiCase(trouble, onStop);
  if (held) {
    const { kubernetes, driver } = profileOf(held).versions;
    const isUsual = ({ version }: Stop) => CSI_PRESETS.some((stop) => stop.version === version);
    const stops = releasesFor(held, 'kubernetes').filter(
      (stop) => isUsual(stop) || !isOlder(stop.version, kubernetes),
    );
    const chosen = held.versions?.attacher ? ` and attacher ${held.versions.attacher}` : '';
    yield along(
      `Kubernetes, with ${assumedDriver(held) ? 'assumed ' : ''}CSI driver ${driver}${chosen}`,
      stops,
    );
    for (const program of CSI_PROGRAMS) {
      const axis = along(`The ${program}, on Kubernetes ${kubernetes}`, releasesFor(held, program));
      if (axis.ranges.length === 1) continue;
      yield axis;
      // The driver brings its sidecars, so theirs would say the same again.
      break;
    }
  } else yield along('Kubernetes, with an assumed CSI driver', CSI_PRESETS);

  if (profileOf(trouble.home.scenario).operator) yield along('OpenShift', presetsOf('openshift'));
}
