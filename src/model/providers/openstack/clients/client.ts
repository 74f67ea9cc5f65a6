import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { flexible, timer, type About, type EventRoute, type Subject } from '../../../events.ts';
import { note, send, tell } from '../../../wiring.ts';
import { partyOf, type PendingCall } from '../../callers.ts';
import type { CloudAnswer } from '../../records.ts';
import type { CallKind } from '../../vocabulary.ts';
import { clientOf, type Purpose } from '../calls.ts';
import { toOpenStack } from '../services/addresses.ts';
import { callName, serviceOf } from '../words.ts';
import type { toPlugin } from './addresses.ts';

export type ClientEvent =
  | { type: 'CALL'; call: PendingCall<Purpose> }
  | { type: 'CANCEL' }
  | { type: 'REPLY'; purpose: Purpose; answer: CloudAnswer };

interface Context {
  readonly call: PendingCall<Purpose> | null;
}

function subjectOf({ call }: Context): Subject {
  return { call: call?.request.call, volume: call?.request.volume, node: call?.node, detail: call?.purpose };
}

/** Its id has OpenStack's name for the call. */
function named(route: EventRoute): EventRoute {
  const { call = '' } = route.about;
  return { ...route, series: route.series.replace(`/${call}`, `/${callName(call)}`) };
}

function atCaller(context: Context, kind: CallKind): About {
  return { actor: partyOf(context.call), kind, ...subjectOf(context) };
}

function createMachine({ ms }: Config) {
  return setup({
    types: {} as { context: Context; events: ClientEvent },
    guards: {
      answersThisCall: ({ context, event }) =>
        event.type === 'REPLY' && event.purpose === context.call?.purpose,
    },
    actions: {
      takeCall: assign(({ event }) => (event.type === 'CALL' ? { call: event.call } : {})),
      sendRequest({ context }) {
        if (!context.call) return [];
        const { caller, request, purpose } = context.call;
        const route = named(flexible(atCaller(context, 'call-reply')));
        return send(
          toOpenStack.api(),
          { type: 'REQUEST', request, caller: { address: clientOf(caller), route, purpose } },
          ms.ec2Latency,
          named(flexible({ actor: serviceOf(request.call), kind: 'call', ...subjectOf(context) })),
        );
      },
      answerCaller: ({ context: { call }, event }) =>
        call && event.type === 'REPLY'
          ? [
              note({ kind: 'cloud-replied', answer: event.answer, final: true }),
              tell(call.caller, { type: 'ANSWER', answer: event.answer }),
            ]
          : [],
    },
    // One millisecond keeps a request apart from the reply that led to it.
    delays: { pause: ({ context }) => Math.max(1, context.call?.pauseMs ?? 0) },
  }).createMachine({
    id: 'client',
    context: { call: null },
    initial: 'idle',
    on: {
      CANCEL: '.idle',
      CALL: { target: '.pausing', reenter: true, actions: 'takeCall' },
    },
    states: {
      idle: { entry: assign({ call: null }) },
      pausing: { after: { pause: 'inFlight' } },
      inFlight: {
        entry: 'sendRequest',
        on: { REPLY: { guard: 'answersThisCall', target: 'idle', actions: 'answerCaller' } },
      },
    },
  });
}

/** One call through gophercloud, which tries nothing twice. */
export function clientActor(address: typeof toPlugin.client, process: string) {
  return (config: Config) =>
    defineActor(address, createMachine(config), {
      input: () => ({}),
      process: () => process,
      timers: {
        pause: (context) => named((context.call?.pauseMs ? timer : flexible)(atCaller(context, 'call'))),
      },
    });
}
