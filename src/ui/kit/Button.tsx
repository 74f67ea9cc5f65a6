import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'className'> {
  readonly variant?: 'plain' | 'primary' | 'quiet' | 'link';
  /** A button with only an icon needs an `aria-label`. */
  readonly icon?: LucideIcon;
}

export function Button({ variant = 'plain', icon: Icon, children, ...rest }: ButtonProps) {
  return (
    <button type="button" {...rest} className={`button button-${variant}${children ? '' : ' button-icon'}`}>
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  );
}
