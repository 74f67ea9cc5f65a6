import { X } from 'lucide-react';
import { useId } from 'react';
import { CHALLENGE_LIMITS } from '../../../../course/lessons/challenge.ts';
import { Button } from '../../../kit/Button.tsx';
import { Select, type SelectProps } from '../../../kit/Select.tsx';

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** A title has one short line. Any other text has two. */
  readonly isTitle?: boolean;
  readonly onRemove?: () => void;
  readonly autoFocus?: boolean;
}

export function TextField({ label, value, onChange, isTitle, onRemove, autoFocus }: TextFieldProps) {
  const id = useId();
  const Control = isTitle ? 'input' : 'textarea';
  return (
    <div className="teach-field">
      <label className="eyebrow" htmlFor={id}>
        {label}
      </label>
      <div className="share-line">
        <Control
          id={id}
          className="field"
          rows={isTitle ? undefined : 2}
          maxLength={isTitle ? CHALLENGE_LIMITS.title : CHALLENGE_LIMITS.text}
          value={value}
          autoFocus={autoFocus}
          onChange={({ target }: { target: { value: string } }) => onChange(target.value)}
        />
        {onRemove && <Button variant="quiet" icon={X} aria-label={`Remove: ${label}`} onClick={onRemove} />}
      </div>
    </div>
  );
}

type SelectFieldProps<Value extends string> = SelectProps<Value> & { readonly label: string };

export function SelectField<Value extends string>({ label, ...select }: SelectFieldProps<Value>) {
  const id = useId();
  return (
    <div className="teach-field">
      <label className="eyebrow" htmlFor={id}>
        {label}
      </label>
      <Select id={id} {...select} />
    </div>
  );
}
