import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Overview } from '../../../import/inquiry.ts';
import { formatCount } from '../../../scenario/text.ts';
import { Cautions } from './Cautions.tsx';
import { ClusterTab } from './ClusterTab.tsx';
import { LogTimeline } from './LogTimeline.tsx';
import { NextSteps } from './NextSteps.tsx';
import { DiagnosisTab } from './DiagnosisTab.tsx';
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
  const cluster = overview.hasCluster && <ClusterTab onClose={onClose} />;
  const observedRun = reproduction?.observedRun ?? overview.observedRun;
  const contents: Record<ImportTab, ReactNode> = {
    diagnosis: reproduction ? <MatchTab {...reproduction} /> : <DiagnosisTab {...overview} />,
    cluster,
    events: <EventsTab {...overview.observedRun} />,
    volumes: <VolumesTab {...overview} />,
    sources: <SourcesTab {...overview} />,
  };
  const isTab = (id: string): id is ImportTab => id in contents;
  const volumeCount = overview.volumes.filter(({ id }) => id).length;
  const fileCount = overview.sources.filter(({ contents }) => !contents).length;

  return (
    <>
      <Headline overview={overview} onClose={onClose} />
      <Cautions {...overview} />
      {observedRun.marks.length === 0 ? (
        <div className="import-nothing">
          {cluster || <NextSteps steps={overview.nextSteps} />}
          <div>
            <SourcesTab {...overview} unfolded />
          </div>
        </div>
      ) : (
        <div className="import-body">
          <div className="import-stage">
            <LogTimeline key={overview.volume.id} observedRun={observedRun} />
            <SourceLines {...overview} observedRun={observedRun} />
          </div>
          <Tabs.Root
            className="panel"
            value={tab}
            onValueChange={(id) => isTab(id) && useImport.setState({ tab: id })}
          >
            <Tabs.List className="panel-tabs" aria-label="About the logs">
              <Tabs.Trigger value="diagnosis">{reproduction ? 'Match' : 'Diagnosis'}</Tabs.Trigger>
              {cluster && (
                <Tabs.Trigger value="cluster" className="import-cluster-tab">
                  Your cluster
                </Tabs.Trigger>
              )}
              <Tabs.Trigger value="events">Events</Tabs.Trigger>
              <Tabs.Trigger value="volumes">
                Volumes <span className="tag">{formatCount(volumeCount)}</span>
              </Tabs.Trigger>
              <Tabs.Trigger value="sources">
                Sources <span className="tag">{formatCount(fileCount)}</span>
              </Tabs.Trigger>
            </Tabs.List>
            {Object.entries(contents).map(([id, content]) => (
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
