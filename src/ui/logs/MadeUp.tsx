import { GAP } from '../../analysis/logs/go-format.ts';
import { Identities } from '../../analysis/logs/identities.ts';
import { allNodes } from '../../model/world.ts';
import { PROFILES } from '../../scenario/names.ts';
import type { Scenario } from '../../scenario/types.ts';

/** The last release for which the wording was read in full. */
const LAST_READ_MINOR = 13;

export function MadeUp({ scenario }: { readonly scenario: Scenario }) {
  const { title, minor, csi } = PROFILES[scenario.profile];
  const ids = new Identities(scenario);
  const names = [
    ...scenario.volumes.map(({ name }) => [name, `${ids.disk(name)} ${ids.pv(name)}`]),
    ...allNodes(scenario).map(({ name }) => [name, ids.instance(name)]),
  ];
  return (
    <details className="log-about">
      <summary>Simulated: ids and dates are made up</summary>
      <p>
        These are the lines that this run would give, worded as in {title}
        {!csi &&
          minor > LAST_READ_MINOR &&
          `, or as in Kubernetes 1.${LAST_READ_MINOR} where no later wording is known`}
        . Ids, dates, process ids and source line numbers are made up. “{GAP}” stands for text that our
        sources do not give, and a real log has many more lines.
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
