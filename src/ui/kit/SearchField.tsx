import type { ComponentProps } from 'react';

interface SearchFieldProps extends ComponentProps<'input'> {
  readonly label: string;
  readonly onType: (text: string) => void;
}

export function SearchField({ label, onType, ...rest }: SearchFieldProps) {
  const input = { type: 'search', className: 'field', 'aria-label': label, spellCheck: false, ...rest };
  return <input {...input} onChange={({ target }) => onType(target.value)} />;
}
