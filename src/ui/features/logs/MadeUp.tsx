import { Identities } from '../../../cluster/identities.ts';
import { GAP } from '../../../model/log/message.ts';
import { allNodes, allVolumes } from '../../../scenario/inventory.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { zoneOf } from '../../../scenario/wall-clock.ts';
import { profileOf, usesCsi } from '../../../versions/profiles.ts';
import { isOlder } from '../../../versions/releases.ts';
import './made-up.css';

/** The last release for which the wording was read in full. */
const LAST_READ = '1.13';

export function MadeUp({ scenario }: { readonly scenario: Scenario }) {
  const { title, versions } = profileOf(scenario);
  const { startsAt } = scenario;
  const ids = new Identities(scenario);
  const names = [
    ...allVolumes(scenario).map(({ name }) => [name, `${ids.disk(name)} ${ids.pv(name)}`]),
    ...allNodes(scenario).map(({ name }) => [name, ids.instance(name)]),
  ];
  return (
    <details className="log-about">
      <summary>
        Simulated:{' '}
        {startsAt ? `ids are made up, times are in ${zoneOf(startsAt)}` : 'ids and dates are made up'}
      </summary>
      <p>
        These are the lines that this run would give, worded as in {title}
        {!usesCsi(scenario) &&
          isOlder(LAST_READ, versions.kubernetes) &&
          `, or as in Kubernetes ${LAST_READ} where no later wording is known`}
        . Ids, {!startsAt && 'dates, '}process ids and source line numbers are made up. “{GAP}” stands for
        text that our sources do not give, and a real log has many more lines.
      </p>
      <dl>
        {names.map(([name, id], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>
              <code>{id}</code>
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
