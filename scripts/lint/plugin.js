import { posix, relative, sep } from 'node:path';
import { objectionTo } from './layers.js';

/** @typedef {Parameters<import('oxlint/plugins-dev').RuleTester['run']>[1]} Rule */

/** @type {Rule} */
const layers = {
  create(context) {
    const importer = relative('src', context.filename).replaceAll(sep, '/');
    return {
      ':matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration) > Literal.source'(
        node,
      ) {
        if (node.type !== 'Literal' || typeof node.value !== 'string' || !node.value.startsWith('.')) return;
        const message = objectionTo(importer, posix.join(posix.dirname(importer), node.value));
        if (message) context.report({ node, message });
      },
    };
  },
};

export default { meta: { name: 'volrace' }, rules: { layers } };
