import { titleOf } from '../../../explain/export/outline.ts';
import { visible } from '../../../explain/export/visible.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { withEmbed } from './embedAddress.ts';

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** The HTML that shows a link's run inside another page. */
export function embedCode(link: string, scenario: Scenario): string {
  const attributes = Object.entries({
    src: withEmbed(link),
    title: `Volrace: ${visible(titleOf(scenario))}`,
    width: 760,
    height: 420,
    loading: 'lazy',
    style: 'max-width: 100%; border: 0',
  });
  return `<iframe ${attributes.map(([name, value]) => `${name}="${escaped(String(value))}"`).join(' ')}></iframe>`;
}
