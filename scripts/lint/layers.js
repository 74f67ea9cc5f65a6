/** The folders of `src/`, as docs/architecture.md lists them. Each may import only those before it. */
const LAYERS = [
  'engine',
  'versions',
  'scenario',
  'library',
  'model',
  'judge',
  'explain',
  'cluster',
  'search',
  'import',
  'course',
  'ui/kit',
  'ui/state',
  'ui/timeline',
  'ui/features',
  'ui/app',
  'cli',
];

/** Imports that the order would allow, and that are barred all the same. */
const BARRED = [
  { from: 'versions', to: 'engine' },
  { from: 'library', to: 'engine' },
  { from: 'model', to: 'library' },
];

/** Besides the providers themselves: the lists of messages and later components, and the writers of AWS's own log lines and answers. */
const KNOWS_AWS = /^(model\/providers\/|model\/log\/tables|model\/later\.ts|cluster\/(logs|terminal)\/aws\/)/;

/** @param {string} path */
const layerOf = (path) => LAYERS.find((layer) => path.startsWith(`${layer}/`));

/**
 * Why one file may not import another, or null if it may. Both paths are relative to `src/`.
 * @param {string} importer
 * @param {string} imported
 */
export function objectionTo(importer, imported) {
  const from = layerOf(importer);
  const to = layerOf(imported);
  if (from === undefined) return 'This folder has no place in scripts/lint/layers.js.';
  if (to === undefined) return null;
  if (from === 'cli' && to.startsWith('ui/'))
    return 'The page and the command line do not import each other.';
  if (from === 'ui/features' && to === from && importer.split('/')[2] !== imported.split('/')[2])
    return 'No feature imports another. Compose them in ui/app.';
  if (imported.startsWith('model/providers/aws/') && !KNOWS_AWS.test(importer))
    return 'Reach the cloud through model/providers/cloud.ts.';
  const isBarred = BARRED.some((pair) => pair.from === from && pair.to === to);
  return isBarred || LAYERS.indexOf(to) > LAYERS.indexOf(from) ? `${from}/ may not import ${to}/.` : null;
}
