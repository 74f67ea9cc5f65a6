import { expose } from 'comlink';
import { versionRun } from '../../../explain/compare/version-run.ts';

expose(versionRun);
