import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from './Button.tsx';

interface MenuProps {
  readonly label: ReactNode;
  /** Says what the menu chooses, when its label shows only the present choice. */
  readonly name?: string;
  readonly children: ReactNode;
}

export function Menu({ label, name, children }: MenuProps) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>
        <Button>
          {name && <span className="visually-hidden">{name}: </span>}
          <span className="menu-label">{label}</span>
          <ChevronDown size={14} aria-hidden />
        </Button>
      </Radix.Trigger>
      <Radix.Portal>
        <section aria-label="Choices">
          <Radix.Content className="popup menu" align="start" sideOffset={4} collisionPadding={8}>
            {children}
          </Radix.Content>
        </section>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  readonly onSelect: () => void;
  readonly current?: boolean;
  readonly detail?: string;
  readonly children: ReactNode;
}

export function MenuItem({ onSelect, current = false, detail, children }: MenuItemProps) {
  return (
    <Radix.Item className="menu-item" onSelect={onSelect} aria-current={current}>
      <span className="menu-check">{current && <Check size={14} aria-hidden />}</span>
      <span>{children}</span>
      {detail && <span className="soft fine menu-detail">{detail}</span>}
    </Radix.Item>
  );
}

export function MenuHeading({ children }: { readonly children: ReactNode }) {
  return <Radix.Label className="eyebrow menu-heading">{children}</Radix.Label>;
}
