import { areDifferentNodes, lengthOf } from '../comparable.ts';
import { clueOf, eventClue, factClue, streakClue } from './clues.ts';
import type { Blockage, Evidence } from './evidence.ts';
import { isMountTimeout } from './failures.ts';
import { LONG_MS, precedes, type Streak } from './streaks.ts';

// Steps that have begun and not ended, with no error. Any step is so for a moment, so few of these are sure.

/** Twice the PV controller's resync period. */
const REPOSTED_MS = 30_000;

function polled(evidence: Evidence, states: RegExp) {
  const poll = evidence.events.findLast(({ kind }) =>
    /^(?:attachment-polled|(?:at|de)tach-succeeded)$/.test(kind),
  );
  return [...evidence.facts('ec2-attachment'), ...(poll ? [poll] : [])].find(({ state }) =>
    states.test(state ?? ''),
  );
}

function detachingOnce(evidence: Evidence): Blockage[] {
  const fact = evidence.facts('ec2-attachment').find(({ state }) => state === 'detaching');
  const about = {
    id: 'detach-failing',
    step: 'detach',
    confidence: 'low',
    circumstance: 'seen-once',
  } as const;
  return fact ? [{ ...about, node: fact.node, clues: [factClue(fact)] }] : [];
}

function detachWaits(evidence: Evidence): Blockage[] {
  const streak = evidence.open('detach').findLast(({ lastedMs }) => lastedMs >= LONG_MS);
  const busy = polled(evidence, /^busy$/);
  const deleting = evidence.facts('volume-attachment').find((fact) => fact.deleting);
  const seen = busy ?? streak?.first ?? deleting;
  if (!seen) return detachingOnce(evidence);
  const clues = [
    ...(busy ? [clueOf(busy)] : []),
    ...(streak ? [streakClue(streak, streak.first)] : []),
    ...(deleting ? [factClue(deleting)] : []),
  ];
  return [
    {
      id: 'detach-failing',
      confidence: (busy ?? streak ?? evidence.waitingPod) ? 'medium' : 'low',
      step: 'detach',
      node: seen.node,
      streak,
      clues,
    },
  ];
}

function attachWaits(evidence: Evidence): Blockage[] {
  const step = 'attach';
  const streak = evidence.open(step).findLast(({ lastedMs }) => lastedMs >= LONG_MS);
  const attaching = polled(evidence, /^(?:attaching|reserved)$/);
  const aborted = attaching && 'error' in attaching && attaching.error === 'still-attaching';
  const request = evidence
    .facts('volume-attachment')
    .find(({ attached, deleting }) => !attached && !deleting);
  const seen =
    streak?.first ?? request ?? (attaching && (aborted || !('index' in attaching)) ? attaching : undefined);
  if (!seen) return [];
  const clues = [
    streak && streakClue(streak, streak.first),
    attaching && clueOf(attaching),
    request && factClue(request),
  ].flatMap((clue) => clue ?? []);
  const about = { step, streak, clues, node: seen.node, pod: evidence.waitingPod?.pod } as const;
  if (request?.hasFinalizer === false) return [{ ...about, id: 'attacher-silent', confidence: 'medium' }];
  return [{ ...about, id: 'attach-slow', confidence: aborted ? 'high' : streak ? 'medium' : 'low' }];
}

function mountWaits(evidence: Evidence): Blockage[] {
  const step = 'mount';
  const streaks = evidence.open(step);
  const walk = streaks.find(({ events }) => events.some(({ kind }) => kind === 'ownership-slow'));
  const owning = walk?.events.findLast(({ kind }) => kind === 'ownership-slow');
  if (walk && owning) {
    const about = { streak: walk, pod: owning.pod, node: owning.node, clues: [streakClue(walk, owning)] };
    return [{ ...about, id: 'mount-slow', confidence: 'high', step, circumstance: 'ownership' }];
  }
  // A pod with several volumes may be waiting for another.
  const isOwn = ({ volume }: { readonly volume: string | null }) => volume !== null;
  for (const streak of streaks) {
    const { last } = streak;
    const held = evidence
      .open('held')
      .find(({ first }) => precedes(first, last) && !areDifferentNodes(first.node, last.node));
    if (held && isOwn(last) && isMountTimeout(last) && last.atMs - held.last.atMs >= LONG_MS / 2) {
      const clues = [eventClue(held.last), streakClue(streak, last)];
      return [{ id: 'mount-slow', confidence: 'low', step, streak, pod: last.pod, node: last.node, clues }];
    }
  }
  const pod = evidence.waitingPod;
  const attached = evidence
    .facts('volume-attachment')
    .find((fact) => fact.attached && !fact.deleting && fact.node === pod?.node);
  const isMounted = evidence.events.some(
    (event) => event.kind === 'mount-succeeded' && event.pod === pod?.pod,
  );
  // A dump does not say when it was taken. If its node has said nothing since the pod came, the pod may be just starting.
  const heardAtMs = evidence.facts('node').find(({ node }) => node === pod?.node)?.heardAtMs;
  const mayBeNew = (heardAtMs ?? Infinity) - (pod?.scheduledAtMs ?? 0) < LONG_MS;
  if (!pod || !attached || !isOwn(pod) || isMounted || mayBeNew) return [];
  return [
    {
      id: 'mount-slow',
      confidence: 'low',
      step,
      pod: pod.pod,
      node: pod.node,
      clues: [pod, attached].map(factClue),
    },
  ];
}

