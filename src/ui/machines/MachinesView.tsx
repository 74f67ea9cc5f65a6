import { useMemo } from 'react';
import { actorsIn, castOf, standingOf, type CastMember, type Standing } from '../../explain/charts/cast.ts';
import { chartOf, statesIn, type ChartState } from '../../explain/charts/chart.ts';
import { activeStates } from '../../explain/charts/replay.ts';
import { KINDS_BY_COMPONENT, titleOf } from '../../explain/charts/titles.ts';
import { positionAt } from '../../judge/history/position.ts';
import type { RunEvent } from '../../judge/types.ts';
import { actorKinds } from '../../model/components.ts';
import { configOf } from '../../model/config.ts';
import { toEc2 } from '../../model/providers/aws/ec2/addresses.ts';
import { useRested } from '../restedStore.ts';
import { ActorFacts } from './ActorFacts.tsx';
import { KindPicker, SubjectPicker } from './ActorPicker.tsx';
import type { Highlights } from './Chart.tsx';
import { ChartPane } from './ChartPane.tsx';
import { pin, useMachines, type Choice } from './machinesStore.ts';
import { Option } from './Option.tsx';
import { WidenButton, WideView } from './WideView.tsx';
import './machines.css';

function highlightsOf(chart: ChartState, standing: Standing | undefined): Highlights {
  const taken = new Set(standing?.taken);
  const leaving = statesIn(chart).filter(({ transitions }) =>
    transitions.some(({ id, targets }) => taken.has(id) && targets.length > 0),
  );
  return {
    taken,
    active: new Set(standing?.snapshot ? activeStates(standing.snapshot) : []),
    left: new Set(leaving.map(({ id }) => id)),
  };
}

/** A pinned actor that an edit has removed gives way to another of its kind. */
function choose(pinned: Choice | null, leading: CastMember | undefined, members: readonly CastMember[]) {
  const kind = pinned?.kind ?? leading?.address.kind ?? toEc2.volume.kind;
  const member =
    members.find(({ key }) => key === pinned?.key) ?? members.find(({ address }) => address.kind === kind);
  return { kind, member };
}

export function MachinesView() {
  const { run, events } = useRested((state) => state.analysis);
  const index = useRested((state) => positionAt(state.analysis, state.playheadMs, state.selection).index);
  const { pinned, showActions, overview } = useMachines();
  // A drag keeps these three, so the machines are not built and laid out again on each of its frames.
  const { profile, switches, timings } = run.scenario;
  const kinds = useMemo(
    () => actorKinds(configOf({ profile, switches, timings })),
    [profile, switches, timings],
  );

  const { reached, members } = useMemo(() => {
    const cast = castOf(run.trace);
    const event = run.trace.events[index];
    const inEvent = (event ? actorsIn(event) : []).flatMap((key) => cast.get(key) ?? []);
    return { reached: inEvent, members: [...new Set([...inEvent, ...cast.values()])] };
  }, [run, index]);
  const { kind, member } = choose(pinned, reached[0], members);
  const machine = kinds.find(({ name }) => name === kind)?.machine;
  const shown = { kind, key: member?.key ?? null };
  return (
    <WideView className="machines">
      <div className="wide-view-bar">
        <KindPicker shown={shown} members={members} components={KINDS_BY_COMPONENT} />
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
      {machine ? (
        <Body
          chart={chartOf(machine)}
          title={titleOf(kind).title}
          member={member}
          event={events[index]}
          reached={reached}
        />
      ) : (
        <p className="soft">This version has no such machine.</p>
      )}
    </WideView>
  );
}

interface BodyProps {
  readonly chart: ChartState;
  readonly title: string;
  readonly member: CastMember | undefined;
  readonly event: RunEvent | undefined;
  readonly reached: readonly CastMember[];
}

function Body({ chart, title, member, event, reached }: BodyProps) {
  const index = event?.index ?? -1;
  const standing = useMemo(() => member && standingOf(member, index), [member, index]);
  const highlights = useMemo(() => highlightsOf(chart, standing), [chart, standing]);
  return (
    <div className="machine-body">
      <ChartPane chart={chart} title={title} highlights={highlights} />
      <ActorFacts
        chart={chart}
        standing={standing}
        event={event}
        others={reached.filter((other) => other !== member)}
      />
    </div>
  );
}
