import { Moon, Sun } from 'lucide-react';
import { Button } from '../Button.tsx';
import { Tip } from '../Tip.tsx';
import { useThemeSwitch } from './theme.ts';

export function ThemeButton() {
  const { other, label, toggle } = useThemeSwitch();
  return (
    <Tip text={label} side="bottom">
      <Button variant="quiet" icon={other === 'light' ? Sun : Moon} aria-label={label} onClick={toggle} />
    </Tip>
  );
}
