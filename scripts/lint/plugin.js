import { posix, relative, sep } from 'node:path';
import { objectionTo } from './layers.js';

/** @typedef {Parameters<import('oxlint/plugins-dev').RuleTester['run']>[1]} Rule */

/** @type {Rule} */
const layers = {
  create(context) {
    const importer = relative('src', context.filename).replaceAll(sep, '/');
    /** @param {{ source: ({ range: [number, number] } & object) | null }} node */
    function check({ source }) {
      const path = source && 'value' in source ? source.value : null;
      if (!source || typeof path !== 'string' || !path.startsWith('.')) return;
      const message = objectionTo(importer, posix.join(posix.dirname(importer), path));
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

export default { meta: { name: 'volrace' }, rules: { layers } };
