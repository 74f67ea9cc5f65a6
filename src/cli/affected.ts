import { bugsFor } from '../library/index.ts';
import { readProfile } from '../scenario/versions.ts';
import { standingOfEntry } from '../search/affected/library.ts';
import { markOf, MARKS, standingWords } from '../search/affected/standing-words.ts';
import { LIMITS_NOTE } from '../search/affected/words.ts';
import { describeVersions } from '../versions/describe.ts';
import { profileOf, type VersionChoice } from '../versions/profiles.ts';
import { alignColumns, InputError, print, printJson } from './output.ts';
import { withVersionOptions, type VersionOptions } from './versions.ts';

const AFFECTED = { occurs: true, clear: false, 'not-applicable': null, undecided: null } as const;

function chosen(options: VersionOptions): VersionChoice {
  const { profile, kubernetes } = options;
  if (profile) return withVersionOptions({ profile }, options);
  if (kubernetes) return withVersionOptions({ profile: readProfile(`k8s-${kubernetes}`) }, options);
  throw new InputError(
    'Say which cluster, with --profile (such as eks-1.31) or --kubernetes (such as 1.31).',
  );
}

export function affected(options: VersionOptions & { readonly json?: boolean }): void {
  const choice = chosen(options);
  const bugs = bugsFor(choice).flatMap((entry) => {
    const { name, bug } = entry;
    if (!bug) return [];
    const standing = standingOfEntry(entry, choice);
    return [{ name, standing, mark: markOf(standing, bug), summary: standingWords(standing, bug) }];
  });
  if (options.json) {
    // The fields are listed one by one, because this shape is public.
    return printJson(
      bugs.map(({ name, standing, mark, summary }) => ({
        name,
        affected: AFFECTED[standing.answer],
        fixedIn: standing.fixedIn?.name ?? null,
        productFixedIn: standing.productFix?.name ?? null,
        status: mark,
        needs: standing.needs,
        method: standing.method,
        searchRuns: standing.searchRuns,
        verdict: standing.verdict,
        findings: standing.findings,
        summary,
      })),
    );
  }
  const rows = Object.entries(MARKS).flatMap(([mark, word]) =>
    bugs.filter((bug) => bug.mark === mark).map(({ name, summary }) => [name, word, summary]),
  );
  const heading = `${profileOf(choice).title}: ${describeVersions(choice)}`;
  print([heading, '', ...alignColumns(rows), '', LIMITS_NOTE].join('\n'));
}
