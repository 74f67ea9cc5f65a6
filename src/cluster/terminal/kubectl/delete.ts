import { dequal } from 'dequal/lite';
import { parse } from 'yaml';
import { driverRestart } from '../../../explain/remedies/steps.ts';
import type { Command } from '../../../scenario/actions.ts';
import { NAMESPACE } from '../../identities.ts';
import type { Moment } from '../../objects/object.ts';
import type { Pod } from '../../objects/pods.ts';
import { volumeAttachments, volumeOfPv } from '../../objects/storage.ts';
import { isCrashing, programsOf } from '../../objects/system-pods.ts';
import { notModelled, ToolError } from '../shell.ts';
import { singularOf } from './kinds/kind.ts';
import { NODES } from './kinds/nodes.ts';
import { PODS } from './kinds/pods.ts';
import { CLAIMS, PERSISTENT_VOLUMES, VOLUME_ATTACHMENTS } from './kinds/storage.ts';
import { find, wantedIn, type Found } from './select.ts';
import type { Call, Verb } from './verb.ts';

const FORCE_WARNING =
  'Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.';
const NO_RESOURCES = `error: You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'`;

/** An object that can have a finalizer, as an action names it. */
function subjectOf({ kind, object: { metadata } }: Found, moment: Moment) {
  const { name } = metadata;
  if (kind === NODES) return { object: 'node', node: name } as const;
  if (kind === CLAIMS) return { object: 'claim', volume: name } as const;
  if (kind === PERSISTENT_VOLUMES) return { object: 'pv', volume: volumeOfPv(name, moment) } as const;
  const spec =
    kind === VOLUME_ATTACHMENTS &&
    volumeAttachments(moment).find((each) => each.metadata.name === name)?.spec;
  return spec
    ? ({
        object: 'volume-attachment',
        volume: volumeOfPv(spec.source.persistentVolumeName, moment),
        node: spec.nodeName,
      } as const)
    : null;
}

export function isDriver({ object: { metadata } }: Found, { run }: Moment): boolean {
  return metadata.namespace !== NAMESPACE && metadata.labels?.app === programsOf(run).driver.name;
}

/** What keeps a node plugin down is a fault of its node, which a new pod meets as well. */
function isCrashingPlugin({ kind, object }: Found, { run }: Moment): boolean {
  return (
    kind === PODS && object.metadata.labels?.app === programsOf(run).plugin.name && isCrashing(object as Pod)
  );
}

function deletionOf(found: Found, force: boolean, moment: Moment): Command[] {
  const { name, namespace } = found.object.metadata;
  if (found.kind === PODS && namespace === NAMESPACE) return [{ do: 'delete-pod', pod: name, force }];
  if (found.kind === PODS && isDriver(found, moment)) return driverRestart(moment.run, moment.index);
  if (isCrashingPlugin(found, moment)) return [];
  const subject = subjectOf(found, moment);
  if (!subject) throw notModelled(`the deletion of ${found.kind === PODS ? name : `a ${found.kind.kind}`}`);
  if (subject.object === 'node') return [{ do: 'delete-node', node: subject.node }];
  const { volume } = subject;
  if (subject.object === 'volume-attachment')
    return [{ do: 'delete-volume-attachment', volume, node: subject.node }];
  return [{ do: subject.object === 'pv' ? 'delete-pv' : 'delete-claim', volume }];
}

function isStillThere({ kind, object }: Found, moment: Moment): boolean {
  return kind
    .list(moment)
    .some(({ metadata }) => metadata.name === object.metadata.name && metadata.deletionTimestamp);
}

