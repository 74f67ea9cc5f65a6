import { setup } from 'xstate';
import type { FaultWindow } from '../../scenario/types.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor } from '../define-actor.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { tellAll } from '../wiring.ts';
import { toScript } from './addresses.ts';

export type FaultEvent = { type: 'BEGIN' } | { type: 'END' };

const machine = setup({
  types: {} as { context: { index: number }; input: { index: number }; events: FaultEvent },
  actions: {
    strike: () => tellAll(toCsi.nodePlugin, { type: 'FAULT_BEGAN' }),
    releaseWhatItHeld: () => [
      tellAll(toKubelet.device, { type: 'FAULT_ENDED' }),
      tellAll(toCsi.nodePlugin, { type: 'FAULT_ENDED' }),
    ],
  },
}).createMachine({
  id: 'fault',
  context: ({ input }) => ({ ...input }),
  initial: 'ahead',
  states: {
    ahead: { on: { BEGIN: { target: 'active', actions: 'strike' } } },
    active: { on: { END: { target: 'over', actions: 'releaseWhatItHeld' } } },
    over: {},
  },
});

/** One fault window. Its edges are events, so they can be moved like any other. */
export function faultActor() {
  return defineActor(toScript.fault, machine, {
    input: ([index]) => ({ index: Number(index) }),
    view: ({ context, value }) => ({ of: 'fault', index: context.index, active: value === 'active' }),
  });
}

interface FaultTarget {
  readonly volume?: string;
  readonly nodes: readonly string[];
}

/** The fault windows that are open now. */
export class ActiveFaults {
  readonly #windows: readonly FaultWindow[];
  #active: readonly FaultWindow[] = [];

  constructor(windows: readonly FaultWindow[]) {
    this.#windows = windows;
  }

  set(index: number, active: boolean): void {
    const window = this.#windows[index];
    this.#active = this.#active.filter((other) => other !== window);
    if (window && active) this.#active = [...this.#active, window];
  }

  get areNone(): boolean {
    return this.#active.length === 0;
  }

  kindOf(index: number) {
    return this.#windows[index]?.kind;
  }

  /** The buckets belong to the whole account, so naming a node or a volume does not narrow this. */
  accountLoads() {
    return this.#active.filter((window) => window.kind === 'account-load');
  }

  /** Those of one kind that strike a target. A window that names a node or a volume strikes only that one. */
  striking<Kind extends FaultWindow['kind']>(
    kind: Kind,
    target: FaultTarget,
  ): (FaultWindow & { kind: Kind })[] {
    return this.#active.filter(
      (window): window is FaultWindow & { kind: Kind } =>
        window.kind === kind &&
        (window.volume === undefined || window.volume === target.volume) &&
        (window.node === undefined || target.nodes.includes(window.node)),
    );
  }
}
