import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Address } from '../../../engine/outputs.ts';
import { actorsBehind } from '../../../explain/diagram/charts.ts';
import { detailsOf } from '../../../explain/diagram/details.ts';
import type { Moment } from '../../../explain/diagram/moment.ts';
import { offersFor, timeToAct, type Offer } from '../../../explain/diagram/offers.ts';
import type { Thing } from '../../../explain/diagram/types.ts';
import { formatDuration } from '../../../scenario/duration.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { Button } from '../../kit/Button.tsx';
import { useEscape } from '../../kit/escape.ts';
import { recoverFocus } from '../../kit/focus.ts';
import { Glossed } from '../../kit/glossary/Glossed.tsx';
import { Section } from '../../kit/Section.tsx';
import { attemptOrNotify } from '../../state/attempt.ts';
import { withItem } from '../../state/changes/items.ts';
import { scriptIds } from '../../../model/carry/script-ids.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { setUnfolded } from '../../timeline/lanes/lanesStore.ts';
import { useDiagram, usePosition } from './useDiagram.ts';

function act({ command, title }: Offer, moment: Moment): void {
  const { scenario: before, select, notify } = useWorkbench.getState();
  const [index, atMs] = [before.actions.length, timeToAct(moment)];
  attemptOrNotify((scenario) =>
    withItem(scenario, { list: 'actions', index }, { at: formatDuration(atMs), ...command }),
  );
  const { scenario } = useWorkbench.getState();
  if (scenario === before) return;
  select(scriptIds(scenario).actions[index]?.[0] ?? null);
  recoverFocus('.inspector-head');
  notify({
    tone: 'info',
    text: `Added at ${formatInstant(scenario, atMs)}: ${title}. Step on to see what follows.`,
  });
}

/** On a phone the side panel lies below the fold, and by keyboard it lies beyond the whole picture. */
function reveal(header: HTMLElement | null): void {
  header?.focus({ preventScroll: true });
  header?.scrollIntoView({ block: 'nearest' });
}

function close(): void {
  useView.setState({ tab: 'story', thing: null });
  recoverFocus();
}

interface InspectorProps {
  readonly thing: Thing;
  /** What other features know of it, such as its statechart. */
  readonly children: (moment: Moment, actors: readonly Address[]) => ReactNode;
}

/** One thing of the Cluster view at the playhead: its state, and what can be done to it. */
export function Inspector({ thing, children }: InspectorProps) {
  const position = usePosition();
  const { analysis, cast, diagram } = useDiagram(position);
  const moment = { analysis, ...position };
  const { title, about, facts } = detailsOf(thing, diagram, cast, moment);
  const offers = offersFor(thing, moment);
  useEscape(close, true);
  return (
    <>
      <header ref={reveal} className="inspector-head" tabIndex={-1}>
        <h2>{title}</h2>
        <Button variant="quiet" icon={X} aria-label="Back to the story" onClick={close} />
        <p className="soft">
          <Glossed text={about} />
        </p>
      </header>
      <Section title={`At ${formatInstant(analysis.scenario, position.atMs)}`}>
        <dl className="inspector-facts">
          {facts.map(([label, value], index) => (
            <div key={index}>
              <dt className="soft">{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Section>
      {offers.length > 0 && (
        <Section title="Do it now">
          <div className="row inspector-offers">
            {offers.map((offer) => (
              <Button key={offer.title} onClick={() => act(offer, moment)}>
                {offer.title}
              </Button>
            ))}
          </div>
        </Section>
      )}
      {thing.kind === 'folded' && cast.folded.volumes.length > 0 && (
        <Section title="Draw a volume">
          <div className="row inspector-offers">
            {cast.folded.volumes.map((volume) => (
              <Button key={volume} onClick={() => setUnfolded(volume, true)}>
                {volume}
              </Button>
            ))}
          </div>
        </Section>
      )}
      {children(moment, actorsBehind(thing, diagram.focus, moment))}
    </>
  );
}
