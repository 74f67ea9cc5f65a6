import type { Analysis, RunEvent } from '../../../judge/types.ts';
import { consequencesOf } from '../../state/landing.ts';

/** Searches the events that `held` can wait for. The closest match comes first, since Enter takes that one. */
export function holdSearch(analysis: Analysis, held: RunEvent): (query: string) => RunEvent[] {
  const own = consequencesOf(analysis, held);
  const lanes = new Map(analysis.actors.map(({ id, title, subtitle }) => [id, `${title} ${subtitle}`]));
  const isRelated = ({ volumes }: RunEvent) =>
    volumes.length === 0 ||
    held.volumes.length === 0 ||
    volumes.some((volume) => held.volumes.includes(volume));
  // A hold changes the run only if its target comes later, and most often that is a major event of the same volume.
  const rank = (event: RunEvent) =>
    8 * Number(event.repeat) +
    4 * Number(event.index < held.index) +
    2 * Number(event.weight === 'minor') +
    Number(!isRelated(event));
  const candidates = analysis.events
    .filter(({ id }) => !own.has(id))
    .sort((a, b) => rank(a) - rank(b))
    .map((event) => ({ event, words: `${event.label} ${lanes.get(event.actor)} ${event.id}`.toLowerCase() }));

  return (query) => {
    const terms = query.trim().toLowerCase().split(/\s+/);
    const phrase = terms.join(' ');
    const distance = (event: RunEvent) => {
      const label = event.label.toLowerCase();
      if ([label, label.split(' · ')[0], event.id.toLowerCase()].includes(phrase)) return 0;
      return label.startsWith(phrase) ? 1 : label.includes(phrase) ? 2 : 3;
    };
    return candidates
      .flatMap(({ event, words }) => (terms.every((term) => words.includes(term)) ? [event] : []))
      .sort((a, b) => distance(a) - distance(b));
  };
}
