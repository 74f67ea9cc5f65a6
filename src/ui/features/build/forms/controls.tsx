import { Minus, Plus } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { formatDuration, parseDuration } from '../../../../scenario/duration.ts';
import { formatTime } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Menu } from '../../../kit/Menu.tsx';
import { MenuItem } from '../../../kit/MenuPopup.tsx';
import { useRested } from '../../../state/restedStore.ts';
import { PRESETS_MS, stepped } from './steps.ts';
import { useStateFor } from './useStateFor.ts';

/** Applies a value, or says why not. Undefined leaves the field out. */
type Commit<Value> = (value: Value | undefined) => string | undefined;

export interface ControlProps<Value> {
  readonly label: string;
  readonly value: Value | undefined;
  /** What leaving it out means, if it may be left out. */
  readonly unset?: string;
  /** A shorter form of `unset`, for a narrow box. */
  readonly placeholder?: string;
  readonly help?: ReactNode;
  readonly onCommit: Commit<Value>;
}

/** A refusal is about one value of its field, and goes when that changes, as it does by Undo. */
export function useRefusal<Value>(value: unknown, onCommit: Commit<Value>) {
  const [problem, setProblem] = useStateFor<string>(value);
  const commit = (next: Value | undefined) => {
    const refusal = onCommit(next);
    setProblem(refusal);
    return refusal;
  };
  return { commit, problem, clear: () => setProblem(undefined) };
}

interface RowProps extends Pick<ControlProps<unknown>, 'label' | 'help'> {
  readonly problem: string | undefined;
  readonly problemId?: string;
  readonly children: ReactNode;
}

export function FieldRow({ label, help, problem, problemId, children }: RowProps) {
  return (
    <div className="form-row">
      <span className="form-label">{label}</span>
      <div className="form-control">{children}</div>
      {problem && (
        <p id={problemId} className="form-note trouble" role="alert">
          {problem}
        </p>
      )}
      {help && <p className="form-note soft">{help}</p>}
    </div>
  );
}

interface TextProps extends ControlProps<string> {
  /** Adds buttons for less and more, and says which value each gives. */
  readonly step?: (direction: -1 | 1) => string | undefined;
  /** Adds a menu of values, and makes its items. */
  readonly presets?: (give: (value: string | undefined) => void) => ReactNode;
}

/** Text that the reader refuses stays in the box, to be mended. */
export function TextControl(props: TextProps) {
  const { label, value = '', unset, placeholder = unset, help, onCommit, step, presets } = props;
  const [text, setText] = useStateFor<string>(value);
  const { commit, problem, clear } = useRefusal(value, onCommit);
  const problemId = useId();
  const give = (next: string | undefined) => {
    if (!commit(next)) setText(undefined);
  };
  const submit = () => {
    if (text !== undefined) give(text.trim() === '' && unset ? undefined : text.trim());
  };

  return (
    <FieldRow {...{ label, help, problem, problemId }}>
      <input
        className="field"
        aria-label={label}
        value={text ?? value}
        placeholder={placeholder}
        spellCheck={false}
        autoComplete="off"
        aria-invalid={problem !== undefined}
        aria-describedby={problem && problemId}
        onChange={({ target }) => setText(target.value)}
        onBlur={submit}
        onKeyDown={(press) => {
          if (press.key === 'Enter') submit();
          if (press.key !== 'Escape' || press.nativeEvent.isComposing || (text === undefined && !problem))
            return;
          press.preventDefault();
          setText(undefined);
          clear();
        }}
      />
      {step && <Button icon={Minus} aria-label={`${label}: less`} onClick={() => give(step(-1))} />}
      {step && <Button icon={Plus} aria-label={`${label}: more`} onClick={() => give(step(1))} />}
      {presets && (
        <Menu label={<span className="visually-hidden">{label}: choose</span>}>{presets(give)}</Menu>
      )}
    </FieldRow>
  );
}

export function NumberControl(props: ControlProps<string>) {
  const step = (direction: number) => {
    const next = Number(props.value ?? 0) + direction;
    return next < 0 && props.unset ? undefined : String(Math.max(next, 0));
  };
  return <TextControl {...props} step={step} />;
}

interface DurationProps extends ControlProps<string> {
  /** True for a point in the run, which the playhead can give. */
  readonly instant?: boolean;
  /** Where stepping starts while it is left out. */
  readonly startMs?: number;
}

const FINEST_INSTANT_STEP_MS = 100;

export function DurationControl({ instant = false, startMs = 0, ...props }: DurationProps) {
  const { value, unset } = props;
  const ms = parseDuration(value ?? '');
  const step: TextProps['step'] = (direction) =>
    formatDuration(stepped(ms ?? startMs, direction, instant ? FINEST_INSTANT_STEP_MS : 1));
  const presets: TextProps['presets'] = (give) => (
    <>
      {instant && <PlayheadItem onSelect={give} />}
      {unset && (
        <MenuItem current={value === undefined} onSelect={() => give(undefined)}>
          {unset}
        </MenuItem>
      )}
      {PRESETS_MS.map((preset) => (
        <MenuItem key={preset} current={preset === ms} onSelect={() => give(formatDuration(preset))}>
          {formatDuration(preset)}
        </MenuItem>
      ))}
    </>
  );
  return <TextControl {...props} step={step} presets={presets} />;
}

function PlayheadItem({ onSelect }: { readonly onSelect: (time: string) => void }) {
  const playheadMs = useRested((state) => state.playheadMs);
  return (
    <MenuItem detail={formatTime(playheadMs)} onSelect={() => onSelect(formatDuration(playheadMs))}>
      the playhead
    </MenuItem>
  );
}
