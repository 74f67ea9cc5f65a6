import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../src/cli/output.ts';
import { BUILDS } from './releases.ts';

const ETCD = '3.4.16';

/** Installs one build of Kubernetes from conda-forge, once, and gives the folder of its programs. */
export function install(release: string): string {
  const build = BUILDS[release] ?? release;
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'volrace-lab');
  const prefix = join(cache, build);
  const done = join(prefix, 'installed');
  if (!existsSync(done)) {
    console.error(`Installing Kubernetes ${build} from conda-forge into ${prefix}`);
    const packages = [`kubernetes-server=${build}`, `kubernetes-client=${build}`, `etcd=${ETCD}`];
    const place = ['--root-prefix', join(cache, 'mamba'), '--prefix', prefix];
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    const { error, status } = spawnSync(
      'micromamba',
      ['create', '--quiet', '--yes', ...place, ...channel, ...packages],
      { stdio: ['ignore', 'ignore', 'inherit'] },
    );
    if (error) throw new InputError('The lab needs micromamba on the PATH, to install Kubernetes.');
    if (status !== 0) throw new InputError(`micromamba could not install Kubernetes ${build}.`);
    writeFileSync(done, '');
  }
  return join(prefix, 'bin');
}
