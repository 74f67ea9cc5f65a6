import { Fragment } from 'react';
import { downtimeOf, longestFirst, phaseTotals } from '../../../judge/downtime/downtime.ts';
import { PHASES } from '../../../judge/downtime/phases.ts';
import { phaseInWords, lengthInWords } from '../../../judge/downtime/words.ts';
import { lengthMs } from '../../../judge/history/stretches.ts';
import type { RunRecord } from '../../../judge/history/run-record.ts';
import { counted } from '../../../scenario/text.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { Section } from '../../kit/Section.tsx';
import { Unbroken } from '../../kit/Unbroken.tsx';
import { TALL_WINDOW } from '../../kit/screens.ts';
import { useMedia } from '../../kit/useMedia.ts';
import { useRested } from '../../state/restedStore.ts';
import { Bar } from './Bar.tsx';
import { barsOf, rangeOf } from './bars.ts';

/** In a low window, the picture needs the room. */
const MOST_IN_STRIP = { tall: 3, low: 1 };
const MOST_LISTED = 12;

function downFor(ms: number, run: RunRecord): string {
  return `down ${Number.isFinite(ms) ? 'for ' : ''}${lengthInWords(ms, run)}`;
}

/** Under the Cluster view: a bar for each of the pods that are down longest. An export says how many, with `most`. */
export function DowntimeStrip({ most }: { readonly most?: number }) {
  const run = useRested(({ analysis }) => analysis.run);
  const all = barsOf(downtimeOf(run));
  const fitting = MOST_IN_STRIP[useMedia(TALL_WINDOW) ? 'tall' : 'low'];
  const bars = all.slice(0, most ?? fitting);
  const range = rangeOf(bars.flatMap(({ outages }) => outages));
  const more = all.length - bars.length;
  if (bars.length === 0) return null;
  return (
    <section className="downtime-strip" aria-label="Downtime">
      {bars.map(({ line, pod, ms, outages }, index) => (
        <Fragment key={line}>
          <p title={pod}>
            <b>{pod}</b>{' '}
            <span className="soft">
              {downFor(ms, run)}
              {outages.length > 1 && ' in all'}
            </span>
          </p>
          <Bar outages={outages} range={range} />
          <small className="soft">
            {index === 0 && 'true scale'}
            {index === 0 && more > 0 && ` · ${counted(more, 'more pod')}${most ? '' : ' under Story'}`}
          </small>
        </Fragment>
      ))}
    </section>
  );
}

/** In the side panel: each outage with all its phases, the longest first. */
export function DowntimeList() {
  const run = useRested(({ analysis }) => analysis.run);
  const all = longestFirst(downtimeOf(run));
  if (all.length === 0) return null;
  return (
    <Section title="Where the time goes">
      {all.slice(0, MOST_LISTED).map((outage, index) => (
        <div key={index} className="downtime-outage">
          <p>
            <b>{outage.pod}</b>{' '}
            <Unbroken
              text={`is ${downFor(lengthMs(outage), run)}, from ${formatInstant(run.scenario, outage.fromMs)}`}
            />
          </p>
          <Bar outages={[outage]} range={rangeOf([outage])} />
          <dl>
            {phaseTotals(outage).map(({ name, ms }) => (
              <div
                key={name}
                data-phase={name}
                data-endless={!Number.isFinite(ms) || undefined}
                title={PHASES[name].meaning}
              >
                <dt>{name}</dt>
                <dd className="soft">{phaseInWords({ name, ms }, outage, run)}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
      <p className="soft fine">
        A pod counts as down from when it is deleted or told to stop, or its machine goes, until it or its
        successor runs. On a silent node its containers may go on running.
      </p>
      {all.length > MOST_LISTED && (
        <p className="soft">And {counted(all.length - MOST_LISTED, 'more outage')}, none of them longer.</p>
      )}
    </Section>
  );
}
