import { InvalidArgumentError } from 'commander';
import { parseBaseAddress } from '../scenario/base-address.ts';
import { parseBoolean, readKeyword } from '../scenario/keywords.ts';
import { VERDICTS, type Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { PROFILE_NAMES, type ProfileName } from '../versions/profiles.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';

export const EXPORT_FORMATS = ['markdown', 'mermaid'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export function parseExportFormat(text: string): ExportFormat {
  return readKeyword(text, EXPORT_FORMATS, 'format');
}

export function parseProfile(text: string): ProfileName {
  return readKeyword(text, PROFILE_NAMES, 'profile');
}

export function parseVerdict(text: string): Verdict {
  return readKeyword(text, VERDICTS, 'verdict');
}

export function addSwitch(text: string, earlier: Scenario['switches'] | undefined): Scenario['switches'] {
  const [typedName = '', ...rest] = text.split('=');
  const name = readKeyword(typedName, SWITCH_NAMES, 'switch');
  const isOn = parseBoolean(rest.join('='));
  if (isOn === undefined) throw new InvalidArgumentError(`Write ${name}=on or ${name}=off.`);
  return { ...earlier, [name]: isOn };
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

/** Empty text stays empty, because a variable that is set to nothing means no address. */
export function parseBase(text: string): string {
  const address = text === '' ? '' : parseBaseAddress(text);
  if (address === undefined)
    throw new InvalidArgumentError('Give a whole address, such as https://example.org/volrace/.');
  return address;
}
