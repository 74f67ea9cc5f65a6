import type { ComponentProps } from 'react';

interface CheckboxProps extends Omit<ComponentProps<'label'>, 'onChange'> {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ checked, onChange, children, ...label }: CheckboxProps) {
  return (
    <label {...label}>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
