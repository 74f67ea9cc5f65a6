import { useId, useState } from 'react';
import { formatDuration, parseDuration } from '../../scenario/duration.ts';
import { LIMITS } from '../../scenario/limits.ts';
import './duration-field.css';

interface DurationFieldProps {
  readonly label: string;
  readonly valueMs: number;
  readonly signed?: boolean;
  /** Shown in place of the time, where that would say too little. */
  readonly valueText?: string;
  readonly onCommit: (ms: number) => void;
}

export function DurationField({ label, valueMs, valueText, signed = false, onCommit }: DurationFieldProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const problemId = useId();

  const discard = () => {
    setDraft(null);
    setProblem(null);
  };
  // Text that was typed over another value, as before an undo, must not hide the present one.
  const shown = valueText ?? formatDuration(valueMs);
  const [typedOver, setTypedOver] = useState(shown);
  if (typedOver !== shown) {
    setTypedOver(shown);
    discard();
  }
  const commit = () => {
    if (draft === null || draft === valueText) return discard();
    const ms = parseDuration(draft.trim() || '0');
    if (ms === undefined)
      return setProblem(`Give a time with its unit, such as 250ms, 1m30s or ${signed ? '-2s' : '2s'}.`);
    if (!signed && ms <= 0) return setProblem('Give a time above zero.');
    if (Math.abs(ms) > LIMITS.virtualTimeMs)
      return setProblem(`That is longer than the limit of ${LIMITS.virtualDays} days.`);
    discard();
    onCommit(ms);
  };

  return (
    <>
      <label className="duration-field">
        {label}
        <input
          value={draft ?? shown}
          data-typing={draft !== null}
          spellCheck={false}
          autoComplete="off"
          aria-invalid={problem !== null}
          aria-describedby={problem === null ? undefined : problemId}
          onChange={({ target }) => setDraft(target.value)}
          onFocus={({ target }) => target.select()}
          onBlur={commit}
          onKeyDown={(press) => {
            if (press.key === 'Enter') commit();
            if (press.key !== 'Escape' || draft === null) return;
            press.preventDefault();
            discard();
          }}
        />
      </label>
      {problem !== null && (
        <p id={problemId} className="duration-problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
