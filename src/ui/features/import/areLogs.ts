const HEAD_BYTES = 64_000;
/** A scenario's required fields, in YAML or JSON, or a link. A broken scenario should still get its own error. */
const SCENARIO =
  /^(version|profile):|"version"\s*:\s*\d+\s*[,}]|"profile"\s*:\s*"(openshift|k8s|csi|eks)|#v\d+\.\d+\./m;

/** Tells files that are dropped on the workbench from a scenario to open. */
export async function areLogs([file, ...others]: readonly File[]): Promise<boolean> {
  if (!file) return false;
  if (others.length > 0) return true;
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => '');
  return !file.name.includes('.volrace.') && !SCENARIO.test(head);
}
