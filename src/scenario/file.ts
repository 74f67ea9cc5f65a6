import { checkTextSize, tooLarge } from './check-size.ts';
import { decoderFor } from './decoder.ts';
import { ScenarioError } from './error.ts';
import { LIMITS } from './limits.ts';
import { decodeLink } from './link.ts';
import { parseText } from './parse-text.ts';
import { readScenario } from './read.ts';
import type { Scenario } from './types.ts';

// The page imports this module on demand, to keep the YAML parser out of its first download.

/** UTF-16 takes up to twice the room. Callers can stop reading one byte past this. */
export const MOST_FILE_BYTES = 2 * LIMITS.scenarioBytes + 2;

/** Reads JSON, YAML or a saved link. A refusal names the line as well as the field. */
export function readScenarioText(text: string): Scenario {
  checkTextSize(text, 'The file');
  if (/^\s*(https?|file):\/\//.test(text)) return decodeLink(text).scenario;
  const { document, lineOf } = parseText(text);
  try {
    return readScenario(document);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(error.problem, {
      path: error.path,
      reason: error.reason,
      line: lineOf(error.path),
    });
  }
}

export function readScenarioFile(bytes: Uint8Array): Scenario {
  if (bytes.length > MOST_FILE_BYTES) throw tooLarge('The file');
  const text = decode(bytes);
  if (text === undefined || text.includes('\0')) {
    throw new ScenarioError(
      'The file is not UTF-8 or UTF-16 with a byte order mark. Save the scenario as JSON or YAML in UTF-8.',
    );
  }
  return readScenarioText(text);
}

function decode(bytes: Uint8Array): string | undefined {
  try {
    return decoderFor(bytes, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
