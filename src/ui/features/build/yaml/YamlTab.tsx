import { useEffect, useMemo, useRef, useState } from 'react';
import { analyseScenario } from '../../../../judge/analyse.ts';
import type { Analysis } from '../../../../judge/types.ts';
import { ScenarioError } from '../../../../scenario/error.ts';
import { readScenarioText } from '../../../../scenario/file.ts';
import { parseText } from '../../../../scenario/parse-text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { attempt } from '../../../state/attempt.ts';
import { useBuilder, type Typed } from '../../../state/builderStore.ts';
import { orRefusal } from '../../../../scenario/reread.ts';
import { Editor, type EditorHandle, type LineMark } from './Editor.tsx';
import { readOver } from './follow-edits.ts';
import { writeYaml } from './write-yaml.ts';
import './yaml.css';

/** A pause in typing, after which the text is read. */
const QUIET_MS = 400;

function type(text: string): void {
  const { typed } = useBuilder.getState();
  const base = typed?.applied === false ? typed.base : useWorkbench.getState().scenario;
  useBuilder.setState({ typed: { text, base, applied: false } });
}

function apply({ text, base }: Typed): void {
  const { scenario, analysis } = useWorkbench.getState();
  const reading = orRefusal(() =>
    base
      ? readOver(base === scenario ? analysis : analyseScenario(base), text)
      : { scenario: readScenarioText(text), text },
  );
  if (reading instanceof ScenarioError) return;
  attempt(() => reading.scenario);
  useBuilder.setState({
    typed: { text: reading.text, base: useWorkbench.getState().scenario, applied: true },
  });
}

/** Text is applied by itself only over the scenario that it was begun on, so that it undoes no other change. */
function applyIfInStep(): void {
  const { typed } = useBuilder.getState();
  if (typed && !typed.applied && typed.base === useWorkbench.getState().scenario) apply(typed);
}

function dormantLines({ edits }: Analysis, text: string): LineMark[] {
  if (edits.every(({ status }) => status !== 'dormant')) return [];
  const parsed = orRefusal(() => parseText(text));
  return edits.flatMap(({ status, description }, index): LineMark[] => {
    if (status !== 'dormant') return [];
    const line = parsed instanceof ScenarioError ? undefined : parsed.lineOf(['edits', index, 'event']);
    return [{ line: line ?? 1, className: 'yaml-dormant-line', title: description }];
  });
}

export function YamlTab() {
  const analysis = useWorkbench((state) => state.drag?.analysis ?? state.analysis);
  const { scenario } = analysis;
  const typed = useBuilder((state) => state.typed);
  const editor = useRef<EditorHandle>(null);
  const written = useMemo(() => writeYaml(scenario), [scenario]);
  const pending = typed && !typed.applied ? typed.text : undefined;
  const inStep = typed?.base === scenario;

  const [paused, setPaused] = useState(pending);
  useEffect(() => {
    const timer = setTimeout(() => {
      applyIfInStep();
      setPaused(pending);
    }, QUIET_MS);
    return () => clearTimeout(timer);
  }, [pending]);
  useEffect(() => applyIfInStep, []);

  const reading = useMemo(
    () => (paused === undefined ? undefined : orRefusal(() => readScenarioText(paused))),
    [paused],
  );
  const refusal = pending !== undefined && reading instanceof ScenarioError ? reading : undefined;
  const line = refusal?.line;
  const text = pending ?? (inStep ? typed.text : written);
  // The run says nothing of text that it was not made from.
  const dormant = useMemo(
    () => (pending === undefined ? dormantLines(analysis, text) : []),
    [analysis, text, pending],
  );
  const marks: readonly LineMark[] =
    refusal && line !== undefined ? [{ line, className: 'yaml-bad-line', title: refusal.problem }] : dormant;

  return (
    <>
      <Editor ref={editor} text={text} followsTyping={inStep} marks={marks} onType={type} />
      <div className="yaml-status">
        {refusal && <Callout tone="error">{refusal.message}</Callout>}
        {dormant.length > 0 && (
          <Callout tone="warning">
            <ul className="plain-list yaml-dormant" aria-label="Dormant edits">
              {dormant.map((mark, index) => (
                <li key={index}>
                  <Button variant="link" onClick={() => editor.current?.goToLine(mark.line)}>
                    Line {mark.line}
                  </Button>{' '}
                  {mark.title}
                </li>
              ))}
            </ul>
          </Callout>
        )}
        {pending !== undefined && !inStep && (
          <Callout tone="warning">
            The scenario has changed since you began this text. Using the text replaces it.
          </Callout>
        )}
        {typed?.applied === false && (refusal || !inStep) ? (
          <div className="row">
            {line !== undefined && (
              <Button onClick={() => editor.current?.goToLine(line)}>Go to line {line}</Button>
            )}
            {!refusal && <Button onClick={() => apply(typed)}>Use this text</Button>}
            <Button variant="quiet" onClick={() => useBuilder.setState({ typed: null })}>
              Discard this text
            </Button>
          </div>
        ) : (
          <p className="soft fine">
            The run follows as you type, and the ids in edits and notes follow their events. Comments are not
            kept.
          </p>
        )}
      </div>
    </>
  );
}
