import { X } from 'lucide-react';
import { useId } from 'react';
import { CHALLENGE_LIMITS } from '../../../../course/lessons/challenge.ts';
import { Button } from '../../../kit/Button.tsx';

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Without it the field is one short line. */
  readonly rows?: number;
  readonly onRemove?: () => void;
  readonly autoFocus?: boolean;
}

export function TextField({ label, value, onChange, rows, onRemove, autoFocus }: TextFieldProps) {
  const id = useId();
  const Control = rows ? 'textarea' : 'input';
  return (
    <div className="teach-field">
      <label className="eyebrow" htmlFor={id}>
        {label}
      </label>
      <div className="share-line">
        <Control
          id={id}
          className="field"
          rows={rows}
          maxLength={rows ? CHALLENGE_LIMITS.text : CHALLENGE_LIMITS.title}
          value={value}
          autoFocus={autoFocus}
          onChange={({ target }: { target: { value: string } }) => onChange(target.value)}
        />
        {onRemove && <Button variant="quiet" icon={X} aria-label={`Remove: ${label}`} onClick={onRemove} />}
      </div>
    </div>
  );
}

interface SelectFieldProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [Value, string])[];
  readonly onChange: (value: Value) => void;
}

export function SelectField<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SelectFieldProps<Value>) {
  const id = useId();
  return (
    <div className="teach-field">
      <label className="eyebrow" htmlFor={id}>
        {label}
      </label>
      <select
        id={id}
        className="field"
        value={value}
        onChange={({ target }) => onChange(options[target.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}
