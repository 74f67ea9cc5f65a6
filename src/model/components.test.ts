import { expect, test } from 'vitest';
import { actorKinds, COMPONENTS, PARTIES } from './components.ts';
import { configOf } from './config.ts';
import { MESSAGE_TABLES } from './log/tables.ts';

const exportsOf = (modules) => Object.values(modules).flatMap((exported) => Object.values(exported));

test('every address of every folder has one actor in the registry', () => {
  const addresses = exportsOf(import.meta.glob('./**/addresses.ts', { eager: true })).flatMap(Object.values);
  const actors = actorKinds(configOf({ profile: 'csi-2026', switches: {}, timings: {} }));
  const kinds = new Set(addresses.map(({ kind }) => kind));
  expect(new Set(actors.map(({ name }) => name))).toEqual(kinds);
  expect(actors).toHaveLength(kinds.size);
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
