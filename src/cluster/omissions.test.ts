import { describe, expect, test } from 'vitest';
import { reportAsText } from '../cli/report.ts';
import { captionAt } from '../explain/diagram/words.ts';
import { writeMarkdown } from '../explain/export/markdown.ts';
import { writeMermaid } from '../explain/export/mermaid.ts';
import { planAt } from '../explain/remedies/plan.ts';
import { outlookOf } from '../explain/remedies/words.ts';
import { stateAt } from '../explain/state-at.ts';
import { analyseScenario } from '../judge/analyse.ts';
import { positionAt, positionAfter } from '../judge/history/position.ts';
import { omissionsBetween } from '../judge/omissions.ts';
import { deletePod, scenarioWith, WEB_0 } from '../judge/play.test-support.ts';
import { foldRepeats } from './logs/folding.ts';
import { Journal } from './logs/journal.ts';
import { logsOf } from './logs/run-logs.ts';
import { promptAt } from './terminal/terminal.test-support.ts';

const REMARK = /Rounds that only repeat are left out from \d+ min.* to 1 d 23 h/;

const analysis = analyseScenario(
  scenarioWith({
    profile: 'csi-2026',
    pods: [{ ...WEB_0, owner: 'deployment' }],
    faults: [{ kind: 'throttle', from: '0s', until: '2d' }],
    actions: [deletePod('5s')],
  }),
);
const { run } = analysis;
const [{ fromMs, untilMs }] = run.trace.omissions;
const [BEFORE, WITHIN, AFTER] = [fromMs, 24 * 3_600_000, 49 * 3_600_000];
const typedAt = (atMs, command) => promptAt(run, atMs)(command);

describe('the terminal, where rounds are left out', () => {
  test('says so from when they begin', () => {
    expect([BEFORE, WITHIN, AFTER].map((atMs) => REMARK.test(typedAt(atMs, 'kubectl get pods')))).toEqual([
      false,
      true,
      true,
    ]);
  });

  test('has no count for an Event that they repeat, and no age until it is seen again', () => {
    const repeated = (atMs) => typedAt(atMs, 'kubectl events | grep deadline');
    expect(repeated(BEFORE)).toMatch(/^\w+ \(x\d+ over \d+m\)/);
    expect(repeated(WITHIN)).toMatch(/^… \(x… over 23h\)/);
    expect(repeated(AFTER)).toMatch(/^\d+m \(x… over 2d\)/);
    expect(typedAt(WITHIN, 'kubectl events | grep Scheduled')).toMatch(/^23h +Normal/);
  });

  test('has no time for an error that they save again, and keeps the times that they do not touch', () => {
    const attachments = (atMs) => typedAt(atMs, 'kubectl get volumeattachment -o yaml');
    expect(attachments(BEFORE)).toMatch(/ time: "2026/);
    expect(attachments(WITHIN)).not.toMatch(/ time: "2026/);
    expect(attachments(WITHIN)).toMatch(/deletionTimestamp: "2026/);
  });

  test('does not take their lines for silence', () => {
    const said = typedAt(WITHIN, 'kubectl -n kube-system logs deploy/ebs-csi-controller --since 5m');
    expect(said).not.toContain('logged nothing');
    expect(said).toMatch(REMARK);
  });
});

describe('the logs, where rounds are left out', () => {
  const { lines } = logsOf(run);
  const later = lines.filter(({ atMs }) => atMs >= untilMs);

  test('have the gap before their next line, which is not called misleading, and fold nothing across it', () => {
    const gapBefore = ({ index, atMs }) => omissionsBetween(run.trace, lines[index - 1].atMs, atMs);
    expect(later.filter((line) => gapBefore(line).length > 0)).toEqual([later[0]]);
    expect(lines.filter(({ caution }) => REMARK.test(caution))).toEqual([]);
    const rows = foldRepeats(lines, analysis, null).filter(({ line }) => line.atMs >= untilMs);
    expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(later.length);
  });

  test('get no new burst of Events from their time', () => {
    const journal = new Journal(run);
    const sent = { from: 'kubelet', type: 'Warning', object: { kind: 'pod', key: 'web-0' } };
    for (const atMs of [fromMs, untilMs])
      for (let index = 0; index < 30; index++) journal.post({ id: '', index, atMs }, 'kubelet', sent);
    expect([journal.postings.length, journal.dropped.length]).toEqual([25, 35]);
  });
});

test('the state, the remedies and the write-ups say that rounds are left out', () => {
  const state = (atMs) => JSON.stringify(stateAt(analysis, 'data', positionAfter(run, atMs)));
  expect(state(BEFORE)).not.toContain('left out');
  expect(state(WITHIN)).toContain('before the rounds that are left out');
  expect(outlookOf(planAt(run, WITHIN))).toContain('may be off by a round');
  expect(writeMarkdown(analysis, 'https://example.org/')).toContain('counts towards the phase');
  expect(writeMermaid(analysis)).toMatch(REMARK);
});

test('the picture’s caption does not take them for a long silence', () => {
  expect(captionAt({ analysis, ...positionAt(analysis, WITHIN, null) }, undefined)).toMatch(REMARK);
});

test('the command’s list of events marks the gap', () => {
  expect(reportAsText(analysis, true)).toMatch(/min[^\n]*\n +\(Rounds that only repeat[^\n]*\)\n +1 d 23 h/);
});
