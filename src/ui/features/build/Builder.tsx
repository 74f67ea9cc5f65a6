import { FilePlus, X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ComponentType } from 'react';
import { explainEvent } from '../../../explain/explain-event.ts';
import { formatTime } from '../../../scenario/text.ts';
import { useInitialFocus } from '../../kit/focus.ts';
import { FaultMenu } from '../../timeline/editing/FaultMenu.tsx';
import { Button } from '../../kit/Button.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import { useOpenings } from '../../state/openings.ts';
import { Lagging } from '../../state/Lagging.tsx';
import { useRested } from '../../state/restedStore.ts';
import { SavedTab } from './storage/SavedTab.tsx';
import { selectedEvent, useWorkbench } from '../../state/store.ts';
import { closeBuilder, openBuilder, useBuilder, type BuilderTab } from '../../state/builderStore.ts';
import { BUILD_BUTTON_ID } from './BuildMenu.tsx';
import { blankScenario } from '../../state/changes/fresh.ts';
import { ClusterTab } from './tabs/ClusterTab.tsx';
import { StepsTab } from './tabs/StepsTab.tsx';
import { SwitchesTab } from './tabs/SwitchesTab.tsx';
import { TimingsTab } from './tabs/TimingsTab.tsx';
import './builder.css';

const YamlTab = onDemand(async () => (await import('./yaml/YamlTab.tsx')).YamlTab);

const TABS: readonly { id: BuilderTab; title: string; Content: ComponentType }[] = [
  { id: 'cluster', title: 'Cluster', Content: ClusterTab },
  { id: 'steps', title: 'Steps', Content: StepsTab },
  { id: 'switches', title: 'Switches', Content: SwitchesTab },
  { id: 'timings', title: 'Timings', Content: TimingsTab },
  { id: 'yaml', title: 'YAML', Content: YamlTab },
  { id: 'saved', title: 'Saved', Content: SavedTab },
];

function startBlank(): void {
  const { scenario, open } = useWorkbench.getState();
  open({ scenario: blankScenario(scenario) });
  openBuilder('cluster');
}

function close(): void {
  closeBuilder();
  document.getElementById(BUILD_BUTTON_ID)?.focus();
}

export function Builder() {
  const tab = useBuilder((state) => state.tab);
  const halfTyped = useBuilder(({ typed }) => typed?.applied === false);
  const openings = useOpenings();
  // The whole timeline lies between the Build button and this panel in the tab order.
  const heading = useInitialFocus<HTMLHeadingElement>();

  return (
    <Tabs.Root
      asChild
      value={tab}
      onValueChange={(value) => openBuilder(TABS.find(({ id }) => id === value)?.id)}
    >
      <aside className="panel builder" aria-label="Builder">
        <div className="builder-heading">
          <h2 ref={heading} tabIndex={-1}>
            Build a scenario
          </h2>
          <Button variant="quiet" icon={FilePlus} onClick={startBlank}>
            Start from blank
          </Button>
          <Button variant="quiet" icon={X} aria-label="Close the builder" onClick={close} />
        </div>
        <Tabs.List className="panel-tabs" aria-label="Parts of the scenario">
          {TABS.map(({ id, title }) => (
            <Tabs.Trigger key={id} value={id}>
              {title}
              {id === 'yaml' && halfTyped && tab !== id && (
                <span className="trouble" role="img" aria-label="not applied" title="The text is not applied">
                  *
                </span>
              )}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {TABS.map(({ id, Content }) => (
          <Tabs.Content key={id} value={id} className="panel-content">
            {/* Saved lists the same things for every scenario, and holds the button that opened this one. */}
            <Content key={id === 'saved' ? id : openings} />
          </Tabs.Content>
        ))}
        <SelectedEvent />
        <Lagging />
      </aside>
    </Tabs.Root>
  );
}

/** The builder hides the Event tab, so a fault can be put on the selected event from here. */
function SelectedEvent() {
  const analysis = useRested((state) => state.analysis);
  const event = useRested(selectedEvent);
  if (!event) return null;
  return (
    <section className="builder-selection" aria-label="Selected event">
      <p>
        <b>{event.label}</b> <span className="soft">at {formatTime(event.atMs)}</span>
      </p>
      <Button variant="link" onClick={close}>
        Details
      </Button>
      <div className="row">
        <FaultMenu key={event.id} event={event} kinds={explainEvent(analysis, event).faults} />
      </div>
    </section>
  );
}
