import * as v from 'valibot';
import { RELEASES } from '../versions/catalog.ts';
import { PROFILE_NAMES, type ProfileName } from '../versions/presets.ts';
import { objectionTo, profileOf, type VersionChoice } from '../versions/profiles.ts';
import { minorInOpenShift, type Program } from '../versions/releases.ts';
import { quote, ScenarioError, type FieldPath } from './error.ts';
import { readKeyword } from './keywords.ts';

/** As `kubectl version`, an image tag or the EKS add-on writes it: `v1.38.1-eksbuild.2`. */
const RELEASE = /^v?(\d{1,3}\.\d{1,3})(?:\.(\d{1,3}|x))?(?:[-+][\w.+-]*)?$/i;

/** The release that `text` names. Its patch number is dropped, unless the model tells that patch apart. */
export function readRelease(program: Program, text: string, path: FieldPath = []): string {
  const [, minor, patch = '0'] = RELEASE.exec(text.trim()) ?? [];
  const known = RELEASES[program];
  const release = known.find((each) => each === minor || each === `${minor}.${patch}`);
  if (release !== undefined) return release;
  const majors = [...new Set(known.map((each) => each.split('.')[0]))];
  const ranges = majors.map((major) => {
    const own = known.filter((each) => each.startsWith(`${major}.`));
    return own.length === 1 ? own[0] : `${own[0]} to ${own.at(-1)}`;
  });
  const name = program === 'kubernetes' ? 'Kubernetes' : program;
  throw new ScenarioError(`Unknown ${name} release ${quote(text)}. Volrace knows ${ranges.join(', ')}.`, {
    path,
  });
}

/** A release that has no preset is told the range that has, since the nearest spelling would be another release. */
export function readProfile(text: string, path: FieldPath = []): ProfileName {
  const typed = text.trim().toLowerCase().replace(/^ocp-/, 'openshift-');
  const known = PROFILE_NAMES.find((name) => name === typed);
  if (known) return known;
  const release = /^openshift-(3\.\d+)$/.exec(typed)?.[1];
  const upstream = release ? `k8s-1.${minorInOpenShift(release)}` : '';
  if (PROFILE_NAMES.some((name) => name === upstream))
    throw new ScenarioError(`Unknown profile ${quote(text)}. Its Kubernetes is ${quote(upstream)}.`, {
      path,
    });
  const family = /^(eks-|k8s-|openshift-4\.)[\d.]+$/.exec(typed)?.[1];
  const own = PROFILE_NAMES.filter((name) => family && name.startsWith(family) && name !== 'openshift-4.1');
  if (own.length === 0) return readKeyword(text, PROFILE_NAMES, 'profile', path);
  throw new ScenarioError(`Unknown profile ${quote(text)}. Volrace has ${own[0]} to ${own.at(-1)}.`, {
    path,
  });
}

export const versionsSchema = v.strictObject({
  kubernetes: v.optional(v.picklist(RELEASES.kubernetes)),
  driver: v.optional(v.picklist(RELEASES.driver)),
  attacher: v.optional(v.picklist(RELEASES.attacher)),
  provisioner: v.optional(v.picklist(RELEASES.provisioner)),
});

export function checkVersions(choice: VersionChoice, path: FieldPath = []): void {
  const objection = objectionTo(choice);
  if (objection)
    throw new ScenarioError(
      `${objection} ${profileOf(choice).cloud ? 'Choose none over it' : 'Choose another driver or Kubernetes'}.`,
      { path },
    );
}
