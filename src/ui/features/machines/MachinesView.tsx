import { useMemo } from 'react';
import { actorAt, actorsIn, actorsOf, type ActorHistory } from '../../../explain/charts/actor-history.ts';
import { titleOf } from '../../../explain/charts/titles.ts';
import { positionAt } from '../../../judge/history/position.ts';
import { Option } from '../../kit/Option.tsx';
import { useRested } from '../../state/restedStore.ts';
import { WidenButton, WideView } from '../../state/WideView.tsx';
import { ActorFacts } from './ActorFacts.tsx';
import { KindPicker, SubjectPicker } from './ActorPicker.tsx';
import { ChartPane } from './ChartPane.tsx';
import { pin, useMachines, type Choice } from './machinesStore.ts';
import { useChart } from './useChart.ts';
import './machines.css';

/** A pinned actor that an edit has removed gives way to another of its kind. */
function choose(
  pinned: Choice | null,
  leading: ActorHistory | undefined,
  members: readonly ActorHistory[],
  usualKind: string,
) {
  const kind = pinned?.kind ?? leading?.address.kind ?? usualKind;
  const member =
    members.find(({ key }) => key === pinned?.key) ?? members.find(({ address }) => address.kind === kind);
  return { kind, member };
}

export function MachinesView() {
  const { run, events } = useRested((state) => state.analysis);
  const index = useRested((state) => positionAt(state.analysis, state.playheadMs, state.selection).index);
  const { pinned, showActions, overview } = useMachines();

  const { reached, members } = useMemo(() => {
    const actors = actorsOf(run.trace);
    const event = run.trace.events[index];
    const inEvent = (event ? actorsIn(event) : []).flatMap((key) => actors.get(key) ?? []);
    return { reached: inEvent, members: [...new Set([...inEvent, ...actors.values()])] };
  }, [run, index]);
  const { kind, member } = useMemo(
    () => choose(pinned, reached[0], members, run.config.cloud.volumeKind),
    [pinned, reached, members, run],
  );
  const state = useMemo(() => member && actorAt(member, index), [member, index]);
  const { chart, highlights } = useChart(kind, state);
  const others = reached.filter((other) => other !== member);
  const shown = { kind, key: member?.key ?? null };
  return (
    <WideView className="machines">
      <div className="wide-view-bar">
        <KindPicker shown={shown} members={members} />
        <SubjectPicker shown={shown} members={members} />
        <WidenButton />
      </div>
      <div className="wide-view-options">
        <Option label="Follow" checked={pinned === null} onChange={(follow) => pin(follow ? null : shown)} />
        <Option
          label="Actions"
          checked={showActions}
          onChange={(on) => useMachines.setState({ showActions: on })}
        />
        <Option
          label="Whole chart"
          checked={overview}
          onChange={(on) => useMachines.setState({ overview: on })}
        />
      </div>
      {chart && highlights ? (
        <div className="machine-body">
          <ChartPane chart={chart} title={titleOf(kind).title} highlights={highlights} />
          <ActorFacts chart={chart} state={state} event={events[index]} others={others} />
        </div>
      ) : (
        <p className="soft">This version has no such machine.</p>
      )}
    </WideView>
  );
}
