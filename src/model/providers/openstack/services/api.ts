import { assign, setup } from 'xstate';
import type { Address } from '../../../../engine/outputs.ts';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import type { EventRoute } from '../../../events.ts';
import { note, reply, tell, type Output } from '../../../wiring.ts';
import type { CloudError } from '../../errors.ts';
import { ACCEPTED, refusal, type CloudAnswer, type CloudRequest } from '../../records.ts';
import type { Purpose } from '../calls.ts';
import type { ClientEvent } from '../clients/client.ts';
import { toOpenStack } from './addresses.ts';
import { callFacts, type CallFacts } from './call-facts.ts';

export interface ApiEvent {
  readonly type: 'REQUEST';
  readonly request: CloudRequest;
  /** Null for a person. */
  readonly caller: {
    readonly address: Address<ClientEvent>;
    readonly route: EventRoute;
    readonly purpose: Purpose;
  } | null;
}

/** The call being served. Between calls it is blank. */
interface Context extends Omit<ApiEvent, 'type'> {
  readonly facts: CallFacts;
  readonly answer: CloudAnswer;
}

const IDLE: Context = {
  request: { call: 'DescribeVolumes', nodes: [] },
  caller: null,
  facts: {},
  answer: ACCEPTED,
};

function refuse<Guard extends string>(guard: Guard, error: CloudError) {
  return { guard, target: 'answering', actions: { type: 'refuse', params: error } } as const;
}

function answer({ request, caller, facts, answer: given }: Context, { ms }: Config): Output[] {
  const { replyLost = false, barred } = facts;
  const served = note({
    kind: 'cloud-served',
    request,
    answer: given,
    throttled: null,
    replyLost,
    staleFor: null,
  });
  if (!caller) return [served];
  const isSilent = replyLost || barred === 'unreachable';
  const message = {
    type: 'REPLY',
    purpose: caller.purpose,
    answer: isSilent ? refusal('no-reply') : given,
  } as const;
  return [served, reply(caller.address, message, isSilent ? ms.replyTimeout : ms.ec2Latency, caller.route)];
}

/** The refusals are those of Nova's `volume_attachments.py` and `compute/api.py`, and of Cinder's `volume/api.py`. */
function createMachine(config: Config) {
  const isCall =
    (call: CloudRequest['call']) =>
    ({ context }: { context: Context }) =>
      context.request.call === call;
  const mapping = ({ request, facts }: Context) =>
    toOpenStack.mapping(request.volume ?? '', facts.server?.node ?? '');

  return setup({
    types: {} as { context: Context; events: ApiEvent & { facts?: CallFacts } },
    guards: {
      unreachable: ({ context }) => context.facts.barred === 'unreachable',
      denied: ({ context }) => context.facts.barred === 'denied',
      isCreate: isCall('CreateVolume'),
      isAttach: isCall('AttachVolume'),
      isDetach: isCall('DetachVolume'),
      isDelete: isCall('DeleteVolume'),
      serverUnknown: ({ context: { request, facts } }) =>
        !request.byName && (facts.server?.state === 'unknown' || facts.server?.state === 'terminated'),
      volumeUnknown: ({ context: { request, facts } }) =>
        !request.byName && (facts.volume?.state === 'absent' || facts.volume?.state === 'deleted'),
      serverBusy: ({ context: { facts } }) =>
        !['running', 'stopped'].includes(facts.server?.state ?? 'running'),
      mappedHere: ({ context: { facts } }) => config.novaReserves && facts.mappedTo === facts.server?.node,
      mappedElsewhere: ({ context: { facts } }) => config.novaReserves && facts.mappedTo !== undefined,
      // An older Nova has no check of its own, so there a mapping that is about to go is taken to refuse in the same way.
      notAvailable: ({ context: { facts } }) =>
        facts.volume?.state !== 'available' || facts.mappedTo !== undefined,
      noRoom: ({ context }) => context.facts.device === null,
      notMapped: ({ context: { facts } }) =>
        facts.mappedTo === undefined || facts.mappedTo !== facts.server?.node,
      notInUse: ({ context }) => context.facts.volume?.status !== 'in-use',
    },
    actions: {
      receive: assign(({ event: { request, caller, facts = {} } }) => ({ request, caller, facts })),
      refuse: assign((_, error: CloudError) => ({ answer: refusal(error) })),
      show: assign(({ context: { facts } }) => ({
        answer: { error: null, volume: facts.volume ?? null, instances: facts.server ? [facts.server] : [] },
      })),
      beginAttach: ({ context }) =>
        tell(mapping(context), {
          type: 'ATTACH',
          device: context.facts.device ?? '',
          takesMs: context.facts.slowMs ?? config.ms.attach,
        }),
      beginDetach: ({ context }) =>
        tell(mapping(context), { type: 'DETACH', takesMs: context.facts.slowMs ?? config.ms.detach }),
      beginDelete: ({ context }) =>
        tell(toOpenStack.volume(context.request.volume ?? ''), { type: 'DELETE' }),
      beginCreate: ({ context: { request } }) =>
        tell(toOpenStack.volume(request.volume ?? ''), {
          type: 'CREATE',
          creation: { zone: request.zone ?? '', token: null },
        }),
      answer: ({ context }) => answer(context, config),
      forgetCall: assign(() => IDLE),
    },
  }).createMachine({
    id: 'openStack',
    context: IDLE,
    initial: 'ready',
    states: {
      ready: { on: { REQUEST: { target: 'admitting', actions: 'receive' } } },
      admitting: {
        always: [
          refuse('unreachable', 'no-reply'),
          refuse('denied', 'forbidden'),
          { guard: 'isCreate', target: 'answering', actions: 'beginCreate' },
          refuse('serverUnknown', 'no-such-server'),
          refuse('volumeUnknown', 'no-such-volume'),
          { guard: 'isAttach', target: 'novaChecksAttach' },
          { guard: 'isDetach', target: 'novaChecksDetach' },
          { guard: 'isDelete', target: 'cinderChecksDelete' },
          { target: 'answering', actions: 'show' },
        ],
      },
      novaChecksAttach: {
        always: [
          refuse('serverBusy', 'server-busy'),
          refuse('mappedHere', 'mapped-here'),
          refuse('mappedElsewhere', 'mapped-elsewhere'),
          refuse('noRoom', 'too-many-disks'),
          refuse('notAvailable', 'wrong-status'),
          { target: 'answering', actions: 'beginAttach' },
        ],
      },
      novaChecksDetach: {
        always: [
          refuse('notMapped', 'no-such-mapping'),
          refuse('serverBusy', 'server-busy'),
          refuse('notInUse', 'wrong-status'),
          { target: 'answering', actions: 'beginDetach' },
        ],
      },
      cinderChecksDelete: {
        always: [refuse('notAvailable', 'wrong-status'), { target: 'answering', actions: 'beginDelete' }],
      },
      answering: { entry: 'answer', always: { target: 'ready', actions: 'forgetCall' } },
    },
  });
}

/** The APIs of Nova and Cinder. Each call is judged and answered at once, and the work that it accepts goes on afterwards. */
export function apiActor(config: Config) {
  return defineActor(toOpenStack.api, createMachine(config), {
    input: () => ({}),
    facts: {
      facts: (call, _, world, moment) =>
        call.type === 'REQUEST' && callFacts(call.request, call.caller === null, world, moment),
    },
  });
}
