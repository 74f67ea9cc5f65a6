import { Component, createContext, type ComponentType, type ReactNode } from 'react';

interface GuardProps {
  /** What is inside, as the subject of a sentence: "The timeline". */
  readonly name: string;
  readonly children: ReactNode;
}

interface GuardState {
  readonly cause: string | null;
}

/** What stands in for a part that has crashed. The app gives one that can save the user's work. */
export const CrashView = createContext<ComponentType<CrashProps>>(({ cause }) => cause);

/** Keeps a crash in one part of the page from taking the rest, or the user's work, with it. */
export class Guard extends Component<GuardProps, GuardState> {
  override state: GuardState = { cause: null };

  static getDerivedStateFromError(error: unknown): GuardState {
    return { cause: String(error) };
  }

  readonly retry = () => this.setState({ cause: null });

  override render() {
    const { cause } = this.state;
    if (cause === null) return this.props.children;
    return (
      <CrashView.Consumer>
        {(Crash) => <Crash name={this.props.name} cause={cause} retry={this.retry} />}
      </CrashView.Consumer>
    );
  }
}

export interface CrashProps {
  readonly name: string;
  readonly cause: string;
  readonly retry: () => void;
}
