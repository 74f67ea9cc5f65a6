import { useEffect, useMemo, useRef, useState } from 'react';
import { ScenarioError } from '../../../scenario/error.ts';
import { readScenarioText } from '../../../scenario/file.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { useWorkbench } from '../../store.ts';
import { attempt } from '../attempt.ts';
import { useBuilder } from '../builderStore.ts';
import { orRefusal } from '../changes/reread.ts';
import { Editor, type EditorHandle } from './Editor.tsx';
import { writeYaml } from './write-yaml.ts';
import './yaml.css';

/** A pause in typing, after which the text is read. */
const QUIET_MS = 400;

function type(text: string): void {
  const { typed } = useBuilder.getState();
  const base = typed?.applied === false ? typed.base : useWorkbench.getState().scenario;
  useBuilder.setState({ typed: { text, base, applied: false } });
}

function apply(text: string): void {
  if (attempt(() => readScenarioText(text)) === undefined) {
    useBuilder.setState({ typed: { text, base: useWorkbench.getState().scenario, applied: true } });
  }
}

/** Text is applied by itself only over the scenario that it was begun on, so that it undoes no other change. */
function applyIfInStep(): void {
  const { typed } = useBuilder.getState();
  if (typed && !typed.applied && typed.base === useWorkbench.getState().scenario) apply(typed.text);
}

export function YamlTab() {
  const scenario = useWorkbench((state) => state.drag?.before.scenario ?? state.scenario);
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

  return (
    <>
      <Editor ref={editor} text={pending ?? (inStep ? typed.text : written)} badLine={line} onType={type} />
      <div className="yaml-status">
        {refusal && <Callout tone="error">{refusal.message}</Callout>}
        {pending !== undefined && !inStep && (
          <Callout tone="warning">
            The scenario has changed since you began this text. Using the text replaces it.
          </Callout>
        )}
        {pending !== undefined && (refusal || !inStep) ? (
          <div className="row">
            {line !== undefined && (
              <Button onClick={() => editor.current?.goToLine(line)}>Go to line {line}</Button>
            )}
            {!refusal && <Button onClick={() => apply(pending)}>Use this text</Button>}
            <Button variant="quiet" onClick={() => useBuilder.setState({ typed: null })}>
              Discard this text
            </Button>
          </div>
        ) : (
          <p className="soft fine">
            The run follows as you type. Comments are not part of the scenario, and are not kept.
          </p>
        )}
      </div>
    </>
  );
}
