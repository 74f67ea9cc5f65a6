import { useSlowFetches } from '../kit/slowFetches.ts';
import './notices.css';

/** On a slow connection, a press would otherwise seem to do nothing until its code has come. */
export function LoadingBar() {
  return useSlowFetches() > 0 && <progress className="loading-bar" aria-label="Loading" />;
}
