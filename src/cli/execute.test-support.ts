import { Readable } from 'node:stream';
import { vi } from 'vitest';
import { execute } from './execute.ts';

/** Runs a command line inside the test's process, which takes a small part of the time that starting one does. */
export async function volrace(args: readonly string[], options: { input?: string; publicUrl?: string } = {}) {
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    vi.spyOn(process[stream], 'write').mockImplementation((text) =>
      Boolean((output[stream] += String(text))),
    );
  }
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(options.input ?? '')]));
  vi.stubEnv('VOLRACE_PUBLIC_URL', options.publicUrl ?? '');
  try {
    await execute(args);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  }
}
