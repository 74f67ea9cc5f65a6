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
  'ui',
  'cli',
];

/** Imports that the order would allow, and that are barred all the same. */
const BARRED = [
  { from: 'versions', to: 'engine' },
  { from: 'library', to: 'engine' },
  { from: 'model', to: 'library' },
  { from: 'cli', to: 'ui' },
];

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
  const isBarred = BARRED.some((pair) => pair.from === from && pair.to === to);
  return isBarred || LAYERS.indexOf(to) > LAYERS.indexOf(from) ? `${from}/ may not import ${to}/.` : null;
}
