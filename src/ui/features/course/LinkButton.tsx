import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface LinkButtonProps extends Omit<ComponentProps<'a'>, 'className'> {
  readonly variant?: 'plain' | 'primary' | 'quiet';
  readonly icon?: LucideIcon;
}

/** Every place in the course has an address, so the way to it is a link. */
export function LinkButton({ variant = 'plain', icon: Icon, children, ...rest }: LinkButtonProps) {
  return (
    <a {...rest} className={`button button-${variant}`}>
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </a>
  );
}
