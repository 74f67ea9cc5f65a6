import { Tabs } from 'radix-ui';
import { useEffect, type ComponentType, type ReactNode } from 'react';
import type { Analysis } from '../../judge/types.ts';
import { SmallCluster } from '../features/cluster/SmallCluster.tsx';
import { DowntimeList } from '../features/downtime/Downtime.tsx';
import { StoryTab } from '../features/guide/StoryTab.tsx';
import { Notes } from '../features/notes/Notes.tsx';
import { Guard } from '../kit/Guard.tsx';
import { MoreMenu } from '../kit/Menu.tsx';
import { onDemand, onFirstInput } from '../kit/onDemand.tsx';
import { useBuilder } from '../state/builderStore.ts';
import { Lagging } from '../state/Lagging.tsx';
import { createChoices, useOpenings } from '../state/openings.ts';
import { useRested } from '../state/restedStore.ts';
import { useView, type PanelTab } from '../state/viewStore.ts';
import './panel.css';

const MenuItem = onFirstInput(async () => (await import('../kit/MenuPopup.tsx')).MenuItem);
const Builder = onDemand(async () => (await import('../features/build/Builder.tsx')).Builder);
const EventTab = onDemand(async () => (await import('./EventTab.tsx')).EventTab);
const MachinesTab = onDemand<object>(
  async () => (await import('../features/machines/MachinesView.tsx')).MachinesView,
);
const LogsTab = onDemand<object>(async () => (await import('../features/logs/LogsView.tsx')).LogsView);
const EditsTab = onDemand(async () => (await import('../features/build/EditsTab.tsx')).EditsTab);
const StateTab = onDemand(async () => (await import('../features/explain/StateTab.tsx')).StateTab);
const ThingTab = onDemand(async () => (await import('./ThingTab.tsx')).ThingTab);
const RunTerminal = onDemand(async () => (await import('./RunTerminal.tsx')).RunTerminal);
const RemediesView = onDemand(
  async () => (await import('../features/remedies/RemediesView.tsx')).RemediesView,
);
const WhyView = onDemand(async () => (await import('../features/explain/WhyView.tsx')).WhyView);

const TABS: readonly { id: PanelTab; title: string; Content: ComponentType; Badge?: ComponentType }[] = [
  { id: 'story', title: 'Story', Content: StoryPlace },
  { id: 'event', title: 'Event', Content: EventTab },
  { id: 'terminal', title: 'Terminal', Content: RunTerminal },
  { id: 'state', title: 'State', Content: StateTab },
  { id: 'machines', title: 'Machines', Content: MachinesTab },
  { id: 'logs', title: 'Logs', Content: LogsTab },
  { id: 'edits', title: 'Edits', Content: EditsTab, Badge: EditCount },
];

/** These take the story's place, so that the row of tabs stays short. */
const IN_STORYS_PLACE: Partial<Record<PanelTab, ReactNode>> = {
  why: <WhyView />,
  remedies: <RemediesView />,
  thing: <ThingTab />,
};

/** The builder takes the panel's place, so that the timeline stays in view and in reach. */
export function SidePanel() {
  return useBuilder(({ open }) => open) ? <Builder /> : <Details />;
}

const ALWAYS_SHOWN: readonly PanelTab[] = ['story', 'event', 'terminal'];

const useTabChoice = createChoices<{ readonly last: PanelTab | null }>({ last: null });

/** The row has room for one tab from More: the open one, else Edits while one is dormant, else the one last chosen. */
function useFourthTab(tab: PanelTab): PanelTab | null {
  const { last } = useTabChoice();
  const warns = useRested(({ analysis }) => countDormant(analysis) > 0);
  const isFromMore = !ALWAYS_SHOWN.includes(tab);
  useEffect(() => {
    if (isFromMore) useTabChoice.setState({ last: tab });
  }, [isFromMore, tab]);
  return isFromMore ? tab : warns ? 'edits' : last;
}

function Details() {
  const tab = useRested((state) => (IN_STORYS_PLACE[state.tab] ? 'story' : state.tab));
  const inLanes = useRested(({ view }) => view === 'lanes');
  const fourth = useFourthTab(tab);
  const shown = TABS.filter(({ id }) => ALWAYS_SHOWN.includes(id) || id === fourth);
  const opening = useOpenings();
  const choose = (value: string) => useView.setState({ tab: TABS.find(({ id }) => id === value)?.id ?? tab });
  return (
    <Tabs.Root asChild value={tab} onValueChange={choose}>
      <aside className="panel">
        <div className="panel-head">
          <Tabs.List className="panel-tabs" aria-label="Details">
            {shown.map(({ id, title, Badge }) => (
              <Tabs.Trigger key={id} value={id} onClick={() => choose(id)}>
                {title} {Badge && <Badge />}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <MoreMenu of="tabs" variant="quiet">
            {TABS.filter(({ id }) => !ALWAYS_SHOWN.includes(id)).map(({ id, title, Badge }) => (
              <MenuItem key={id} current={id === tab} detail={Badge && <Badge />} onSelect={() => choose(id)}>
                {title}
              </MenuItem>
            ))}
          </MoreMenu>
        </div>
        {shown.map(({ id, Content }) => (
          <Tabs.Content key={`${id} ${opening}`} value={id} className="panel-content">
            <Guard name="This tab">
              <Content />
            </Guard>
          </Tabs.Content>
        ))}
        {inLanes && (tab === 'story' || tab === 'event') && (
          <Guard name="The small picture">
            <SmallCluster />
          </Guard>
        )}
        <Lagging />
      </aside>
    </Tabs.Root>
  );
}

function StoryPlace() {
  const aside = useRested(({ tab }) => IN_STORYS_PLACE[tab]);
  if (aside) return aside;
  return (
    <StoryTab>
      <DowntimeList />
      <Notes />
    </StoryTab>
  );
}

function countDormant({ edits }: Analysis): number {
  return edits.filter(({ status }) => status === 'dormant').length;
}

function EditCount() {
  const edits = useRested((state) => state.analysis.edits);
  const dormant = useRested(({ analysis }) => countDormant(analysis));
  if (edits.length === 0) return null;
  if (dormant === 0) return <span className="tag">{edits.length}</span>;
  return (
    <span className="tag tag-warning" title={`${dormant} dormant`}>
      {edits.length}*<span className="visually-hidden"> {dormant} dormant</span>
    </span>
  );
}
