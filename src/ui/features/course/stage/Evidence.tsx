import { Tabs } from 'radix-ui';
import { useMemo } from 'react';
import { evidenceOf, type EvidenceLine } from '../../../../course/evidence.ts';
import { runOf } from '../../../../course/judging.ts';
import type { DiagnoseStep } from '../../../../course/lessons/types.ts';
import { formatSpan } from '../../../../scenario/text.ts';
import { useBorrowed } from '../borrowed.ts';
import './evidence.css';

/** What someone on call would have: kubectl's output and the logs, and no lanes. */
export function Evidence({ step, showClues }: { readonly step: DiagnoseStep; readonly showClues: boolean }) {
  const { madeUp } = useBorrowed();
  const exhibits = useMemo(() => evidenceOf(runOf(step.scenario), step.atMs), [step]);
  const isClue = ({ text }: EvidenceLine) => showClues && step.clues.some((clue) => text.includes(clue));
  const opening = Math.max(
    exhibits.findIndex(({ lines }) => lines.some(isClue)),
    0,
  );

  return (
    <Tabs.Root key={String(showClues)} asChild defaultValue={String(opening)}>
      <section className="evidence" aria-label="Evidence">
        <Tabs.List aria-label="Commands and logs">
          {exhibits.map(({ title, lines }, place) => (
            <Tabs.Trigger key={title} className="box" value={String(place)}>
              {title} {lines.some(isClue) && <span className="tag tag-warning">clue</span>}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {exhibits.map(({ title, lines }, place) => (
          <Tabs.Content key={title} value={String(place)}>
            {lines.map((line, index) => (
              <p key={index} data-warning={line.warning} data-clue={isClue(line)}>
                {isClue(line) && <span className="tag tag-warning">clue</span>}
                {line.text}
                {line.count > 1 && <span className="tag">{line.count} like it</span>}
              </p>
            ))}
          </Tabs.Content>
        ))}
        <footer className="soft fine">
          <span>Collected {formatSpan(step.atMs)} into the run.</span>
          {madeUp(step.scenario)}
        </footer>
      </section>
    </Tabs.Root>
  );
}
