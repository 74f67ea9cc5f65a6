type Stroke = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

const KEY_NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};

/** Names a key press as commands do. Keys go by character, so the Shift or AltGr that types a sign does not count. */
export function chordOf({ key, ctrlKey, metaKey, shiftKey, altKey }: Stroke): string {
  const sign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const mod = metaKey || (ctrlKey && !(sign && altKey));
  const held = [mod && 'Mod', altKey && !sign && 'Alt', shiftKey && !sign && 'Shift'].filter(Boolean);
  return [...held, key.length === 1 ? key.toLowerCase() : key].join('+');
}

export function showChord(chord: string): string {
  const mod = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
  const parts = chord.split(/\+(?=.)/);
  return parts
    .map((part) =>
      part === 'Mod'
        ? mod
        : (KEY_NAMES[part] ?? (part.length === 1 && parts.length > 1 ? part.toUpperCase() : part)),
    )
    .join('+');
}
