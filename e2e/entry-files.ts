import { readdirSync, readFileSync } from 'node:fs';

// Playwright loads the source without Vite, so package.json gives it this in place of the library's glob.
const FOLDER = 'src/library/entries';

export const ENTRY_FILES = readdirSync(FOLDER).map((name) =>
  JSON.parse(readFileSync(`${FOLDER}/${name}`, 'utf8')),
);
