import { create } from 'zustand';
import { useMedia } from '../useMedia.ts';

type Theme = 'light' | 'dark';

const STORAGE_KEY = 'volrace.theme';

const useChosen = create<Theme | null>()(() => null);

function show(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useChosen.setState(theme);
}

/** The page follows the system until a theme has been chosen. */
export function restoreTheme(): void {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored === 'light' || stored === 'dark') show(stored);
  } catch {
    // With storage blocked, no choice was kept.
  }
}

function choose(theme: Theme): void {
  show(theme);
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

export function useThemeSwitch() {
  const system = useMedia('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  const other: Theme = (useChosen() ?? system) === 'dark' ? 'light' : 'dark';
  return { other, label: `Switch to the ${other} theme`, toggle: () => choose(other) };
}
