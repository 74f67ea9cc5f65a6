import { useWorkbench } from '../../../state/store.ts';
import { attempt } from '../../../state/attempt.ts';
import { reread } from '../../../../scenario/reread.ts';
import { TextControl } from '../forms/controls.tsx';
import { ItemList } from '../forms/ItemList.tsx';

export function ClusterTab() {
  const title = useWorkbench((state) => state.scenario.title);
  const startsAt = useWorkbench((state) => state.scenario.startsAt);
  const otherNodes = useWorkbench((state) => state.scenario.otherNodes);
  return (
    <>
      <TextControl
        label="Title"
        value={title}
        unset="Untitled scenario"
        onCommit={(next) => attempt((scenario) => reread(scenario, { title: next }))}
      />
      <TextControl
        label="Starts at"
        value={startsAt}
        unset="no wall-clock time"
        help="The date, time and zone of 0 s, such as 2026-03-14 09:26 UTC."
        onCommit={(next) => attempt((scenario) => reread(scenario, { startsAt: next }))}
      />
      <ItemList list="nodes" title="Nodes" />
      <TextControl
        label="Other nodes"
        value={otherNodes?.toString()}
        unset="many"
        help="Healthy nodes beyond those listed, which take no pods. With few, a mass outage stops evictions."
        onCommit={(next) => attempt((scenario) => reread(scenario, { otherNodes: next }))}
      />
      <ItemList
        list="volumes"
        title="Volumes"
        empty="None at the start. Each is made by a Create claim under Steps."
      />
      <ItemList
        list="pods"
        title="Pods running at the start"
        empty="None. A pod here starts with its volumes attached and mounted. To watch an attach, create a pod under Steps."
      />
      <ItemList
        list="workloads"
        title="Workloads"
        empty="None. Add one to give pods a disruption budget or a rollout strategy."
      />
    </>
  );
}
