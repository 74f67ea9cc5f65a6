import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button } from './Button.tsx';
import './command-line.css';

interface CommandLineProps {
  readonly command: string;
  /** What to look for in its output. */
  readonly shows?: string;
}

/** A command to copy. */
export function CommandLine({ command, shows }: CommandLineProps) {
  const [outcome, setOutcome] = useState<'copied' | 'refused' | null>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(command);
      setOutcome('copied');
    } catch {
      setOutcome('refused');
    }
  }
  const below = outcome === 'refused' ? 'The browser refused the clipboard. Copy it by hand.' : shows;
  return (
    <div className="command-line">
      <code>{command}</code>
      <Button
        variant="quiet"
        icon={outcome === 'copied' ? Check : Copy}
        aria-label={`${outcome === 'copied' ? 'Copied' : 'Copy'} ${command}`}
        onClick={() => void copy()}
        onBlur={() => setOutcome(null)}
      />
      {below && <p className="soft fine">{below}</p>}
    </div>
  );
}
