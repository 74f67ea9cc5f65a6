import { NAMESPACE } from '../../identities.ts';
import type { Flags, FlagSpec } from '../flags.ts';
import { ToolError, type Shell } from '../shell.ts';

/** One use of kubectl or oc. */
export interface Call extends Flags {
  readonly shell: Shell;
  readonly tool: string;
  readonly verb: string;
}

export interface Verb extends FlagSpec {
  readonly usage: string;
  readonly run: (call: Call) => void;
}

export function namespaceOf({ text }: Flags): string {
  return text('namespace') ?? NAMESPACE;
}

/** `cmdutil.UsageErrorf`. */
export function usageError({ tool, verb }: Pick<Call, 'tool' | 'verb'>, problem: string): ToolError {
  return new ToolError(`error: ${problem}\nSee '${tool} ${verb} -h' for help and examples`);
}

export const NO_FOLLOWING = 'Time stands still here, so nothing follows. Type sleep 30, and ask again.';
