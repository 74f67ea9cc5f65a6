import { positionAfter } from '../../judge/history/position.ts';
import { idsOf } from '../identities.ts';
import { shellWord } from './complete.ts';
import { answer } from './interpret.ts';

export function sessionAt(run, atMs = run.trace.events.at(-1)?.atMs ?? 0) {
  return { run, ...positionAfter(run, atMs), host: null };
}

/** What a command prints on standard output, just after an event or at a position. */
export function printed(run, { index, atMs }, command) {
  const { lines } = answer({ run, index, atMs, host: null }, command);
  return lines.flatMap(({ from, text }) => (from === 'stdout' ? text : [])).join('\n');
}

/** A prompt that keeps its place. Each call gives all that is shown, with Volrace's own remarks after a `#`. */
export function promptAt(run, atMs) {
  const type = (text) => {
    type.last = answer(type.last.session, text);
    return type.last.lines.map(({ from, text }) => (from === 'volrace' ? `# ${text}` : text)).join('\n');
  };
  type.last = { session: sessionAt(run, atMs) };
  return type;
}

/** What `describe` prints of an object, by its name in the scenario. A Node has its volumes only in YAML. */
export function described(run, position, kind, name) {
  const id = shellWord(kind === 'pv' ? idsOf(run).pv(name) : name);
  return printed(
    run,
    position,
    kind === 'node' ? `kubectl get node ${id} -o yaml` : `kubectl describe ${kind}/${id}`,
  );
}
