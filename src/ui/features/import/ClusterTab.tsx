import { useEffect, useState } from 'react';
import type { ClusterStart } from '../../../import/cluster/index.ts';
import { differenceLines, foundWords, HEADINGS, stateWords } from '../../../import/cluster/words.ts';
import { counted, formatCount } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { Section } from '../../kit/Section.tsx';
import { Select } from '../../kit/Select.tsx';
import { loadCluster, openCluster, useCluster } from './clusterStore.ts';
import { useImport } from './importStore.ts';
import { KeepNames } from './KeepNames.tsx';
import './cluster-tab.css';

interface ClusterTabProps {
  readonly onClose: () => void;
}

function Sentences({ of }: { readonly of: readonly string[] }) {
  return (
    <ul className="import-reasons">
      {of.map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

function Folded({ title, lines }: { readonly title: string; readonly lines: readonly string[] }) {
  return (
    lines.length > 0 && (
      <details>
        <summary>
          {title} <span className="tag">{formatCount(lines.length)}</span>
        </summary>
        <Sentences of={lines} />
      </details>
    )
  );
}

function DrainForm({ nodes, onClose }: Pick<ClusterStart, 'nodes'> & ClusterTabProps) {
  const [chosen, setChosen] = useState<string>();
  const isBusy = useCluster((state) => state.isBusy);

  const node = nodes.find(({ name }) => name === chosen) ?? nodes[0];
  if (!node) return null;
  return (
    <Section title="What if I drain a node?">
      <div className="import-drain">
        <Select
          aria-label="Node to drain"
          value={node.name}
          options={nodes.map(({ name }) => [name, name])}
          onChange={setChosen}
        />
        <Button aria-disabled={isBusy} onClick={() => void openCluster(onClose, node.name)}>
          Drain
        </Button>
      </div>
      <p className="soft fine">
        It has {counted(node.volumeCount, 'volume')}
        {node.zone !== undefined && `, in ${node.zone}`}. The drain is simulated, and takes no account of CPU,
        memory or affinities.
      </p>
    </Section>
  );
}

export function ClusterTab({ onClose }: ClusterTabProps) {
  const sources = useImport((state) => state.sources);
  const keepNames = useImport((state) => state.keepNames);
  const { shown, isBusy, failure } = useCluster();
  useEffect(() => void loadCluster(sources, keepNames), [sources, keepNames]);
  const start = shown?.sources === sources ? shown.start : null;
  if (failure !== null) return <Callout tone="error">{failure}</Callout>;
  if (!start) return <p className="soft">Making a scenario of your cluster…</p>;

  const { remarks, realNames, differences } = start;
  return (
    <div className="import-cluster" aria-busy={isBusy}>
      <Section title="What was found">
        <p className="import-cluster-found">{foundWords(start)}</p>
        {start.cut !== null && <p>{start.cut}</p>}
        <p>{stateWords(start)}</p>
        <div className="row">
          <Button aria-disabled={isBusy} onClick={() => void openCluster(onClose)}>
            {differences.length > 0 ? 'Open the closest run' : 'Open as it is'}
          </Button>
        </div>
      </Section>
      {differences.length > 0 && (
        <Section title={HEADINGS.differences}>
          <Sentences of={differenceLines(start)} />
        </Section>
      )}
      <DrainForm nodes={start.nodes} onClose={onClose} />
      {remarks.history.length > 0 && (
        <Section title={HEADINGS.history}>
          <Sentences of={remarks.history} />
        </Section>
      )}
      <Section title="The scenario">
        <KeepNames />
        <p className="soft fine">
          Its link holds the shape of the cluster, its versions and its settings
          {keepNames
            ? ', with the names of its zones, nodes, claims, workloads and pods.'
            : ', and no real name.'}
        </p>
        <Folded title={HEADINGS.settings} lines={remarks.settings} />
        <Folded title={HEADINGS.leftOut} lines={remarks.leftOut} />
        <Folded
          title={HEADINGS.realNames}
          lines={realNames.map(({ model, real }) => `${model} is ${real}`)}
        />
      </Section>
    </div>
  );
}
