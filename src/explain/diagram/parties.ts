import { asOf, type Frame } from '../../judge/history/history.ts';
import { ASOW, PV, STATUS, VOLUME_ATTACHMENT } from '../../judge/lanes/belief-readers.ts';
import { isInCloud } from '../../model/providers/vocabulary.ts';
import { inWords } from '../../scenario/text.ts';
import { nameOn, reworded } from '../../versions/clouds.ts';
import { holdsAt } from '../../judge/holds-at.ts';
import type { Cast } from './cast.ts';
import { chip, laneChip, type Moment } from './moment.ts';
import { timerOf } from './timers.ts';
import type { Chip, Party, PartyKind } from './types.ts';

const NOWHERE = chip('empty', 'nowhere');

export const PARTY_WORDS: Readonly<Record<PartyKind, { readonly title: string; readonly role: string }>> = {
  controller: { title: 'Controller', role: 'decides attach and detach' },
  api: { title: 'API server', role: 'what kubectl shows' },
  driver: { title: 'EBS driver', role: 'and its attacher' },
  cloud: { title: 'EC2 API', role: 'carries it out' },
};

function onNodes(tone: Chip['tone'], nodes: readonly string[]): Chip {
  const distinct = [...new Set(nodes)];
  return distinct.length === 0 ? NOWHERE : chip(tone, `on ${inWords(distinct)}`, distinct.join(' + '));
}

function controllerRows(frame: Frame, moment: Moment): Party['rows'] {
  const wants = onNodes(
    'wanted',
    frame.desired.map(({ node }) => node),
  );
  return [
    {
      label: 'wants it',
      chip: frame.controllerRunning ? wants : chip('empty', 'nothing: it is stopped', 'stopped'),
    },
    {
      label: 'believes',
      chip: laneChip(frame, 'asow', ASOW, moment) ?? chip('empty', 'it is detached', 'detached'),
    },
  ];
}

/** Only a kubelet takes a volume off its node's list, so the word of one that is down stays there. */
function inUseChip({ nodes }: Frame): Chip {
  const users = nodes.filter(({ inUse }) => inUse);
  const said = onNodes(
    'firm',
    users.map(({ node }) => node),
  );
  const isStale =
    users.length > 0 && users.every(({ host, isCutOff }) => host !== 'kubeletRunning' || isCutOff);
  return isStale ? chip('changing', `${said.wordings[0]}, now silent`, ...said.wordings) : said;
}

function unscheduledChip({ analysis, index }: Moment): Chip {
  const names = [...analysis.run.history.pods.values()].flatMap((life) => {
    const pod = asOf(life, index)?.view;
    return pod?.phase === 'active' && pod.node === null ? [pod.pod] : [];
  });
  return names.length === 0
    ? chip('empty', 'none')
    : chip('changing', inWords(names), `${names.length} pods`);
}

function budgetChip(workload: string, { analysis, index }: Moment): Chip {
  const budget = asOf(analysis.run.history.budgets.get(workload), index)?.view;
  if (!budget) return chip('empty', 'no pods');
  const count = `${budget.healthy} of ${budget.expected} healthy`;
  return budget.isExhausted ? chip('changing', `${count}, none may go`, 'none may go') : chip('firm', count);
}

function apiRows(frame: Frame, cast: Cast, moment: Moment): Party['rows'] {
  const attachment = laneChip(frame, 'volume-attachment', VOLUME_ATTACHMENT, moment) ?? chip('empty', 'none');
  const pv = laneChip(frame, 'pv', PV, moment);
  return [
    { label: 'listed as attached', chip: laneChip(frame, 'node-status', STATUS, moment) ?? NOWHERE },
    { label: 'reported in use', chip: inUseChip(frame) },
    ...(cast.usesCsi ? [{ label: 'VolumeAttachment', chip: attachment }] : []),
    ...(cast.showsPv && pv ? [{ label: 'PersistentVolume', chip: pv }] : []),
    ...cast.budgets.map((workload) => ({
      label: `budget of ${workload}`,
      chip: budgetChip(workload, moment),
    })),
    ...(cast.showsUnscheduled ? [{ label: 'unscheduled', chip: unscheduledChip(moment) }] : []),
  ];
}

function driverChip({ nodes }: Frame): Chip {
  const [busy] = nodes.flatMap(({ node, attacher }) =>
    attacher && attacher.state !== 'idle' ? [{ node, state: attacher.state }] : [],
  );
  switch (busy?.state) {
    case 'publish':
      return chip('changing', `attaching to ${busy.node}`, 'attaching');
    case 'unpublish':
      return chip('changing', `detaching from ${busy.node}`, 'detaching');
    case 'backingOff':
      return chip('changing', 'failed, backs off', 'backs off');
    case 'writing':
      return chip('changing', 'writes to the API', 'writes');
    default:
      return chip('empty', 'idle');
  }
}

function lastCallChip({ analysis, index }: Moment): Chip {
  const { events } = analysis.run.trace;
  for (let at = index; at >= 0; at--) {
    const { actor, call } = events[at]?.route.about ?? {};
    if (call && isInCloud(actor ?? '')) {
      const name = nameOn(analysis.run.config.cloud, call);
      const verb = name.replace(/(?<=.)[A-Z].*/, '');
      return chip('empty', `last call: ${name}`, `last: ${name}`, `last: ${verb}`);
    }
  }
  return chip('empty', 'no call yet');
}

function cloudChip(moment: Moment): Chip {
  const { analysis, atMs } = moment;
  const faults = analysis.disturbances.filter(
    (each) => each.actor === analysis.run.config.cloud.parties[0] && holdsAt(each, atMs),
  );
  if (faults.length === 0) return lastCallChip(moment);
  const kinds = analysis.run.history.faults.flatMap(({ view, atMs: fromMs }) =>
    view.active && faults.some((each) => each.fromMs === fromMs)
      ? (analysis.scenario.faults[view.index]?.kind ?? [])
      : [],
  );
  return chip('changing', inWords(faults.map(({ label }) => label)), inWords([...new Set(kinds)]), 'a fault');
}

/** The control plane and the cloud's API, each with what it holds about the volume of `frame`. */
export function partiesAt(frame: Frame | undefined, cast: Cast, moment: Moment): Party[] {
  const { controller, sidecars } = moment.analysis.run.history;
  const party = (kind: PartyKind, rows: Party['rows'], isDown = false): Party => ({
    kind,
    ...PARTY_WORDS[kind],
    title: reworded(PARTY_WORDS[kind].title, moment.analysis.run.config.cloud),
    isDown,
    rows,
    timer: isDown ? undefined : timerOf({ kind, name: '' }, frame, moment),
  });
  const isAttacherDown = asOf(sidecars, moment.index)?.view.attacherRunning === false;
  const attacher = isAttacherDown
    ? chip('empty', 'the attacher is down', 'down')
    : frame && driverChip(frame);
  return [
    party(
      'controller',
      frame ? controllerRows(frame, moment) : [],
      !asOf(controller, moment.index)?.view.running,
    ),
    party('api', frame ? apiRows(frame, cast, moment) : []),
    ...(cast.usesCsi
      ? [party('driver', attacher ? [{ label: '', chip: attacher }] : [], isAttacherDown)]
      : []),
    party('cloud', [{ label: '', chip: cloudChip(moment) }]),
  ];
}