function pluginWaits(evidence: Evidence): Blockage[] {
  const waiter =
    evidence.waitingPod ??
    evidence.open('mount').at(-1)?.last ??
    evidence.facts('pod').find(({ phase }) => phase === 'Terminating');
  const isUsed = (node: string | null) =>
    evidence.volume === null || (waiter !== undefined && waiter.node === node);
  const isCsi = evidence.facts('volume-attachment').length > 0;
  const fact = evidence.facts('no-plugin').find(({ node }) => isCsi && isUsed(node));
  const streak = evidence
    .open('plugin')
    .findLast(({ last }) => last.kind === 'pod-skipped' || isUsed(last.node));
  const seen = fact ?? streak?.last;
  if (!seen) return [];
  const clues = [seen, ...(waiter ? [waiter] : [])].map(clueOf);
  const confidence = fact ? 'high' : (waiter ?? streak?.last.error) ? 'medium' : 'low';
  return [
    {
      id: 'node-plugin-missing',
      confidence,
      step: 'mount',
      streak,
      pod: waiter?.pod,
      node: seen.node,
      clues,
    },
  ];
}

function claimWaits(evidence: Evidence): Blockage[] {
  const claims = evidence.facts('claim');
  // These Events are posted again and again for as long as the claim waits, so it is their span that counts, and not their age.
  const isLong = ({ first, last }: Streak) => lengthOf(first, last) >= LONG_MS;
  const isLive = ({ last }: Streak) => last.count > 1 && (last.ageMs ?? Infinity) < REPOSTED_MS;
  const streak = evidence.open('provision').findLast((each) => isLong(each) || isLive(each));
  const pending = claims.find(({ phase, hasNode }) => phase === 'Pending' && hasNode);
  const lost = claims.find(({ phase }) => phase === 'Lost');
  const clues = [streak && streakClue(streak, streak.last), pending && factClue(pending)].flatMap(
    (clue) => clue ?? [],
  );
  const found: Blockage[] = [];
  if (clues.length > 0)
    found.push({
      id: 'provisioning-failed',
      confidence: streak && isLong(streak) ? 'medium' : 'low',
      step: 'provision',
      streak,
      clues,
    });
  if (lost) found.push({ id: 'claim-missing', confidence: 'high', step: 'mount', clues: [factClue(lost)] });
  return found;
}

function deleteWaits(evidence: Evidence): Blockage[] {
  const about = { id: 'delete-blocked', step: 'delete' } as const;
  const kept = evidence.open('kept').at(-1);
  const claim = evidence.facts('claim').find(({ phase }) => phase === 'Terminating');
  const user = evidence.facts('pod').find(({ phase }) => !/^(?:Completed|Succeeded|Failed)$/.test(phase));
  const failed = evidence.facts('pv').find(({ phase }) => phase === 'Failed');
  const deleted = evidence.facts('pv').find(({ phase, deleting }) => deleting ?? phase === 'Terminating');
  if (kept ?? claim) {
    const clues = [kept?.last, claim, user].flatMap((line) => (line ? clueOf(line) : []));

    return [
      {
        ...about,
        confidence: claim && user?.phase === 'Running' ? 'high' : 'medium',
        streak: kept,
        oldPod: user?.pod ?? claim?.usedBy,
        circumstance: claim?.usedBy === null && !user ? 'claim-unused' : 'claim-in-use',
        clues,
      },
    ];
  }
  const pv = failed ?? deleted;
  return pv
    ? [{ ...about, confidence: 'medium', error: failed ? null : 'pv-terminating', clues: [factClue(pv)] }]
    : [];
}

function unmountWaits(evidence: Evidence): Blockage[] {
  return evidence
    .open('unmount')
    .slice(-1)
    .map((streak) => ({
      id: 'unmount-failing',
      confidence: 'medium',
      step: 'unmount',
      streak,
      node: streak.last.node,
      clues: [streakClue(streak, streak.last)],
    }));
}

export function waitsIn(evidence: Evidence): Blockage[] {
  return [claimWaits, pluginWaits, unmountWaits, detachWaits, attachWaits, mountWaits, deleteWaits].flatMap(
    (find) => find(evidence),
  );
}
