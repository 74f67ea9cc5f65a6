import { expect, test } from 'vitest';
import { volrace } from '../../cli/execute.test-support.ts';
import { logsOf } from '../../cluster/logs/run-logs.ts';
import { explainEvent } from '../../explain/explain-event.ts';
import { analyseScenario } from '../../judge/analyse.ts';
import { libraryProfilesFor } from '../../versions/profiles.ts';
import { LIBRARY } from '../index.ts';
import { digest } from './ids.test-support.ts';

const COMMANDS = ['run', 'run --all', 'run --json', 'show', 'export', 'export --format mermaid'];

function logText({ run }) {
  const { lines, postings } = logsOf(run);
  return [
    ...lines.map(({ source, header, message, caution }) => `${source} ${header} ${message} ${caution}`),
    ...postings.map(({ atMs, object, reason, message }) => `${atMs} ${object.name} ${reason} ${message}`),
  ].join('\n');
}

function inFull(analysis) {
  const { verdict, summary, circumstances, events, run } = analysis;
  return [
    `${verdict}: ${summary} ${circumstances}`.trim(),
    ...events.filter(({ repeat }) => !repeat).map(({ label }) => `  ${label}`),
    ...new Set(logsOf(run).lines.map(({ source, gist }) => `  ${source}: ${gist}`.trimEnd())),
  ];
}

test.each(LIBRARY)('$name is told in the same words on every profile', async ({ name, scenario }) => {
  const lines = inFull(analyseScenario(scenario));
  for (const profile of libraryProfilesFor(scenario)) {
    const analysis = analyseScenario({ ...scenario, profile });
    const sentences = analysis.events.map((event) => explainEvent(analysis, event).description).join('\n');
    lines.push(`${profile} sentences ${digest(sentences)}`, `${profile} logs ${digest(logText(analysis))}`);
    for (const command of COMMANDS) {
      const { stdout, status } = await volrace([...command.split(' '), name, '--profile', profile]);
      expect(status).toBe(0);
      lines.push(`${profile} ${command} ${digest(stdout)}`);
    }
  }
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`words/${name}.txt`);
});
