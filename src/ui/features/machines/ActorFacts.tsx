import type { ActorHistory, ActorAt } from '../../../explain/charts/actor-history.ts';
import { statesIn, type ChartState } from '../../../explain/charts/chart.ts';
import { activeStates } from '../../../explain/charts/replay.ts';
import { readableName, subjectOf, titleOf } from '../../../explain/charts/titles.ts';
import { spelledOut } from '../../../explain/charts/words.ts';
import type { RunEvent } from '../../../judge/types.ts';
import { formatTime } from '../../../scenario/text.ts';
import { nameOn, type CloudTraits } from '../../../versions/clouds.ts';
import { Button } from '../../kit/Button.tsx';
import { Section } from '../../kit/Section.tsx';
import { useRested } from '../../state/restedStore.ts';
import { goToEvent } from '../../state/navigate.ts';
import { useCloud } from '../../state/useCloud.ts';
import { pin } from './machinesStore.ts';

const OTHERS_SHOWN = 8;

interface ActorFactsProps {
  readonly chart: ChartState;
  /** Undefined if the run has no such actor. */
  readonly state: ActorAt | undefined;
  readonly event: RunEvent | undefined;
  /** The other actors that the event reaches. */
  readonly others: readonly ActorHistory[];
}

export function ActorFacts({ chart, state, event, others }: ActorFactsProps) {
  const [decision, ...earlier] = state?.decisions ?? [];
  return (
    <div className="machine-facts">
      <Section title="State">
        <p>{stateWords(chart, state)}</p>
      </Section>
      {decision && (
        <Section title="What a pass would do now">
          <p>
            <Change from={earlier.join(' → ') || decision} to={decision} />
          </p>
        </Section>
      )}
      {state && event && (
        <Section title="This event">
          <p>
            {formatTime(event.atMs)} · {event.label}
          </p>
          <Steps chart={chart} state={state} event={event} />
        </Section>
      )}
      {state && <Context {...state} />}
      {others.length > 0 && (
        <Section title="Also in this event">
          <ul>
            {others.slice(0, OTHERS_SHOWN).map(({ key, address }) => (
              <li key={key}>
                <Button variant="link" onClick={() => pin({ kind: address.kind, key })}>
                  {titleOf(address.kind).title}
                </Button>{' '}
                <span className="soft">{subjectOf(address)}</span>
              </li>
            ))}
            {others.length > OTHERS_SHOWN && (
              <li className="soft">and {others.length - OTHERS_SHOWN} more</li>
            )}
          </ul>
        </Section>
      )}
      <Section title="Reading the chart">
        <p className="chart-key">
          <span data-key="active">active</span> <span data-key="taken">just taken</span>
        </p>
        <p className="soft">
          A dot marks where it starts. Numbered conditions are tried in order. Lines inside a state are
          handled without leaving it. Dashed parts run side by side.
        </p>
      </Section>
    </div>
  );
}

function stateWords(chart: ChartState, state: ActorAt | undefined): string {
  if (!state) return 'This run has no actor of this kind.';
  if (state.lastEventIndex === null) return 'Nothing has reached it yet.';
  if (!state.snapshot) return 'It is gone: its process has stopped.';
  const active = activeStates(state.snapshot);
  const activeWithin = ({ children }: ChartState): string =>
    children
      .filter(({ id }) => active.includes(id))
      .map((child) => (activeWithin(child) ? `${child.name} (${activeWithin(child)})` : child.name))
      .join(', ');
  return activeWithin(chart);
}

interface StepsProps {
  readonly chart: ChartState;
  readonly state: ActorAt;
  readonly event: RunEvent;
}

function Steps({ chart, state, event }: StepsProps) {
  const last = useRested(({ analysis }) => analysis.events[state.lastEventIndex ?? -1]);
  if (state.lastEventIndex !== event.index) {
    return (
      <p className="soft">
        This event does nothing to it.{' '}
        {last && (
          <Button variant="link" onClick={() => goToEvent(last)}>
            Go to its last step
          </Button>
        )}
      </p>
    );
  }
  if (state.taken.length === 0) return <p className="soft">It takes no transition.</p>;
  const states = statesIn(chart);
  const nameOf = (id: string) =>
    id === chart.id ? 'any state' : states.find((state) => state.id === id)?.name;
  const transitions = states.flatMap((state) => state.transitions);
  const taken = state.taken.flatMap((id) => transitions.filter((transition) => transition.id === id));
  return (
    <ol aria-label="Transitions taken">
      {taken.map(({ source, targets, trigger, condition }, index) => (
        <li key={index}>
          {targets.length > 0 ? `${nameOf(source)} → ${targets.map(nameOf).join(', ')}` : 'stays'}{' '}
          <span className="soft">
            {[trigger, condition.replace(/^\d+\. /, '')].filter(Boolean).join(', ')}
          </span>
        </li>
      ))}
    </ol>
  );
}

function written(value: unknown, cloud: CloudTraits): string {
  if (typeof value === 'string') return value === '' ? '""' : readableName(value);
  if (Array.isArray(value)) return `[${value.map((each) => written(each, cloud)).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${name}: ${name === 'call' ? nameOn(cloud, String(field)) : written(field, cloud)}`).join(', ')} }`;
}

function fieldsOf(snapshot: ActorAt['snapshot'], cloud: CloudTraits): Map<string, string> {
  const context: object = snapshot?.context ?? {};
  return new Map(Object.entries(context).map(([name, value]) => [name, written(value, cloud)]));
}

function Change({ from, to }: { readonly from?: string; readonly to: string }) {
  if (from === to) return <code>{to}</code>;
  return (
    <>
      <del>{from}</del> <ins>{to}</ins>
    </>
  );
}

function Context({ snapshot, before }: ActorAt) {
  const cloud = useCloud();
  const fields = fieldsOf(snapshot, cloud);
  const earlier = before ? fieldsOf(before, cloud) : fields;
  if (fields.size === 0) return null;
  return (
    <Section title="Context">
      <dl>
        {[...fields].map(([name, value]) => (
          <div key={name}>
            <dt className="soft">{spelledOut(name)}</dt>
            <dd>
              <Change from={earlier.get(name)} to={value} />
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
