import { judge } from '../../judge/judge.ts';
import { scenarioWith } from '../../judge/play.test-support.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import { Identities } from '../identities.ts';
import { logsOf } from './run-logs.ts';

/** The logs of a run, with the made-up ids of its first volume, its nodes and its pods replaced by short names. */
export function readLogs(scenario) {
  const run = judge(scenario);
  const ids = new Identities(scenario);
  const volume = allVolumes(scenario)[0].name;
  const shortNames = [
    [ids.uniqueName(volume), 'U'],
    [ids.attachment(volume, 'node-a'), 'VA-A'],
    [ids.attachment(volume, 'node-b'), 'VA-B'],
    [ids.inTreeId(volume), 'AWS'],
    [ids.disk(volume), 'VOL'],
    [ids.pv(volume), 'V'],
    [ids.instance('node-a'), 'I-A'],
    [ids.instance('node-b'), 'I-B'],
    ...[...run.history.pods.keys()].map((uid) => [ids.podUid(uid), 'ID']),
  ];
  const shorten = (text) => shortNames.reduce((result, [id, name]) => result.replaceAll(id, name), text);
  const shortened = (entry) => ({ ...entry, message: shorten(entry.message) });
  const lines = logsOf(run).lines.map(shortened);
  const postings = logsOf(run).postings.map(shortened);
  return {
    run,
    shorten,
    lines,
    postings,
    /** The first message that matches, from its error on if it is the operation table's. */
    first: (pattern) =>
      lines
        .find(({ message }) => pattern.test(message))
        ?.message.replace(/^Operation for .*?\. Error: /, 'Error: '),
    event(pattern) {
      const posting = postings.find(({ reason, message }) => pattern.test(`${reason} ${message}`));
      return posting && `${posting.type} ${posting.reason} ${posting.message}`;
    },
  };
}

export const logsWith = (fields) => readLogs(scenarioWith(fields));
