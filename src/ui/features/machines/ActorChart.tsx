import { useState } from 'react';
import { addressKey } from '../../../engine/effects.ts';
import type { Address } from '../../../engine/outputs.ts';
import { actorAt, actorsOf } from '../../../explain/charts/actor-history.ts';
import { titleOf } from '../../../explain/charts/titles.ts';
import { podName } from '../../../model/api-server/pod-identity.ts';
import { Button } from '../../kit/Button.tsx';
import { Section } from '../../kit/Section.tsx';
import { Select } from '../../kit/Select.tsx';
import { useRested } from '../../state/restedStore.ts';
import { useView } from '../../state/viewStore.ts';
import { ChartPane } from './ChartPane.tsx';
import { pin } from './machinesStore.ts';
import { useChart } from './useChart.ts';
import './machines.css';

/** The statechart of one of some actors, just after the event `index`. Those that the run lacks are left out. */
export function ActorChart({
  addresses,
  index,
}: {
  readonly addresses: readonly Address[];
  readonly index: number;
}) {
  const actors = actorsOf(useRested(({ analysis }) => analysis.run.trace));
  const members = addresses.flatMap((address) => actors.get(addressKey(address)) ?? []);
  const [chosen, setChosen] = useState('');
  const member = members.find(({ key }) => key === chosen) ?? members[0];
  const state = member && actorAt(member, index);
  const { chart, highlights } = useChart(member?.address.kind ?? '', state);
  if (!member || !chart || !highlights) return null;
  const {
    key,
    address: { kind },
  } = member;
  const openLarger = () => {
    pin({ kind, key });
    useView.setState({ tab: 'machines' });
  };
  return (
    <Section title="Statechart">
      <Select
        aria-label="Part"
        value={key}
        options={members.map((each) => [
          each.key,
          [titleOf(each.address.kind).title, ...each.address.names.map(podName)].join(' · '),
        ])}
        onChange={setChosen}
      />
      <div className="actor-chart">
        <ChartPane chart={chart} title={titleOf(kind).title} highlights={highlights} />
      </div>
      <p>
        <Button variant="link" onClick={openLarger}>
          Open it in Machines
        </Button>
      </p>
    </Section>
  );
}
