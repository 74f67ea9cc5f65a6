import { Moon, Sun } from 'lucide-react';
import { useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { Button } from '../Button.tsx';
import { Tip } from '../Tip.tsx';

type Theme = 'light' | 'dark';

const STORAGE_KEY = 'volrace.theme';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function watchSystem(changed: () => void): () => void {
  systemIsDark.addEventListener('change', changed);
  return () => systemIsDark.removeEventListener('change', changed);
}

function storedTheme(): Theme | null {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    return stored === 'light' || stored === 'dark' ? stored : null;
  } catch {
    return null;
  }
}

function storeTheme(theme: Theme): void {
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

/** The page follows the system until this is pressed. */
export function ThemeButton() {
  const [chosen, setChosen] = useState(storedTheme);
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);

  const system = useSyncExternalStore(watchSystem, () => (systemIsDark.matches ? 'dark' : 'light'));
  const dark = (chosen ?? system) === 'dark';
  const other = dark ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  const toggle = () => {
    setChosen(other);
    storeTheme(other);
  };
  return (
    <Tip text={label} side="bottom">
      <Button variant="quiet" icon={dark ? Sun : Moon} aria-label={label} onClick={toggle} />
    </Tip>
  );
}
