import { group } from 'd3-array';
import { notesOf, type PlacedNote } from '../../judge/notes.ts';
import { tellsTheStory } from '../../judge/lanes/telling.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { formatTime } from '../../scenario/text.ts';
import { clockTime } from '../../scenario/wall-clock.ts';
import { leftOutInWords } from '../../judge/omissions.ts';
import { placeOfNote } from './notes.ts';
import { inferredNoteOf, outlineOf, startOf, titleOf, versionOf } from './outline.ts';
import { visible } from './visible.ts';

/** An event that follows a message by more than this was set off by a timer, and gets no arrow. */
const PROMPT_MS = 1000;
/** Faint enough for text to be read on it in Mermaid's light and dark themes. */
const TROUBLE_SHADE = 'rgba(220, 40, 50, 0.15)';

/** The events that tell the story, as a Mermaid sequence diagram. */
export function writeMermaid(analysis: Analysis): string {
  const { scenario, actors, verdictTitle } = analysis;
  const { events, omission } = outlineOf(analysis);
  const steps = events.map((event) => ({ event, sender: senderOf(event, analysis) }));
  const used = new Set(steps.flatMap(({ event, sender }) => [event.actor, sender]));
  const lanes = actors.filter(({ id }) => used.size === 0 || used.has(id));
  // Lane ids hold node names, which may be anything.
  const alias = (actor: string) => `p${lanes.findIndex(({ id }) => id === actor) + 1}`;
  const across = (note: string) => `Note over p1,p${lanes.length}: ${wrapped(note).map(text).join('<br/>')}`;
  const timeOf = (atMs: number) =>
    scenario.startsAt ? clockTime(scenario.startsAt, atMs) : formatTime(atMs);
  // Each note comes after its own event, or else after all that has happened by its time.
  const notesAfter = group(notesOf(analysis), ({ atMs, eventId }) => {
    const own = analysis.event(eventId ?? '');
    return events.findLast((event) => (own ? event.index <= own.index : event.atMs <= (atMs ?? Infinity)));
  });
  const told = (notes: readonly PlacedNote[] = []) =>
    notes.map((note) => across(`Note ${note.number} (${placeOfNote(note, analysis)}): ${note.text}`));

  const { omissions } = analysis.run.trace;
  const leftOut = omissions.length > 0 ? `${leftOutInWords(omissions)}.` : '';
  const lines = [
    ...lanes.map(
      ({ id, title, subtitle }) => `participant ${alias(id)} as ${text(title)}<br/>${text(subtitle)}`,
    ),
    across(`Simulated on ${versionOf(scenario)}: ${titleOf(scenario)}`),
    ...[startOf(scenario)].filter(Boolean).map(across),
    ...told(notesAfter.get(undefined)),
    ...steps.flatMap(({ event, sender }) => {
      const { actor, atMs, label, tone } = event;
      const route = sender ? `${alias(sender)}->>${alias(actor)}` : `Note over ${alias(actor)}`;
      const line = `${route}: ${timeOf(atMs)} · ${tone === 'trouble' ? '! ' : ''}${text(label)}`;
      const drawn = tone === 'trouble' ? [`rect ${TROUBLE_SHADE}`, `  ${line}`, 'end'] : [line];
      return [...drawn, ...told(notesAfter.get(event))];
    }),
    ...[omission, leftOut, `Verdict: ${verdictTitle}. ${analysis.summary}`, inferredNoteOf(analysis)]
      .filter(Boolean)
      .map(across),
  ];
  return `sequenceDiagram\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** The lane whose write the event reads, or whose message it promptly follows. */
function senderOf(effect: RunEvent, { event }: Analysis): string | undefined {
  const source = event(effect.sourceId ?? '');
  if (source && source.actor !== effect.actor) return source.actor;
  let cause = event(effect.causeId ?? '');
  // The user speaks only to the API server and to AWS, so an arrow from that lane would skip a party.
  while (cause && cause.actor !== 'user' && effect.atMs - cause.atMs < PROMPT_MS) {
    if (cause.actor !== effect.actor) return cause.actor;
    if (tellsTheStory(cause)) break;
    cause = event(cause.causeId ?? '');
  }
  return undefined;
}

/** Mermaid gives a meaning to much punctuation, so all but the harmless kinds are written as its entity codes. */
function text(plain: string): string {
  return visible(plain).replace(/:(?! )|[^\p{L}\p{N} .,:/()'’“”…×-]/gu, (sign) => `#${sign.codePointAt(0)};`);
}

/** Mermaid does not wrap a note unless it is configured to. */
function wrapped(sentence: string): string[] {
  return (visible(sentence).match(/\S.{0,79}(?= |$)|\S{1,80}/gu) ?? []).map((line) => line.trim());
}
