import { Download, RotateCcw } from 'lucide-react';
import { Component, useEffect, type ReactNode } from 'react';
import { saveScenarioFile } from '../share/files.ts';
import { useWorkbench } from '../store.ts';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';

interface GuardProps {
  /** What is inside, as the subject of a sentence: "The timeline". */
  readonly name: string;
  readonly children: ReactNode;
}

interface GuardState {
  readonly cause: string | null;
}

/** Keeps a crash in one part of the page from taking the rest, or the user's work, with it. */
export class Guard extends Component<GuardProps, GuardState> {
  override state: GuardState = { cause: null };

  static getDerivedStateFromError(error: unknown): GuardState {
    return { cause: String(error) };
  }

  readonly retry = () => this.setState({ cause: null });

  override render() {
    const { cause } = this.state;
    return cause === null ? (
      this.props.children
    ) : (
      <Crash name={this.props.name} cause={cause} retry={this.retry} />
    );
  }
}

interface CrashProps {
  readonly name: string;
  readonly cause: string;
  readonly retry: () => void;
}

function Crash({ name, cause, retry }: CrashProps) {
  // An undo or another scenario often gets past the fault.
  useEffect(
    () => useWorkbench.subscribe((now, before) => now.scenario !== before.scenario && retry()),
    [retry],
  );
  return (
    <div className="crash">
      <Callout tone="error">
        <p>
          <strong>{name} has crashed.</strong> Your scenario is safe, and helps in a bug report.
        </p>
        <code>{cause.slice(0, 300)}</code>
        <div className="row">
          <Button icon={Download} onClick={() => saveScenarioFile(useWorkbench.getState().scenario)}>
            Save the scenario
          </Button>
          <Button icon={RotateCcw} onClick={retry}>
            Try again
          </Button>
        </div>
      </Callout>
    </div>
  );
}
