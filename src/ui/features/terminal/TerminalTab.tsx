import { useRef, useState, type ReactNode } from 'react';
import { checksAt } from '../../../cluster/runbook/checks.ts';
import { answer, entriesIn } from '../../../cluster/terminal/interpret.ts';
import type { Session } from '../../../cluster/terminal/shell.ts';
import { positionAt } from '../../../judge/history/position.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { Button } from '../../kit/Button.tsx';
import type { PromptHandle } from '../../kit/terminal/Prompt.tsx';
import { Terminal, type Exchange } from '../../kit/terminal/Terminal.tsx';
import { scrubTo } from '../../state/navigate.ts';
import { createChoices } from '../../state/openings.ts';
import { useRested } from '../../state/restedStore.ts';
import { useWorkbench, type Workbench } from '../../state/store.ts';
import { WidenButton, WideView } from '../../state/WideView.tsx';
import './terminal-tab.css';

const useTerminal = createChoices<{ readonly exchanges: readonly Exchange[]; readonly host: string | null }>({
  exchanges: [],
  host: null,
});

function sessionOf({ analysis, playheadMs, selection }: Workbench, host: string | null): Session {
  return { run: analysis.run, ...positionAt(analysis, playheadMs, selection), host };
}

function enter(typed: string): void {
  const [workbench, { exchanges, host }] = [useWorkbench.getState(), useTerminal.getState()];
  const before = sessionOf(workbench, host);
  const { lines, actions, session } = answer(before, typed);
  if (actions.length > 0) workbench.edit(session.run.scenario);
  if (session.atMs !== before.atMs) {
    workbench.select(null);
    scrubTo(session.atMs);
  }
  const when = formatInstant(workbench.scenario, before.atMs);
  useTerminal.setState({ exchanges: [...exchanges, { typed, host, when, lines }], host: session.host });
}

export function TerminalTab({ children }: { readonly children: ReactNode }) {
  const { exchanges, host } = useTerminal();
  const session = sessionOf(useRested(), host);
  const prompt = useRef<PromptHandle>(null);
  const [suggested, setSuggested] = useState({ count: 0, say: '', after: -1 });

  function suggest(): void {
    const checks = checksAt(session);
    const check = checks[suggested.count % checks.length];
    if (!check) return;
    setSuggested({ count: suggested.count + 1, say: check.say, after: exchanges.length });
    prompt.current?.offer(check.command);
  }

  return (
    <WideView className="terminal-tab">
      <Terminal
        ref={prompt}
        exchanges={exchanges}
        session={session}
        onEnter={(typed) => entriesIn(typed).forEach(enter)}
        showsCautions
      />
      <p className="soft fine" aria-live="polite">
        {exchanges.length <= suggested.after + 1 && suggested.say
          ? suggested.say
          : 'Commands answer as of the playhead. One that changes something becomes a dot you can drag.'}
      </p>
      <div className="wide-view-bar">
        <Button onClick={() => enter('sleep 60')}>Wait 1 min</Button>
        <Button onClick={suggest}>Suggest a check</Button>
        <WidenButton />
      </div>
      {children}
    </WideView>
  );
}
