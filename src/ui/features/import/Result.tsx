import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Overview } from '../../../import/inquiry.ts';
import { formatCount } from '../../../scenario/text.ts';
import { Cautions } from './Cautions.tsx';
import { LogTimeline } from './LogTimeline.tsx';
import { DiagnosisTab, NextSteps } from './DiagnosisTab.tsx';
import { EventsTab } from './EventsTab.tsx';
import { Headline } from './Headline.tsx';
import { useImport, type ImportTab } from './importStore.ts';
import { MatchTab } from './MatchTab.tsx';
import { SourceLines } from './SourceLines.tsx';
import { SourcesTab } from './SourcesTab.tsx';
import { VolumesTab } from './VolumesTab.tsx';

export function Result({ overview, onClose }: { readonly overview: Overview; readonly onClose: () => void }) {
  const reproduction = useImport((state) => state.reproduction);
  const tab = useImport((state) => state.tab);
  const observedRun = reproduction?.observedRun ?? overview.observedRun;
  const tabs: readonly (readonly [ImportTab, ReactNode, ReactNode])[] = [
    reproduction
      ? ['diagnosis', 'Match', <MatchTab key="match" reproduction={reproduction} />]
      : ['diagnosis', 'Diagnosis', <DiagnosisTab key="diagnosis" overview={overview} />],
    ['events', 'Events', <EventsTab key="events" observedRun={overview.observedRun} />],
    [
      'volumes',
      <Counted key="title" title="Volumes" count={overview.volumes.filter(({ id }) => id).length} />,
      <VolumesTab key="volumes" overview={overview} />,
    ],
    [
      'sources',
      <Counted key="title" title="Sources" count={overview.sources.length} />,
      <SourcesTab key="sources" overview={overview} />,
    ],
  ];
  const choose = (value: string) =>
    useImport.setState({ tab: tabs.find(([id]) => id === value)?.[0] ?? tab });

  return (
    <>
      <Headline overview={overview} onClose={onClose} />
      <Cautions overview={overview} />
      {observedRun.marks.length === 0 ? (
        <div className="import-nothing">
          <NextSteps steps={overview.nextSteps} />
          <div>
            <SourcesTab overview={overview} unfolded />
          </div>
        </div>
      ) : (
        <div className="import-body">
          <div className="import-stage">
            <LogTimeline key={overview.volume.id} observedRun={observedRun} />
            <SourceLines observedRun={observedRun} overview={overview} />
          </div>
          <Tabs.Root className="panel" value={tab} onValueChange={choose}>
            <Tabs.List className="panel-tabs" aria-label="About the logs">
              {tabs.map(([id, title]) => (
                <Tabs.Trigger key={id} value={id}>
                  {title}
                </Tabs.Trigger>
              ))}
            </Tabs.List>
            {tabs.map(([id, , content]) => (
              <Tabs.Content key={id} value={id} className="panel-content">
                {content}
              </Tabs.Content>
            ))}
          </Tabs.Root>
        </div>
      )}
    </>
  );
}

function Counted({ title, count }: { readonly title: string; readonly count: number }) {
  return (
    <>
      {title} <span className="tag">{formatCount(count)}</span>
    </>
  );
}
