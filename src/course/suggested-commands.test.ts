import { describe, expect, test } from 'vitest';
import { idsOf } from '../cluster/identities.ts';
import { helpAt } from '../cluster/terminal/help.ts';
import { answer, NOT_MODELLED } from '../cluster/terminal/interpret.ts';
import { sessionAt } from '../cluster/terminal/terminal.test-support.ts';
import { commandFor, COMMAND_NAMES } from '../import/diagnose/commands.ts';
import { judge } from '../judge/judge.ts';
import { LIBRARY, libraryEntry } from '../library/index.ts';
import { cloudOf } from '../versions/profiles.ts';

// Remedies, checks and drills are held to the terminal beside their own code.

const PROFILES = {
  other: 'k8s-1.34',
  eks: 'eks-1.33',
  openshift: 'openshift-4.18',
  'openshift-3': 'openshift-3.9',
};
const TEXTS = import.meta.glob(['./lessons/course/*.yaml', '../../docs/reference/terminal.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

function namesIn(run) {
  const ids = idsOf(run);
  return {
    NAMESPACE: 'default',
    CLAIM: 'data',
    VOLUME_ID: ids.disk('data'),
    PV: ids.pv('data'),
    POD: 'db-0',
    NODE: 'node-b',
    OLD_NODE: 'node-a',
    OLD_INSTANCE_ID: ids.instance('node-a'),
  };
}

function troubleWith(command, run) {
  const host = /^(lsblk|findmnt|mount|journalctl|systemctl)/.test(command)
    ? command.includes('master')
      ? 'master'
      : 'node-b'
    : null;
  const { lines, exitCode } = answer(
    { ...sessionAt(run, 10_000), host },
    command.replace('$CLUSTER', 'main'),
  );
  const isMisuse = lines.some(
    ({ from, text }) =>
      from === 'stderr' && /^(error|bash|aws|openstack[ a-z]*):/.test(text) && !text.endsWith('not found'),
  );
  return exitCode === NOT_MODELLED || isMisuse ? `${command}: ${lines.at(-1).text}` : [];
}

function commandsInLibraryOn({ config }) {
  const entries = LIBRARY.filter(({ scenario }) => cloudOf(scenario).id === config.cloud.id);
  return [...JSON.stringify(entries).matchAll(/"command":"([^"]+)"/g)].map(([, command]) => command);
}

function quotedIn(texts, tools) {
  return Object.values(texts).flatMap((text) =>
    text.split('`').filter((part, place) => place % 2 === 1 && new RegExp(`^(${tools}) \\S+ \\S`).test(part)),
  );
}

describe.each(Object.entries(PROFILES))('on %s, the terminal answers', (flavour, profile) => {
  const run = judge({ ...libraryEntry('terminated-after-drain').scenario, profile });

  test('every command that a diagnosis suggests', () => {
    const ofLibrary = commandsInLibraryOn(run);
    const commands = [...COMMAND_NAMES, ...ofLibrary].map((name) => commandFor(name, flavour, namesIn(run)));
    expect(ofLibrary.length).toBeGreaterThan(20);
    expect(commands.flatMap((command) => troubleWith(command, run))).toEqual([]);
  });
});

test('the terminal answers every command that a lesson, its manual or its help gives', () => {
  const run = judge({ ...libraryEntry('terminated-after-drain').scenario, actions: [] });
  const names = namesIn(run);
  const quoted = quotedIn(TEXTS, 'kubectl|oc|aws|ssh');
  const ofHelp = helpAt({ run }).match(/(?<=^ {2})(kubectl|aws|journalctl|systemctl|sleep) .*/gm);
  const filled = [...quoted, ...ofHelp].map((command) =>
    command
      .replace(/\|\w+|\[--force\]/g, '')
      .replace('rollout restart KIND NAME', 'rollout restart sts db')
      .replace(/KIND NAME|pod NAME|POD -c NAME/, (words) =>
        words.startsWith('POD') ? 'db-0 -c app' : 'pod db-0',
      )
      .replace(/NAMESPACE/, 'default')
      .replace(/^aws ec2 wait .*/, 'aws ec2 stop-instances --instance-ids ID; $&')
      .replace(/\b(NODE|NAME)\b(?![,:])/, 'node-b')
      .replace(/(?<=volume-id )ID/, names.VOLUME_ID)
      .replace(/\bID/g, names.OLD_INSTANCE_ID),
  );
  expect(quoted.length).toBeGreaterThan(10);
  expect(filled.flatMap((command) => troubleWith(command, run))).toEqual([]);
});

test.each([
  ['cinder-openshift-3.3', 'openshift-3'],
  ['cinder-csi-2026', 'other'],
])(
  'on %s, the terminal answers the checks of its cloud’s entries, its manual and its help',
  (profile, flavour) => {
    const run = judge({
      ...libraryEntry('terminated-after-drain').scenario,
      profile,
      actions: [],
      faults: [],
    });
    const names = namesIn(run);
    const commands = [
      ...commandsInLibraryOn(run).map((name) => commandFor(name, flavour, names)),
      ...[...quotedIn(TEXTS, 'openstack'), ...helpAt({ run }).match(/(?<=^ {2})openstack .*/gm)].map(
        (command) => command.replace('SERVER', 'node-a').replace('VOLUME', names.VOLUME_ID),
      ),
    ];
    expect(commands).toContain(`openstack volume show ${names.VOLUME_ID}`);
    expect(commands.flatMap((command) => troubleWith(command, run))).toEqual([]);
  },
);
