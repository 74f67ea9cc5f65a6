import type { ComponentProps } from 'react';

export interface SelectProps<Value extends string> extends Pick<
  ComponentProps<'select'>,
  'id' | 'aria-label'
> {
  readonly value: Value | undefined;
  readonly options: readonly (readonly [value: Value, label: string])[];
  readonly onChange: (value: Value) => void;
}

export function Select<Value extends string>({ options, onChange, ...rest }: SelectProps<Value>) {
  return (
    <select {...rest} className="field" onChange={({ target }) => onChange(target.value as Value)}>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
