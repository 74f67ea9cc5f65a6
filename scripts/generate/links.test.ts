import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');

const DOCS = filesIn('docs').filter((path) => /\.\w+$/.test(path));
const PAGES = ['README.md', ...DOCS.filter((path) => path.endsWith('.md'))];

/** As GitHub makes them of headings. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** Its relative links and images, each as a path from the root with any anchor. */
function linksOf(page: string): string[] {
  return [...proseOf(page).matchAll(/\]\((?!\w+:)([^)]+)\)/g)].map(([, target]) =>
    target.startsWith('#') ? page + target : join(dirname(page), target),
  );
}

function isBroken(link: string): boolean {
  const [path, anchor] = link.split('#');
  return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}

test.each(PAGES)('every link, anchor and image of %s exists', (page) => {
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test('the README links to every page, and some page shows each picture and example', () => {
  const linkedFrom = (pages: string[]) => pages.flatMap(linksOf).map((link) => link.split('#')[0]);
  const isLinked = (path: string) => linkedFrom(path.endsWith('.md') ? ['README.md'] : PAGES).includes(path);
  expect(DOCS.filter((path) => !isLinked(path))).toEqual([]);
});

test('the example that commands run is the one that its page shows', () => {
  expect(readFileSync('docs/plan-a-disruption.md', 'utf8')).toContain(
    readFileSync('docs/examples/drain.yaml', 'utf8'),
  );
});

test('no source file or message names a doc that is gone', () => {
  const sources = [...readdirSync('.'), ...['src', 'scripts', 'e2e', '.github'].flatMap(filesIn)].filter(
    (path) => /\.(?:tsx?|m?js|json|ya?ml|css|html|txt)$/.test(path),
  );
  const named = sources.flatMap((source) =>
    (
      readFileSync(source, 'utf8')
        .replace(/https?:\/\/\S+/g, '')
        .match(/\bdocs\/[\w/-]+\.(?:md|png|gif|yaml)(?:#[\w-]+)?/g) ?? []
    ).map((doc) => ({ source, doc })),
  );
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter(({ doc }) => isBroken(doc))).toEqual([]);
});
