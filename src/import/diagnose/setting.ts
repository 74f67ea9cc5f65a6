import { group, index } from 'd3-array';
import { CLOUDS, type CloudTraits } from '../../versions/clouds.ts';
import { commonMinors } from '../../versions/releases.ts';
import { volumeOf, type Case } from '../cases.ts';
import { isAboutServer, isInstanceId } from '../comparable.ts';
import type { Observations, ObservedVolume, VersionHints } from '../observations.ts';
import { isUuid, openStackNames } from '../read/messages/openstack.ts';
import { stackOf } from '../read/messages/versions.ts';
import { cloudOfVolume } from './clouds.ts';
import type { CommandNames, Flavour } from './commands.ts';
import { statedVersions } from './profiles.ts';

/** The cluster that one volume is in, as its own lines tell. A paste can hold lines of several. */
export interface Setting {
  readonly cloud: CloudTraits;
  readonly version: VersionHints;
  readonly flavour: Flavour;
  readonly isAutoMode: boolean;
  readonly names: CommandNames;
}

function namesIn(
  { events, facts }: Case,
  known: ObservedVolume | undefined,
  claimsOf: (pod: string) => string[],
  instanceOf: (node: string) => string | null,
): CommandNames {
  const fact = facts.findLast((each) => each.kind === 'pod');
  const line = events.findLast(({ pod }) => pod !== null) ?? fact;
  const node =
    events.findLast((event) => event.node !== null && event.pod !== null)?.node ??
    fact?.node ??
    known?.nodes.at(-1);
  const oldNode = known?.nodes.find((id) => id !== node);
  const nameOf = (id: string | undefined) => (isInstanceId(id ?? '') ? undefined : id);
  const named = [...events, ...facts].flatMap((each) => ('claim' in each && each.claim) || []);
  const claims = known?.claim
    ? [known.claim]
    : [...new Set(named.length > 0 ? named : claimsOf(line?.pod ?? ''))];
  return {
    NAMESPACE:
      claims.find((claim) => claim.includes('/'))?.split('/')[0] ??
      [...events, ...facts].findLast(({ namespace }) => namespace)?.namespace,
    CLAIM: claims.length === 1 ? claims[0]?.split('/').at(-1) : undefined,
    VOLUME_ID: known?.diskId,
    PV: known?.pvName,
    POD: line?.pod?.split('/').at(-1),
    NODE: nameOf(node),
    OLD_NODE: nameOf(oldNode),
    INSTANCE_ID: openStackNames(events.findLast(isAboutServer)?.text ?? '').instance,
    OLD_INSTANCE_ID: oldNode && (isUuid(oldNode) ? oldNode : instanceOf(oldNode)),
  };
}

export function settingFinder(observations: Observations) {
  const { volumes, nodes, podClaims, events, facts, version, platforms } = observations;
  const byId = index(volumes, ({ id }) => id);
  const instances = new Map(nodes.map(({ id, instanceId }) => [id, instanceId]));
  const claims = group(podClaims, ({ pod }) => pod);
  const withVolumes = new Set(
    [...events, ...facts].flatMap((line) => (volumeOf(line) === null ? [] : line.source)),
  );

  return (subject: Case): Setting => {
    const known = byId.get(subject.volume ?? '');
    const isOwn = (line: Case['events' | 'facts'][number]) => volumeOf(line) === subject.volume;
    const own = [...subject.events, ...subject.facts].filter(isOwn);
    const sources = new Set(own.map(({ source }) => source));
    // A file that tells of no volume, such as the output of `kubectl version`, counts for all.
    const counts = (source: number) => sources.has(source) || !withVolumes.has(source);
    const stacks = [...own.map(({ text }) => text), ...(known?.names ?? [])].map(stackOf);
    const [minMinor, maxMinor] = commonMinors(subject.events.filter(isOwn).map(({ era }) => era));
    const hints: VersionHints = {
      // A migrated volume keeps its in-tree names.
      stack: stacks.includes('csi') ? 'csi' : (stacks.find(Boolean) ?? null),
      minMinor,
      maxMinor,
      stated: version.stated.filter(({ source }) => counts(source)),
    };
    const platform =
      platforms.find((each, source) => each && sources.has(source)) ??
      platforms.find((each, source) => each && counts(source));
    const isThird =
      statedVersions(hints).some((each) => each.product === 'openshift' && each.version.startsWith('3.')) ||
      (maxMinor ?? Infinity) < 12;
    return {
      cloud: CLOUDS[cloudOfVolume(subject.volume, own, observations)],
      version: hints,
      isAutoMode: own.some(({ text }) => text.includes('ebs.csi.eks.amazonaws.com')),
      flavour: platform === 'openshift' && isThird ? 'openshift-3' : (platform ?? 'other'),
      names: namesIn(
        subject,
        known,
        (pod) => (claims.get(pod) ?? []).map(({ claim }) => claim),
        (node) => instances.get(node) ?? null,
      ),
    };
  };
}
