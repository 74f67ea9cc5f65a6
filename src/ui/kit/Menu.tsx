import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import { createContext, use, useRef, type ReactNode, type RefObject } from 'react';
import { Button, type ButtonProps } from './Button.tsx';
import { showChord } from './keys.ts';

const Trigger = createContext<RefObject<HTMLButtonElement | null> | null>(null);

interface MenuProps extends Pick<ButtonProps, 'variant' | 'aria-label'> {
  readonly label: ReactNode;
  /** Says what the menu chooses, when its label shows only the present choice. */
  readonly name?: string;
  readonly align?: 'start' | 'end';
  readonly children: ReactNode;
}

export function Menu({ label, name, align = 'start', children, ...button }: MenuProps) {
  const trigger = useRef<HTMLButtonElement>(null);
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild ref={trigger}>
        <Button {...button}>
          {name && <span className="visually-hidden">{name}: </span>}
          <span className="menu-label">{label}</span>
          <ChevronDown size={14} aria-hidden />
        </Button>
      </Radix.Trigger>
      <Radix.Portal>
        <section aria-label="Choices">
          <Radix.Content className="popup menu" align={align} sideOffset={4} collisionPadding={8}>
            <Trigger value={trigger}>{children}</Trigger>
          </Radix.Content>
        </section>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MoreMenuProps extends Pick<MenuProps, 'variant' | 'children'> {
  /** Ends the name that a screen reader gives it, since a page has several: "More tools". */
  readonly of: string;
}

/** Holds the less used controls of a row, at its right end. */
export function MoreMenu({ of, ...menu }: MoreMenuProps) {
  return <Menu label="More" aria-label={`More ${of}`} align="end" {...menu} />;
}

interface MenuItemProps {
  /** Without it, the item is disabled. */
  readonly onSelect?: () => void;
  readonly current?: boolean;
  readonly detail?: ReactNode;
  /** The key that does the same, as commands name it. */
  readonly chord?: string;
  readonly children: ReactNode;
}

export function MenuItem({ onSelect, current = false, detail, chord, children }: MenuItemProps) {
  const trigger = use(Trigger);
  const select = () => {
    // Radix would do this later, when a dialog that the item opens has the focus and no place to return it to.
    trigger?.current?.focus();
    onSelect?.();
  };
  return (
    <Radix.Item className="menu-item" disabled={!onSelect} onSelect={select} aria-current={current}>
      <span className="menu-check">{current && <Check size={14} aria-hidden />}</span>
      <span>{children}</span>
      {(detail || chord) && (
        <span className="soft fine menu-detail">
          {detail}
          {chord && <kbd>{showChord(chord)}</kbd>}
        </span>
      )}
    </Radix.Item>
  );
}

export function MenuHeading({ children }: { readonly children: ReactNode }) {
  return <Radix.Label className="eyebrow menu-heading">{children}</Radix.Label>;
}

export function MenuRule() {
  return <Radix.Separator className="menu-rule" />;
}
