import { describe, expect, test } from 'vitest';
import { LIBRARY } from '../library/index.ts';
import { decodeLink } from '../scenario/link.ts';
import { volrace } from './execute.test-support.ts';

const OPTIONS = ['--profile', 'eks-1.31', '--kubernetes', 'v1.30.4', '--driver', '1.20'];
const CHOICE = { profile: 'eks-1.31', versions: { kubernetes: '1.30', driver: '1.20' } };

async function jsonFrom<Shape>(args: readonly string[], input?: string): Promise<Shape> {
  const { status, stdout, stderr } = await volrace([...args, '--json'], { input });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout) as Shape;
}

describe('--kubernetes and --driver', () => {
  test('hold in show, link, run and export', async () => {
    expect(await jsonFrom(['show', 'pod-moves', ...OPTIONS])).toMatchObject(CHOICE);
    expect(decodeLink(await jsonFrom(['link', 'pod-moves', ...OPTIONS])).scenario).toMatchObject(CHOICE);
    for (const command of ['run', 'export'])
      expect((await volrace([command, 'pod-moves', ...OPTIONS])).stdout).toContain(
        'Kubernetes 1.30 with driver 1.20',
      );
  });

  test.each([
    ['stale-nvme-link', '--driver', '1.26', '1.27'],
    ['force-detach-healthy-node', '--kubernetes', '1.24', '1.25'],
  ])('decide the run: %s ends between %s %s and %s', async (name, option, before, after) => {
    expect(await jsonFrom(['run', name, option, before])).toMatchObject({ verdict: 'unsafe' });
    expect(await jsonFrom(['run', name, option, after])).toMatchObject({ verdict: 'healthy' });
  });

  test('apply over the releases that a file chose, which --profile replaces', async () => {
    const file = JSON.stringify(await jsonFrom(['show', 'pod-moves', ...OPTIONS]));
    expect(await jsonFrom(['show', '-', '--driver', '1.40'], file)).toMatchObject({
      versions: { kubernetes: '1.30', driver: '1.40' },
    });
    expect(await jsonFrom(['show', '-', '--set', 'attachment-sync=off'], file)).toMatchObject(CHOICE);
    expect(await jsonFrom(['show', '-', '--profile', 'k8s-1.22'], file)).not.toHaveProperty('versions');
  });
});

test.each([
  [
    ['run', 'pod-moves', '--kubernetes', '1.99'],
    'Unknown Kubernetes release "1.99". Volrace knows 1.3 to 1.37.',
  ],
  [['link', 'pod-moves', '--driver', 'latest'], 'Unknown driver release "latest".'],
  [['find', 'volume-in-use', '--driver', '1.38'], 'Driver 1.38 cannot run on Kubernetes 1.3'],
  [['affected', '--profile', 'eks-1.12'], 'Volrace has eks-1.23 to eks-1.37.'],
  [['affected', '--profile', 'eks-1.31', '--driver', '0.5'], 'Driver 0.5 cannot run on Kubernetes 1.31'],
  [['affected', '--driver', '1.38'], 'Say which cluster, with --profile'],
])('%j is refused', async (args, message) => {
  const { status, stdout, stderr } = await volrace(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [['--profile', 'eks-1.31'], 'EKS 1.31 with assumed driver 1.35'],
  [['--kubernetes', '1.30'], 'Kubernetes 1.30 with assumed driver 1.29'],
  [
    ['--profile', 'openshift-4.22', '--driver', '1.50'],
    'OpenShift 4.22 with driver 1.50, assumed attacher 4.10',
  ],
])('with %j, a report and an export say what is assumed', async (options, title) => {
  expect((await volrace(['run', 'clean-delete', ...options])).stdout).toContain(`(${title})`);
  expect((await volrace(['export', 'clean-delete', ...options])).stdout).toContain(title);
});

describe('affected', () => {
  interface Row {
    readonly name: string;
    readonly affected: boolean | null;
    readonly fixedIn: string | null;
  }
  const rowsOf = async (...options: string[]) => {
    const rows = await jsonFrom<Row[]>(['affected', ...options]);
    return Object.fromEntries(rows.map(({ name, affected, fixedIn }) => [name, [affected, fixedIn]]));
  };

  test('gives each library bug, whether it affects the cluster, and the release that ends it', async () => {
    const rows = await rowsOf('--profile', 'openshift-4.16');
    expect(Object.keys(rows)).toEqual(
      LIBRARY.filter(({ bug, name }) => bug && !name.startsWith('cinder-')).map(({ name }) => name),
    );
    expect(rows).toMatchObject({
      'stale-nvme-link': [true, 'driver 1.27'],
      'restart-before-unstage': [true, null],
      'force-detach-healthy-node': [false, 'Kubernetes 1.25'],
      'stale-device-path': [null, null],
    });
  });

  test('follows --driver, and takes --kubernetes without a profile', async () => {
    expect(await rowsOf('--kubernetes', '1.24', '--driver', '1.27')).toMatchObject({
      'stale-nvme-link': [false, 'driver 1.27'],
      'force-detach-healthy-node': [true, 'Kubernetes 1.25'],
    });
  });

  test('prints what is assumed, and the affected bugs first', async () => {
    const { stdout } = await volrace(['affected', '--profile', 'eks-1.28']);
    const [heading, , first] = stdout.split('\n');
    expect(heading).toBe('EKS 1.28: Kubernetes 1.28, driver 1.23 (assumed)');
    expect(first).toMatch(/^skipped-attach +Affected +Upgrading to driver 1\.30 clears it/);
  });
});
