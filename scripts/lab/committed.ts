import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecording, type Recording } from './recording.ts';

const FOLDER = 'scripts/lab/recordings';

/** The committed recordings, each named by its release and its file, such as 1.34/move. */
export const RECORDING_NAMES = readdirSync(FOLDER)
  .flatMap((release) =>
    readdirSync(join(FOLDER, release)).map((file) => `${release}/${file.replace(/\.json$/, '')}`),
  )
  .toSorted();

export function committedText(name: string): string {
  return readFileSync(join(FOLDER, `${name}.json`), 'utf8');
}

export function committed(name: string): Recording {
  return readRecording(committedText(name));
}
