import { MadeUp } from '../features/logs/MadeUp.tsx';
import { TerminalTab } from '../features/terminal/TerminalTab.tsx';
import { useRested } from '../state/restedStore.ts';

export function RunTerminal() {
  return (
    <TerminalTab>
      <MadeUp scenario={useRested(({ scenario }) => scenario)} />
    </TerminalTab>
  );
}
