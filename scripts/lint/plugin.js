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

const OUTPUTS = /^(tell|tellLast|tellAll|send|reply|note|callEc2|cancelEc2Call)$/;

/**
 * A machine's action does nothing itself: the engine carries out what it returns.
 * @type {Rule}
 */
const keepOutputs = {
  create: (context) => ({
    'ExpressionStatement > CallExpression, ExpressionStatement > :matches(LogicalExpression, ConditionalExpression) > CallExpression'(
      node,
    ) {
      if (node.type !== 'CallExpression') return;
      const callee = context.sourceCode.getText(node.callee);
      if (OUTPUTS.test(callee) || /^(config\.)?cloud\.\w+$/.test(callee))
        context.report({
          node,
          message: `The result of ${callee} is dropped, so nothing happens. Return it.`,
        });
    },
  }),
};

/**
 * TypeScript accepts any name to the left of `in`, so a misspelt fact would be false for ever.
 * @type {Rule}
 */
const checkedFacts = {
  create: (context) => ({
    'BinaryExpression[operator="in"][right.name="event"]': (node) =>
      context.report({ node, message: 'Use has(event, name), which refuses a name that no event has.' }),
  }),
};

const KNOWS_CLOUDS = /^(model\/providers|versions|library)\//;
const WHICH_CLOUD = /\bcloud(Of\(.*\))?\.(id|name|api|compute|storage|product)$|^'openstack'$/i;

/**
 * What differs between clouds is a trait in `versions/clouds.ts`, or an entry of a table with one for each cloud.
 * @type {Rule}
 */
const anyCloud = {
  create(context) {
    if (KNOWS_CLOUDS.test(relative('src', context.filename).replaceAll(sep, '/'))) return {};
    return {
      'BinaryExpression[operator=/^[=!]==?$/]:has(> Literal) > *, SwitchStatement > .discriminant'(node) {
        if (WHICH_CLOUD.test(context.sourceCode.getText(node)))
          context.report({ node, message: 'Do not ask which cloud this is. Read one of its traits.' });
      },
    };
  },
};

export default {
  meta: { name: 'volrace' },
  rules: { layers, 'any-cloud': anyCloud, 'keep-outputs': keepOutputs, 'checked-facts': checkedFacts },
};
