import { memo, useEffect, useRef, useState, type Ref } from 'react';
import { clusterCloudOf } from '../../../cluster/clouds.ts';
import { complete } from '../../../cluster/terminal/complete.ts';
import type { Line, Session } from '../../../cluster/terminal/shell.ts';
import { visible } from '../../../explain/export/visible.ts';
import { counted, formatCount } from '../../../scenario/text.ts';
import { Prompt, type PromptHandle } from './Prompt.tsx';
import './terminal.css';

/** One thing that was typed, and its answer. */
export interface Exchange {
  readonly typed: string;
  readonly host: string | null;
  /** When it was answered, in words. */
  readonly when: string;
  readonly lines: readonly Line[];
}

interface TerminalProps {
  readonly exchanges: readonly Exchange[];
  /** Where the next command is typed. */
  readonly session: Session;
  readonly onEnter: (typed: string) => void;
  /** A real terminal does not say which lines mislead. */
  readonly showsCautions?: boolean;
  readonly ref?: Ref<PromptHandle>;
}

const MOST_LINES = 1000;
const MOST_EXCHANGES = 200;
const MOST_LINES_READ_OUT = 12;

export function Terminal({ exchanges, session, onEnter, showsCautions = false, ref }: TerminalProps) {
  const [cleared, setCleared] = useState(0);
  const [choices, setChoices] = useState<readonly string[]>([]);
  const screen = useRef<HTMLDivElement>(null);
  const first = Math.max(Math.min(cleared, exchanges.length), exchanges.length - MOST_EXCHANGES);

  useEffect(() => {
    screen.current?.scrollTo({ left: 0, top: screen.current.scrollHeight });
  }, [exchanges, choices]);

  function enter(typed: string): void {
    setChoices([]);
    if (typed.trim() === 'clear') setCleared(exchanges.length);
    else if (typed.trim() !== '') onEnter(typed);
  }

  function completed(text: string): string {
    const completion = complete(text, session);
    setChoices(completion.choices.length > 1 ? completion.choices : []);
    return completion.text;
  }

  return (
    <div className="terminal">
      <div ref={screen} className="terminal-screen" role="region" aria-label="Terminal output" tabIndex={0}>
        {first === exchanges.length && (
          <p className="terminal-remark">
            Type kubectl, {clusterCloudOf(session.run).tool.prefix} or ssh NODE, or help. Nothing is really
            executed.
          </p>
        )}
        {exchanges.slice(first).map((exchange, place) => (
          <Shown key={first + place} exchange={exchange} showsCautions={showsCautions} />
        ))}
        {choices.length > 0 && <p className="terminal-remark">{choices.join('   ')}</p>}
      </div>
      <Prompt
        ref={ref}
        label={promptOf(session.host)}
        history={exchanges.map(({ typed }) => typed)}
        onEnter={enter}
        onTab={completed}
      />
      <p className="visually-hidden" role="status" aria-label="Answer">
        {choices.length > 0 ? choices.join(', ') : spoken(exchanges.at(-1))}
      </p>
    </div>
  );
}

function promptOf(host: string | null): string {
  return host === null ? '$' : `${host} $`;
}

/** A long answer is left to be read in the output, where each command is a heading. */
function spoken(exchange: Exchange | undefined): string {
  if (!exchange) return '';
  const { lines, when } = exchange;
  const said =
    lines.length > MOST_LINES_READ_OUT
      ? `${counted(lines.length, 'line')}, in the terminal output.`
      : lines.map(({ text }) => text).join('\n');
  return `${said || 'Done.'} (${when})`;
}

const Shown = memo(function Shown({
  exchange,
  showsCautions,
}: {
  readonly exchange: Exchange;
  readonly showsCautions: boolean;
}) {
  const { typed, host, when, lines } = exchange;
  return (
    <>
      <h3 className="terminal-typed">
        <span>
          {promptOf(host)} {typed}
        </span>{' '}
        <time>{when}</time>
      </h3>
      {lines.length > MOST_LINES && (
        <p className="terminal-remark">
          These are the last {formatCount(MOST_LINES)} lines. Pipe into head or grep for others.
        </p>
      )}
      {lines.slice(-MOST_LINES).map(({ text, from, caution }, place) => (
        <div key={place} className={from === 'volrace' ? 'terminal-remark' : `terminal-${from}`}>
          {text.split('\t').map(visible).join('\t') || '\n'}
          {showsCautions && caution && <p className="terminal-caution">Misleading. {caution}</p>}
        </div>
      ))}
    </>
  );
});
