import type { ComponentProps } from 'react';

interface CheckboxProps extends Pick<ComponentProps<'label'>, 'title' | 'children'> {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ checked, onChange, title, children }: CheckboxProps) {
  return (
    <label title={title}>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