function remove(call: Call): void {
  const { args, shell } = call;
  const [grace, force] = [call.text('grace-period'), call.has('force')];
  if (args.length === 0) throw new ToolError(NO_RESOURCES);
  if (force && Number(grace) > 0)
    throw new ToolError('error: --force and --grace-period greater than 0 cannot be specified together');
  if (!force && Number(grace) >= 0) throw notModelled('a shorter grace period without --force');
  const wanted = wantedIn(args);
  if (
    wanted.some(({ name }) => name === undefined) &&
    !call.has('all') &&
    !call.text('selector') &&
    !call.text('field-selector')
  )
    throw new ToolError('error: resource(s) were provided, but no name was specified');
  if (force) shell.warn(FORCE_WARNING);
  const deletions = find(wanted, call).map((found) => ({ found, commands: deletionOf(found, force, shell) }));
  for (const { found, commands } of deletions) {
    const { name, namespace } = found.object.metadata;
    for (const command of commands) shell.perform(command);
    shell.print(
      `${singularOf(found.kind)} "${name}" ${force ? 'force ' : ''}deleted${namespace ? ` from ${namespace} namespace` : ''}`,
    );
    if (commands.length === 0)
      shell.remark('Its successor crashes too. The model shows it under the same name.');
  }
  if (deletions.length === 0 && shell.exitCode === 0 && !call.has('ignore-not-found'))
    shell.print('No resources found');
  if (call.text('wait') !== 'false' && deletions.some(({ found }) => isStillThere(found, shell)))
    shell.remark(`It is not gone yet. The real ${call.tool} would wait here until it is.`);
}

export const DELETE: Verb = {
  usage: 'KIND NAME... [--force]',
  modelled: 'force grace-period= wait all l,selector= field-selector= ignore-not-found timeout=',
  others:
    'A,all-namespaces cascade dry-run f,filename i,interactive k,kustomize now o,output raw R,recursive',
  run: remove,
};

/** What a patch does to `count` finalizers. A strategic patch merges lists, so an empty one changes nothing. */
function effectOf(text: string, type: string, count: number): 'removes' | 'nothing' | 'other' {
  let patch: unknown;
  try {
    patch = parse(text, { logLevel: 'error' });
  } catch {
    throw new ToolError(`error: unable to parse ${JSON.stringify(text)}: yaml: …`);
  }
  const forms =
    type === 'json'
      ? [
          '[{"op":"remove","path":"/metadata/finalizers"}]',
          '[{"op":"replace","path":"/metadata/finalizers","value":[]}]',
          ...(count === 1 ? ['[{"op":"remove","path":"/metadata/finalizers/0"}]'] : []),
        ]
      : ['{"metadata":{"finalizers":null}}', '{"metadata":{"finalizers":[]}}'];
  const form = forms.find((each) => dequal(JSON.parse(each), patch));
  if (form === undefined) return 'other';
  return count === 0 || (type === 'strategic' && form.includes('[]')) ? 'nothing' : 'removes';
}

export const FINALIZER_PATCH = '{"metadata":{"finalizers":null}}';

export const PATCH: Verb = {
  usage: `KIND NAME -p '${FINALIZER_PATCH}'`,
  modelled: 'p,patch= type=',
  others: `allow-missing-template-keys dry-run field-manager f,filename k,kustomize local o,output patch-file R,recursive
    show-managed-fields subresource template`,
  run(call) {
    const { shell } = call;
    const [patch, type = 'strategic'] = [call.text('patch'), call.text('type')?.toLowerCase()];
    if (patch === undefined)
      throw new ToolError('error: must specify --patch or --patch-file containing the contents of the patch');
    if (!['json', 'merge', 'strategic'].includes(type))
      throw new ToolError(`error: --type must be one of [json merge strategic], not "${type}"`);
    if (call.args.length === 0) throw new ToolError(NO_RESOURCES);
    const wanted = wantedIn(call.args);
    if (wanted.some(({ name }) => name === undefined))
      throw new ToolError('error: resource(s) were provided, but no name was specified');
    for (const found of find(wanted, call)) {
      const { name, finalizers = [] } = found.object.metadata;
      const [effect, subject] = [effectOf(patch, type, finalizers.length), subjectOf(found, shell)];
      if (effect === 'other')
        throw notModelled(
          'that patch',
          `It has only the removal of all finalizers, as by -p '${FINALIZER_PATCH}'.`,
        );
      if (effect === 'removes' && subject) shell.perform({ do: 'remove-finalizer', ...subject });
      shell.print(`${singularOf(found.kind)}/${name} patched${effect === 'nothing' ? ' (no change)' : ''}`);
    }
  },
};
