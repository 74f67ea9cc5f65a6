/** The folders of `src/`, as docs/reference/architecture.md lists them. Each may import only those before it. */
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

const OF_A_CLOUD = /^(?:model\/providers|cluster\/(?:logs|terminal))\/(aws|openstack)\//;
/** Besides the providers themselves: the lists of messages and of later components. */
const KNOWS_EVERY_CLOUD = /^(model\/providers\/|model\/log\/tables|model\/later\.ts)/;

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
  const cloud = OF_A_CLOUD.exec(imported)?.[1];
  const isOutside = cloud !== undefined && OF_A_CLOUD.exec(importer)?.[1] !== cloud;
  if (isOutside && imported.startsWith('model/') && !KNOWS_EVERY_CLOUD.test(importer))
    return 'Reach the cloud through model/providers/cloud.ts.';
  if (isOutside && imported.startsWith('cluster/logs/') && importer !== 'cluster/logs/clouds.ts')
    return 'Reach a cloud’s log lines through cluster/logs/clouds.ts.';
  const isBarred = BARRED.some((pair) => pair.from === from && pair.to === to);
  return isBarred || LAYERS.indexOf(to) > LAYERS.indexOf(from) ? `${from}/ may not import ${to}/.` : null;
}
