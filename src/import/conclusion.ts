import type { Overview } from './inquiry.ts';

/** What the logs come to for one volume, in a sentence. */
export function conclusionOf({ volume, diagnoses: [best, rival], picture }: Overview): string {
  if (best?.confidence === 'low' && rival)
    return `“${best.title}” fits best, but other bugs leave much the same lines.`;
  if (best?.confidence === 'low') return `“${best.title}” might fit, but these logs are too thin to tell.`;
  if (best) return `These logs fit “${best.title}”.`;
  if (picture.marks.length === 0)
    return volume.id === null
      ? 'No line tells of a volume being attached, mounted or deleted.'
      : 'The volume is named, but no line tells what happened to it.';
  if (volume.troubled) return 'Something goes wrong, but these logs do not point to any bug in the library.';
  return picture.marks.some(({ tone }) => tone !== 'normal')
    ? 'No diagnosis: nothing here is more than a healthy run can show, or these logs are too thin.'
    : 'No diagnosis: these lines show nothing going wrong.';
}
