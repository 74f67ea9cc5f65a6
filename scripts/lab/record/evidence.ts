import { readdirSync, readFileSync } from 'node:fs';
import { group } from 'd3-array';
import { causesOf } from '../../../src/judge/causes/causes.ts';
import { CONTROLLER_MANAGER } from '../cluster/control-plane.ts';
import { logFile } from '../cluster/programs.ts';
import { compare, runOf } from '../compare/compare.ts';
import type { Evidence } from '../evidence.ts';
import type { Job } from '../perform.ts';
import type { Recording } from '../recording.ts';
import { readKlog } from './klog.ts';
import type { Observations } from './recorder.ts';

const COLLECTED_LOG = new RegExp(`^(${CONTROLLER_MANAGER}|kubelet.*|.*scheduler)\\.log$`);
/** What someone would grep for. */
const OF_INTEREST = /[vV]olume|pvc-|vol-|default\/|[nN]ode|[tT]aint|[pP]lugin/;
/** The lab turns these on to read the phases of loops. No cluster in service logs at verbosity 5. */
const ONLY_IN_THE_LAB =
  /still mounted"|--touching|Starting attacherDetacher|already running|Starting reconciling|Setting node status|Updating node status|"(?:Synchronizing|Updating) (?:bound )?PersistentVolume|(?:Claim|Volume) status after|Binding volume|rocessing PVC|Enqueuing PVCs|Got event on|GC'ing|hasn't been updated|Failed to set some node/;
const OF_THE_MACHINE =
  /[mM]achineID|SystemUUID|KernelVersion|hugepages|FLAG:|\/dev\/shm|\/home\/|\/tmp\/|[cC]group| filesystem|ImageFs|plugins\.go|reflector\.go| (machine|fs|server|container_manager_linux)\.go/;
const REPEATS = { first: 4, last: 2 };

/** Of the lines that differ only in their numbers, the first few and the last. */
function thinned<Line extends { readonly text: string }>(lines: readonly Line[]): Line[] {
  const shapeOf = ({ text }: Line) => text.slice(text.indexOf(']')).replace(/(?<![\w-])[\d.:]+\w{0,2}/g, '');
  const kept = new Set(
    [...group(lines, shapeOf).values()].flatMap((alike) => [
      ...alike.slice(0, REPEATS.first),
      ...alike.slice(-REPEATS.last),
    ]),
  );
  return lines.filter((line) => kept.has(line));
}

function withoutMachine(text: string): string {
  return text
    .split('\n')
    .filter(
      (line) =>
        !/^ +(machineID|systemUUID|bootID|kernelVersion|osImage|cpu|memory|ephemeral-storage|hugepages-\w+):/.test(
          line,
        ),
    )
    .join('\n');
}

/** What an engineer could have collected at each look, as the real programs wrote it. */
export function evidenceOf(
  { output }: Job,
  { zeroMs, collected }: Observations,
  recording: Recording,
): Evidence[] {
  const logs = readdirSync(output)
    .flatMap((file) => COLLECTED_LOG.exec(file)?.[1] ?? [])
    .map((name) => ({
      name: `${name}.log`,
      lines: readKlog(readFileSync(logFile(output, name), 'utf8'), zeroMs).filter(
        ({ text, message }) =>
          OF_INTEREST.test(message) && !ONLY_IN_THE_LAB.test(text) && !OF_THE_MACHINE.test(text),
      ),
    }));
  const { trace, differences } = compare(recording);
  const run = runOf(recording, trace);
  const causes = Object.fromEntries(
    [...run.history.frames.keys()].map((volume) => [volume, causesOf(run, volume)]),
  );
  const lacking = differences.filter(({ kind }) => kind === 'missing' || kind === 'extra');
  return collected.map(({ atMs, events, dump }) => ({
    atMs,
    causes: lacking.some((difference) => difference.atMs <= atMs) ? null : causes,
    logs: Object.fromEntries(
      logs.map(({ name, lines }) => [
        name,
        thinned(lines.filter((line) => line.atMs <= atMs))
          .map(({ text }) => `${text}\n`)
          .join(''),
      ]),
    ),
    events: events.replace(/^.*(?:[cC]group|filesystem).*\n/gm, ''),
    dump: withoutMachine(dump),
  }));
}
