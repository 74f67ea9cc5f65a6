import { type Address, type Message } from '../engine/outputs.ts';
/** Makes the addresses of one kind of actor, from the names that pick one out. */
export interface AddressOf<Accepts extends Message = never, Names extends readonly string[] = never> {
  (...names: Names): Address<Accepts>;
  readonly kind: string;
  /** The heading of its statechart. */
  readonly title: string;
  /** True if it mostly passes things on, so that another actor of the same event usually tells more. */
  readonly plumbing: boolean;
}

export type PerVolume = [volume: string];
export type PerNode = [node: string];
export type PerPair = [volume: string, node: string];

export function addresses<Accepts extends Message, Names extends readonly string[]>(
  kind: string,
  title: string,
  role?: 'plumbing',
): AddressOf<Accepts, Names> {
  return Object.assign((...names: Names) => ({ kind, names }), { kind, title, plumbing: role !== undefined });
}
