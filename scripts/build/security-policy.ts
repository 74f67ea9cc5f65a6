import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

const CHARSET = '<meta charset="utf-8" />';
const INLINE_SCRIPT = /<script\b[^>]*>([^]+?)<\/script>/g;

/**
 * Holds the built page to its own origin, without `eval`. The policy is in the page, because many static hosts cannot
 * set headers. The development server goes without, since it runs inline scripts of its own.
 */
export function securityPolicy(form: 'site' | 'file'): Plugin {
  return {
    name: 'security-policy',
    apply: 'build',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, { 'index.html': page }) {
        if (page?.type !== 'asset' || !String(page.source).includes(CHARSET)) {
          return this.error(`The policy goes after ${CHARSET} in index.html, and that is missing.`);
        }
        const html = String(page.source);
        const policy = form === 'site' ? policyFor("'self'", "'self'") : policyFor('', scriptHashes(html));
        const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
        page.source = html.replace(CHARSET, `${CHARSET}\n    ${meta}`);
      },
    },
  };
}

function policyFor(origin: string, scripts: string): string {
  return Object.entries({
    'default-src': origin || "'none'",
    'script-src': scripts,
    // Dialogs and the text editor add style elements. What those could fetch is limited by the other directives.
    'style-src': `${origin} 'unsafe-inline'`,
    'font-src': `${origin} data:`,
    // Exported pictures are blobs, and so are workers, which a page on file:// cannot load from a file.
    'img-src': `${origin} data: blob:`,
    'worker-src': 'blob:',
    'frame-src': "'none'",
    'object-src': "'none'",
    'base-uri': "'none'",
    'form-action': "'none'",
  })
    .map(([directive, sources]) => `${directive} ${sources.trim()}`)
    .join('; ');
}

function scriptHashes(html: string): string {
  return [...html.matchAll(INLINE_SCRIPT)]
    .map(([, code = '']) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`)
    .join(' ');
}
