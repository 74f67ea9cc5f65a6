import { expect, test } from 'vitest';
import { actorKinds, COMPONENTS, PARTIES } from './components.ts';
import { configOf } from './config.ts';
import { MESSAGE_TABLES } from './log/tables.ts';

const exportsOf = (modules) => Object.values(modules).flatMap((exported) => Object.values(exported));

test('every address of every folder has one actor in the registry', () => {
  const addresses = exportsOf(import.meta.glob('./**/addresses.ts', { eager: true })).flatMap(Object.values);
  const byCloud = ['csi-2026', 'cinder-csi-2026'].map((profile) =>
    actorKinds(configOf({ profile, switches: {}, timings: {} })).map(({ name }) => name),
  );
  expect(new Set(byCloud.flat())).toEqual(new Set(addresses.map(({ kind }) => kind)));
  for (const names of byCloud) expect(names).toEqual([...new Set(names)]);
});

test('every table of messages is in the registry', () => {
  const tables = exportsOf(import.meta.glob('./**/messages.ts', { eager: true })).filter(
    (each) => each.speaker,
  );
  expect(new Set(MESSAGE_TABLES)).toEqual(new Set(tables));
});

test('every party that has events is brought by some component', () => {
  const named = Object.values(COMPONENTS).flatMap(({ stories }) => Object.keys(stories.events));
  expect(new Set(PARTIES.keys())).toEqual(new Set(named));
});
