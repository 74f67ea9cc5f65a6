import { useMemo, useState } from 'react';
import type { Wait } from '../../../explain/waits/wait.ts';
import { waitersAt, type Waiter } from '../../../explain/waits/waiting.ts';
import type { Position } from '../../../judge/history/position.ts';
import type { Analysis } from '../../../judge/types.ts';
import { Glossed } from '../../kit/glossary/Glossed.tsx';
import { Button } from '../../kit/Button.tsx';
import { Section } from '../../kit/Section.tsx';
import { Select } from '../../kit/Select.tsx';
import { goToEvent } from '../../state/navigate.ts';
import './explain.css';

function keyOf({ kind, name }: Waiter): string {
  return `${kind} ${name}`;
}

interface WaitingProps {
  readonly analysis: Analysis;
  readonly position: Position;
}

export function Waiting({ analysis, position }: WaitingProps) {
  const waiters = useMemo(() => waitersAt(analysis, position), [analysis, position]);
  const [chosen, setChosen] = useState<string | null>(null);
  const waiter = waiters.find((each) => keyOf(each) === chosen) ?? waiters[0];
  if (!waiter) return null;
  return (
    <Section title="Why is it waiting?">
      <Select
        aria-label="Pod or volume"
        value={keyOf(waiter)}
        options={waiters.map((each) => [keyOf(each), `${keyOf(each)}: ${each.status}`])}
        onChange={setChosen}
      />
      {waiter.waits.length === 0 ? (
        <p className="soft">{waiter.name} waits for nothing at this moment.</p>
      ) : (
        <Chain waits={waiter.waits} />
      )}
    </Section>
  );
}

/** The same for one pod or volume, and only while it waits. */
export function WaitsOf({ analysis, position, kind, name }: WaitingProps & Pick<Waiter, 'kind' | 'name'>) {
  const waits = waitersAt(analysis, position).find((each) => each.kind === kind && each.name === name)?.waits;
  if (!waits?.length) return null;
  return (
    <Section title="Why is it waiting?">
      <Chain waits={waits} />
    </Section>
  );
}

function Chain({ waits }: Pick<Waiter, 'waits'>) {
  return (
    <ol className="plain-list chain">
      {waits.map((wait, index) => (
        <WaitItem key={index} wait={wait} />
      ))}
    </ol>
  );
}

function WaitItem({ wait: { guard, release, event, endless } }: { readonly wait: Wait }) {
  return (
    <li data-endless={endless}>
      <Glossed text={guard} /> <span className={endless ? 'trouble' : 'soft'}>{release}</span>{' '}
      {event && (
        <Button variant="link" onClick={() => goToEvent(event)}>
          Go there
        </Button>
      )}
    </li>
  );
}
