import type { Reproduction } from '../../../import/inquiry.ts';
import { profileOf } from '../../../versions/profiles.ts';
import { Section } from '../../kit/Section.tsx';
import { VerdictWord } from '../../kit/badges.tsx';
import { MarkList } from './EventsTab.tsx';
import { useImport } from './importStore.ts';
import { KeepNames } from './KeepNames.tsx';

const OUTCOMES = [
  ['missing', 'Not in the run'],
  ['reordered', 'In the run, in another order'],
  ['matched', 'Matched'],
] as const;

export function MatchTab(reproduction: Reproduction) {
  const keepNames = useImport((state) => state.keepNames);
  const { scenario, verdict, summary, circumstances, events, nodes, observedRun } = reproduction;
  return (
    <>
      <Section title={`The run, on ${profileOf(scenario).title}`}>
        <p>
          <VerdictWord verdict={verdict} /> {summary}
        </p>
        <p className="soft">
          {circumstances} Its steps and faults are assumed, and other causes can leave the same lines.
        </p>
      </Section>
      <Section title="Names">
        {nodes.map(([model, real]) => (
          <p key={model}>
            {model} stands for {real}.
          </p>
        ))}
        <KeepNames />
        <p className="soft fine">
          Its link holds no log text
          {keepNames ? ', but will name the volume, nodes and pods.' : ' and no real name.'}
        </p>
      </Section>
      {OUTCOMES.map(([outcome, title]) => {
        const ids = new Set(events.filter((event) => event.outcome === outcome).map(({ id }) => id));
        return (
          ids.size > 0 && (
            <Section key={outcome} title={title}>
              <MarkList marks={observedRun.marks.filter(({ id }) => ids.has(id))} />
            </Section>
          )
        );
      })}
    </>
  );
}
