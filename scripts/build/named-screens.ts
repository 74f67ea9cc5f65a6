import * as screens from '../../src/ui/kit/screens.ts';

const QUERIES = new Map(
  Object.entries(screens).map(([name, query]) => [`(--${name.toLowerCase().replaceAll('_', '-')})`, query]),
);

/** A PostCSS plugin that gives style sheets the scripts' own media queries, which `@custom-media` could not share. */
export const namedScreens = {
  postcssPlugin: 'named-screens',
  AtRule: {
    media(rule: { params: string }) {
      rule.params = rule.params.replace(/\(--[\w-]+\)/g, (name) => {
        const query = QUERIES.get(name);
        if (!query) throw new Error(`src/ui/kit/screens.ts has no ${name}`);
        return query;
      });
    },
  },
};
