import { readFileSync } from 'node:fs';
import type { Plugin, PluginOption } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { securityPolicy } from './security-policy.ts';

const FILE_NAME = 'volrace.html';

/** The whole app as one HTML file that works from file://. */
export function singleFile(): PluginOption[] {
  return [inlineIcon, escapeNulls, viteSingleFile(), securityPolicy('file'), onlyFile];
}

const inlineIcon: Plugin = {
  name: 'inline-icon',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) =>
      html.replace(
        '/favicon.svg',
        `data:image/svg+xml;base64,${readFileSync('public/favicon.svg', 'base64')}`,
      ),
  },
};

/** The minifier writes a null in a string as it is, and an HTML parser would replace it. */
const escapeNulls: Plugin = {
  name: 'escape-nulls',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type === 'chunk') file.code = file.code.replaceAll('\0', '\\x00');
    }
  },
};

const onlyFile: Plugin = {
  name: 'only-file',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const { 'index.html': page, ...others } = bundle;
      if (page?.type !== 'asset' || Object.keys(others).length > 0) {
        const names = Object.keys(others).join(', ');
        return this.error(`These are not inside the file: ${names}. Import a worker with ?worker&inline.`);
      }
      delete bundle['index.html'];
      this.emitFile({ type: 'asset', fileName: FILE_NAME, source: page.source });
    },
  },
};
