import { readFileSync } from 'node:fs';
import { Inquiry } from './inquiry.ts';
import { observe, readSources } from './read/index.ts';

export function report(name) {
  return { name, content: readFileSync(new URL(`./reports/${name}.txt`, import.meta.url), 'utf8') };
}

export async function inquire(...sources) {
  return new Inquiry(observe(await readSources(sources)));
}
