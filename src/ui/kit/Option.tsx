import { Square, SquareCheck } from 'lucide-react';

interface OptionProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

/** A button rather than an input, because the keys that step through a run are ignored in inputs. */
export function Option({ label, checked, onChange }: OptionProps) {
  const Icon = checked ? SquareCheck : Square;
  return (
    <button
      type="button"
      role="checkbox"
      aria-checked={checked}
      className="option"
      onClick={() => onChange(!checked)}
    >
      <Icon size={14} aria-hidden />
      {label}
    </button>
  );
}
