import { Tabs } from 'radix-ui';
import type { ComponentType } from 'react';
import { useBuilder } from '../build/builderStore.ts';
import { Guard } from '../kit/Guard.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { LogsTab } from '../logs/LogsTab.tsx';
import { MachinesTab } from '../machines/MachinesTab.tsx';
import { useOpenings } from '../openings.ts';
import { useRested } from '../restedStore.ts';
import { useView, type PanelTab } from '../viewStore.ts';
import { EditsTab } from './EditsTab.tsx';
import { EventTab } from './EventTab.tsx';
import { StoryTab } from './StoryTab.tsx';
import { Veil } from './Veil.tsx';
import './panel.css';

const Builder = onDemand(async () => (await import('../build/Builder.tsx')).Builder);
const StateTab = onDemand(async () => (await import('../explain/StateTab.tsx')).StateTab);
const WhyView = onDemand(async () => (await import('../explain/WhyView.tsx')).WhyView);

const TABS: readonly { id: PanelTab; title: string; Content: ComponentType; Badge?: ComponentType }[] = [
  { id: 'story', title: 'Story', Content: StoryOrWhy },
  { id: 'event', title: 'Event', Content: EventTab },
  { id: 'state', title: 'State', Content: StateTab },
  { id: 'machines', title: 'Machines', Content: MachinesTab },
  { id: 'logs', title: 'Logs', Content: LogsTab },
  { id: 'edits', title: 'Edits', Content: EditsTab, Badge: EditCount },
];

/** The builder takes the panel's place, so that the timeline stays in view and in reach. */
export function SidePanel() {
  return useBuilder(({ open }) => open) ? <Builder /> : <Details />;
}

function Details() {
  const tab = useRested((state) => state.tab);
  const opening = useOpenings();
  const choose = (value: string) => useView.setState({ tab: TABS.find(({ id }) => id === value)?.id ?? tab });
  return (
    <Tabs.Root asChild value={tab === 'why' ? 'story' : tab} onValueChange={choose}>
      <aside className="panel panel-details">
        <Tabs.List className="panel-tabs" aria-label="Details">
          {TABS.map(({ id, title, Badge }) => (
            <Tabs.Trigger key={id} value={id}>
              {title} {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {TABS.map(({ id, Content }) => (
          <Tabs.Content key={`${id} ${opening}`} value={id} className="panel-content">
            <Guard name="This tab">
              <Content />
            </Guard>
          </Tabs.Content>
        ))}
        <Veil />
      </aside>
    </Tabs.Root>
  );
}

/** "Why?" takes the story's place, so that the row of tabs stays short. */
function StoryOrWhy() {
  return useRested(({ tab }) => tab === 'why') ? <WhyView /> : <StoryTab />;
}

function EditCount() {
  const edits = useRested((state) => state.analysis.edits);
  const dormant = edits.filter(({ status }) => status === 'dormant').length;
  if (edits.length === 0) return null;
  if (dormant === 0) return <span className="tag">{edits.length}</span>;
  return (
    <span className="tag tag-warning" title={`${dormant} dormant`}>
      {edits.length}*<span className="visually-hidden"> {dormant} dormant</span>
    </span>
  );
}
