import { formatDuration } from '../../../../scenario/duration.ts';
import { TIMING_MEANINGS } from '../../../../scenario/timing-meanings.ts';
import { defaultTimings, TIMING_NAMES, TIMINGS, type TimingInfo } from '../../../../scenario/timings.ts';
import { reworded } from '../../../../versions/clouds.ts';
import { Section } from '../../../kit/Section.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { attempt } from '../../../state/attempt.ts';
import { reread } from '../../../../scenario/reread.ts';
import { withTimings } from '../../../state/changes/timings.ts';
import { useCloud } from '../../../state/useCloud.ts';
import { FlagControl } from '../forms/choices.tsx';
import { DurationControl, NumberControl } from '../forms/controls.tsx';

const BASES: Readonly<Record<TimingInfo['basis'], string>> = {
  assumed: 'our assumption',
  upstream: 'from the upstream source',
};

export function TimingsTab() {
  const shown = useWorkbench((state) => state.drag?.before.scenario ?? state.scenario);
  const { seed, phases, timings } = shown;
  const cloud = useCloud();
  const defaults = defaultTimings(shown);
  return (
    <div className="form timings">
      <NumberControl
        label="Seed"
        value={String(seed)}
        help="Decides the jitter and other draws. One seed always gives the same run."
        onCommit={(next) => attempt((scenario) => reread(scenario, { seed: next }))}
      />
      <FlagControl
        label="Random phases"
        value={phases === 'random'}
        help="The seed also decides where in its period each loop is, unless a phase is set below. Otherwise every loop has a round at 0 s."
        onCommit={(on) => attempt((scenario) => reread(scenario, { phases: on ? 'random' : undefined }))}
      />
      <Section title="Latencies, periods and phases">
        {TIMING_NAMES.filter((name) => !cloud.lacks.includes(name)).map((name) => {
          const { basis } = TIMINGS[name];
          const defaultMs = defaults[name];
          const ms = timings[name];
          return (
            <DurationControl
              key={name}
              label={name}
              value={ms === undefined ? undefined : formatDuration(ms)}
              unset={`${formatDuration(defaultMs)} (default)`}
              placeholder={formatDuration(defaultMs)}
              startMs={defaultMs}
              help={`${reworded(TIMING_MEANINGS[name], cloud)}. Default ${formatDuration(defaultMs)}, ${BASES[basis]}.`}
              onCommit={(text = '') => attempt((scenario) => withTimings(scenario, { [name]: text }))}
            />
          );
        })}
      </Section>
    </div>
  );
}
