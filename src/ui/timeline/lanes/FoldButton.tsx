import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface FoldButtonProps {
  /** What it folds, in full. */
  readonly name: string;
  readonly open: boolean;
  readonly onToggle: () => void;
  readonly troubled?: boolean;
  readonly children?: ReactNode;
}

export function FoldButton({ name, open, onToggle, troubled, children }: FoldButtonProps) {
  const Icon = open ? ChevronDown : ChevronRight;
  return (
    <button
      type="button"
      className="fold-button"
      aria-label={name}
      aria-expanded={open}
      title={`${open ? 'Fold' : 'Unfold'} ${name}`}
      data-troubled={troubled}
      onClick={onToggle}
    >
      <Icon size={13} aria-hidden />
      {children && <span>{children}</span>}
    </button>
  );
}
