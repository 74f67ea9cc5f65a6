import * as v from 'valibot';

const KINDS = [
  'controller',
  'api',
  'driver',
  'cloud',
  'node',
  'kubelet',
  'pod',
  'disk',
  'port',
  'cable',
  'lane',
] as const;

/** Something to point at, written `KIND` or `KIND/NAME`. A party's name is the label of one of its rows. */
export const target = v.pipe(
  v.string(),
  v.transform((text) => {
    const [kind, name = ''] = text.split('/');
    return { kind, name };
  }),
  v.object({ kind: v.picklist(KINDS), name: v.string() }),
);

export type Target = Readonly<v.InferOutput<typeof target>>;

/** A lane goes by its view. */
export function lanesAmong(targets: readonly Target[]): string[] {
  return targets.flatMap(({ kind, name }) => (kind === 'lane' ? [name] : []));
}
