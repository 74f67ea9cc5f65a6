// The files and links in version-1/ stand for those that people have saved. Add to them, but never change or remove
// one: if a test here fails, the change to the format, or to an event id, needs an upgrader.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { simulate } from '../model/simulate.ts';
import { hadEffect } from '../model/trace.ts';
import { RELEASES } from '../versions/catalog.ts';
import { PROFILE_NAMES } from '../versions/presets.ts';
import { cloudOf, profileOf, usesCsi } from '../versions/profiles.ts';
import { readScenarioFile } from './file.ts';
import { termsOfDocument, termsOfFormat } from './format-terms.test-support.ts';
import { unpackFragment } from './fragment.ts';
import { decodeLink } from './link.ts';
import { parseText } from './parse-text.ts';
import { readScenario } from './read.ts';
import type { Scenario } from './types.ts';
import { readRelease } from './versions.ts';
import { writeScenario } from './write.ts';

const FOLDER = join(import.meta.dirname, 'version-1');
const textOf = (name: string) => readFileSync(join(FOLDER, name), 'utf8');
const linesOf = (name: string) => textOf(name).trim().split('\n');

const files = readdirSync(FOLDER)
  .filter((name) => !name.endsWith('.txt'))
  .map((name) => ({ name, scenario: readScenarioFile(readFileSync(join(FOLDER, name))) }));
const links = linesOf('links.txt').map((line) => ({ name: line.split(' ')[0], line, ...decodeLink(line) }));
const linkNamed = (name: string) => links.find((link) => link.name === name);

const timesOf = (scenario: Scenario) => new Map(simulate(scenario).events.map(({ id, atMs }) => [id, atMs]));

test.each(links)('the link $name opens with its edits applying and its selection there', (link) => {
  const { edits, events } = simulate(link.scenario);
  expect(edits).toEqual(link.scenario.edits.map(({ enabled }) => (enabled ? 'applied' : 'off')));
  expect(edits).toContain('applied');
  expect(events.map(({ id }) => id)).toContain(link.selection);
});

test.each(links)('the link $name opens with all that it holds', ({ name: _, line, scenario, ...place }) => {
  expect({ scenario: writeScenario(scenario), ...place }).toEqual(JSON.parse(unpackFragment(line)));
});

describe.each(files)('the file $name', ({ name, scenario }) => {
  test('reads as the link that was made of it', () => {
    expect(scenario).toStrictEqual(linkNamed(name)?.scenario);
  });

  test('has each edit still doing what it says', () => {
    const { events } = simulate(scenario);
    const times = timesOf(scenario);
    for (const edit of scenario.edits.filter(({ enabled }) => enabled)) {
      const { atMs, plannedMs } = events.find(({ id }) => id === edit.event);
      if ('shiftMs' in edit) expect(atMs - plannedMs, edit.event).toBe(edit.shiftMs);
      if ('after' in edit) expect(atMs, edit.event).toBeGreaterThanOrEqual(times.get(edit.after));
      const without = { ...scenario, edits: scenario.edits.filter((other) => other !== edit) };
      expect(timesOf(without), edit.event).not.toEqual(times);
    }
  });
});

// prettier-ignore
test.each([
  ['eks-disruptions.yaml', 'EKS 1.31 with driver 1.40', 'cluster', 23_001, 'healthy'],
  ['openshift-claims.yaml', 'OpenShift 4.16', undefined, 178_000, 'stuck'],
  ['every-timing.yaml', 'Kubernetes 1.34 with driver 1.48, attacher 4.8, provisioner 5.2', 'cluster', 10_000, 'healthy'],
  ['every-switch.yaml', 'Kubernetes 1.18', undefined, 10_000, 'healthy'],
  ['cinder-by-hand.yaml', 'Cinder, OpenShift 3.3', 'cluster', 15_639, 'healed'],
  ['cinder-lost-reply.yaml', 'Cinder, OpenShift 3.5', undefined, 10_649, 'healthy'],
  ['cinder-switches.yaml', 'Cinder CSI 2019', 'cluster', 10_000, 'healthy'],
  ['cinder-slow-read.yaml', 'Cinder CSI 2026', undefined, 16_616, 'healthy'],
])('the link %s opens on %s, with every action taking effect', (name, ...expected) => {
  const { scenario, view, playheadMs, verdict } = linkNamed(name);
  expect([profileOf(scenario).title, view, playheadMs, verdict]).toEqual(expected);
  const taken = simulate(scenario).events.filter((event) => event.route.about.action && hadEffect(event));
  expect(new Set(taken.map(({ route }) => route.about.action))).toEqual(new Set(scenario.actions));
});

test('notes keep their places, and the start keeps its offset', () => {
  const { scenario } = linkNamed('eks-disruptions.yaml');
  expect(scenario.startsAt).toBe('2026-03-14T09:26:00.250+05:30');
  expect(scenario.notes).toEqual([
    { event: 'user/drain/node-b#1', text: 'The drain that we were paged for: “db” & its budget.' },
    { atMs: 390_000, text: 'Half a minute into the spot notice.' },
  ]);
  expect(timesOf(scenario).get('user/drain/node-b#1')).toBe(120_000);
});

const profiles = linesOf('profiles.txt').map((line) => line.split(' '));
const releases = linesOf('releases.txt').flatMap((line) => {
  const [program, ...own] = line.split(' ');
  return own.map((release) => [program, release]);
});

test('each profile opens on the same cloud, Kubernetes and kind of plugin', () => {
  const opened = profiles.map(([profile]) => {
    const scenario = readScenario({ version: 1, profile, nodes: [{ name: 'a' }], volumes: [{ name: 'b' }] });
    const { kubernetes } = profileOf(scenario).versions;
    return [scenario.profile, cloudOf(scenario).id, kubernetes, usesCsi(scenario) ? 'csi' : 'in-tree'];
  });
  expect(opened).toEqual(profiles);
});

test('each release under versions reads as itself', () => {
  expect(releases.map(([program, release]) => [program, readRelease(program, release)])).toEqual(releases);
});

describe('nothing lacks a sample: add to version-1/', () => {
  test('a file and its link, for an action, a fault, a field, a keyword, a switch or a timing', () => {
    const sampled = new Set(files.flatMap(({ name }) => termsOfDocument(parseText(textOf(name)).document)));
    expect(termsOfFormat().filter((term) => !sampled.has(term))).toEqual([]);
  });

  test('a line, for a profile or a release', () => {
    expect(profiles.map(([name]) => name).sort()).toEqual(PROFILE_NAMES.toSorted());
    const known = Object.entries(RELEASES).flatMap(([program, own]) => own.map((each) => [program, each]));
    expect(new Set(releases)).toEqual(new Set(known));
  });
});
