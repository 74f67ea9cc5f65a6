/** The page's `@font-face` rules that `text` has a use for, with their files inside. */
export async function embeddedFonts(text: string): Promise<string> {
  const codes = [...new Set(text)].map((character) => character.codePointAt(0) ?? 0);
  const faces = [...document.styleSheets]
    // A sheet from elsewhere, such as an extension's, cannot be read.
    .filter(({ href }) => href === null || href.startsWith(location.origin))
    .flatMap(({ cssRules }) => [...cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .filter(({ style }) => covers(style.getPropertyValue('unicode-range'), codes));
  return (await Promise.all(faces.map(withFileInside))).join('\n');
}

function covers(unicodeRange: string, codes: readonly number[]): boolean {
  return [...unicodeRange.matchAll(/U\+(\w+)(?:-(\w+))?/gi)].some(([, first = '', last = first]) =>
    codes.some((code) => code >= Number.parseInt(first, 16) && code <= Number.parseInt(last, 16)),
  );
}

async function withFileInside({ cssText, parentStyleSheet }: CSSFontFaceRule): Promise<string> {
  const [, address = 'data:'] = /url\("(.+?)"\)/.exec(cssText) ?? [];
  if (address.startsWith('data:')) return cssText;
  const response = await fetch(new URL(address, parentStyleSheet?.href ?? location.href));
  if (!response.ok) throw new Error('Its font could not be loaded. Reload the page.');
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return cssText.replace(address, `data:font/woff2;base64,${base64}`);
}
