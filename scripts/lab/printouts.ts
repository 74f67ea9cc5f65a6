import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { workloadOf } from '../../src/scenario/inventory.ts';
import type { KnownPod } from './cluster/workloads.ts';
import { readRecording, recordingText, type Recording } from './recording.ts';

/** What the real kubectl answered to one command. */
export interface Printout {
  readonly atMs: number;
  /** Its arguments. */
  readonly command: readonly string[];
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

/** All that kubectl printed in one performance, with the recording of that same performance. */
export interface Printouts {
  readonly recording: Recording;
  /** By the real name of each pod and workload, its name in the scenario. */
  readonly names: Readonly<Record<string, string>>;
  readonly printouts: readonly Printout[];
}

const OF_THE_MACHINE =
  /^( +(?:machineID|systemUUID|bootID|kernelVersion|osImage|cpu|memory|Machine ID|System UUID|Boot ID|Kernel Version|OS Image): +).*/gm;

export function transcriptOf({ command, stdout, stderr }: Printout): string {
  return `$ kubectl ${command.join(' ')}\n${stderr}${stdout}`;
}

function withoutMachine({ stdout, ...printout }: Printout): Printout {
  const kept = stdout
    .replace(OF_THE_MACHINE, '$1x')
    .replace(/^.*(?:[cC]group|filesystem).*\n/gm, '')
    .replace(/(?<=<none> +<none> +)\w.*(?=stand-in:)/g, 'x   x   ');
  return { ...printout, stdout: kept };
}

export function printoutsOf(
  recording: Recording,
  pods: readonly KnownPod[],
  printouts: readonly Printout[],
): Printouts {
  const names = pods.flatMap(({ real, name, order }) => [
    [real.name, name],
    [real.name.replace(/-r?\d+$/, ''), workloadOf(order) ?? order.name],
  ]);
  return {
    recording,
    names: Object.fromEntries(names) as Printouts['names'],
    printouts: printouts.map(withoutMachine),
  };
}

export function packedPrintouts({ recording, ...rest }: Printouts): Uint8Array {
  const withoutTexts = { ...recording, events: [], logs: [] };
  return gzipSync(JSON.stringify({ recording: recordingText(withoutTexts), ...rest }), { level: 9 });
}

export function committedPrintouts(name: string): Printouts {
  return printoutsIn(`scripts/lab/printouts/${name}.json.gz`);
}

export function printoutsIn(file: string): Printouts {
  const text = gunzipSync(readFileSync(file)).toString();
  const stored = JSON.parse(text) as Omit<Printouts, 'recording'> & { readonly recording: string };
  return { ...stored, recording: readRecording(stored.recording) };
}
