import { Minus, Plus } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { formatDuration, parseDuration } from '../../../../scenario/duration.ts';
import { formatTime } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Menu, MenuItem } from '../../../kit/Menu.tsx';
import { useRested } from '../../../state/restedStore.ts';
import { PRESETS_MS, stepped } from './steps.ts';

/** Applies a value, or says why not. Undefined leaves the field out. */
export type Commit<Value> = (value: Value | undefined) => string | undefined;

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
  const [refusal, setRefusal] = useState<{ over: unknown; problem: string | undefined }>();
  const commit = (next: Value | undefined) => {
    const problem = onCommit(next);
    setRefusal({ over: value, problem });
    return problem;
  };
  return {
    commit,
    problem: refusal?.over === value ? refusal?.problem : undefined,
    clear: () => setRefusal(undefined),
  };
}

interface RowProps {
  readonly label: string;
  readonly help?: ReactNode;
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
  /** Controls that give it a value without typing. */
  readonly extras?: (commit: (value: string | undefined) => void) => ReactNode;
}

/** Text that the reader refuses stays in the box, to be mended. */
export function TextControl({
  label,
  value = '',
  unset,
  placeholder = unset,
  help,
  onCommit,
  extras,
}: TextProps) {
  const [typed, setTyped] = useState<{ over: string; text: string }>();
  const { commit, problem, clear } = useRefusal(value, onCommit);
  const problemId = useId();
  const text = typed?.over === value ? typed.text : undefined;
  const give = (next: string | undefined) => {
    if (!commit(next)) setTyped(undefined);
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
        onChange={({ target }) => setTyped({ over: value, text: target.value })}
        onBlur={submit}
        onKeyDown={(press) => {
          if (press.key === 'Enter') submit();
          if (press.key !== 'Escape' || press.nativeEvent.isComposing || (text === undefined && !problem))
            return;
          press.preventDefault();
          setTyped(undefined);
          clear();
        }}
      />
      {extras?.(give)}
    </FieldRow>
  );
}

function Steppers({
  label,
  onStep,
}: {
  readonly label: string;
  readonly onStep: (direction: -1 | 1) => void;
}) {
  return (
    <>
      <Button icon={Minus} aria-label={`${label}: less`} onClick={() => onStep(-1)} />
      <Button icon={Plus} aria-label={`${label}: more`} onClick={() => onStep(1)} />
    </>
  );
}

export function NumberControl(props: ControlProps<string>) {
  const { label, value, unset } = props;
  const extras: TextProps['extras'] = (give) => (
    <Steppers
      label={label}
      onStep={(direction) => {
        const next = Number(value ?? 0) + direction;
        give(next < 0 && unset ? undefined : String(Math.max(next, 0)));
      }}
    />
  );
  return <TextControl {...props} extras={extras} />;
}

interface DurationProps extends ControlProps<string> {
  /** True for a point in the run, which the playhead can give. */
  readonly instant?: boolean;
  /** Where stepping starts while it is left out. */
  readonly startMs?: number;
}

const FINEST_INSTANT_STEP_MS = 100;

export function DurationControl({ instant = false, startMs = 0, ...props }: DurationProps) {
  const { label, value, unset } = props;
  const ms = parseDuration(value ?? '');
  const extras: TextProps['extras'] = (give) => (
    <>
      <Steppers
        label={label}
        onStep={(direction) =>
          give(formatDuration(stepped(ms ?? startMs, direction, instant ? FINEST_INSTANT_STEP_MS : 1)))
        }
      />
      <Menu label={<span className="visually-hidden">{label}: choose</span>}>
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
      </Menu>
    </>
  );
  return <TextControl {...props} extras={extras} />;
}

function PlayheadItem({ onSelect }: { readonly onSelect: (time: string) => void }) {
  const playheadMs = useRested((state) => state.playheadMs);
  return (
    <MenuItem detail={formatTime(playheadMs)} onSelect={() => onSelect(formatDuration(playheadMs))}>
      the playhead
    </MenuItem>
  );
}
