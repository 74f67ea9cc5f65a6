import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Annotation, EditorState, StateEffect, StateField, Transaction } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type Ref } from 'react';

export interface EditorHandle {
  readonly goToLine: (line: number) => void;
}

export interface LineMark {
  readonly line: number;
  readonly className: 'yaml-bad-line' | 'yaml-dormant-line';
  /** Why the line is marked, shown on hover. */
  readonly title: string;
}

interface EditorProps {
  readonly ref: Ref<EditorHandle>;
  readonly text: string;
  /** True if `text` is what was typed, with the ids in its edits mended. */
  readonly followsTyping: boolean;
  readonly marks: readonly LineMark[];
  readonly onType: (text: string) => void;
}

const fromOutside = Annotation.define<true>();
const markLines = StateEffect.define<readonly LineMark[]>();

function startOf({ doc }: EditorState, line: number): number {
  return doc.line(Math.min(line, doc.lines)).from;
}

/** Leaves alone what two texts begin and end with, and so the cursor and the undo history there. */
function changeBetween(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

const lineMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, state }) {
    const effect = effects.find((each) => each.is(markLines));
    if (!effect) return marks.map(changes);
    const ranges = effect.value.map(({ line, className, title }) =>
      Decoration.line({ class: className, attributes: { title } }).range(startOf(state, line)),
    );
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Tab is not bound, so that the keyboard can leave the editor.
const EXTENSIONS = [
  lineNumbers(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  yaml(),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.comment, color: 'var(--ink-soft)' },
    ]),
  ),
  lineMarks,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'The scenario as YAML', tabindex: '0' }),
];

export function Editor({ ref, text, followsTyping, marks, onType }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const typed = useEffectEvent(onType);

  useEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
        typed(state.doc.toString());
    });
    const view = new EditorView({ parent: parent.current ?? undefined, extensions: [EXTENSIONS, report] });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: changeBetween(view.state.doc.toString(), text),
      // The history joins a composition to the change before it, so one undo takes back the typing and its mending.
      annotations: [
        fromOutside.of(true),
        followsTyping ? Transaction.userEvent.of('input.type.compose') : Transaction.addToHistory.of(false),
      ],
    });
  }, [text, followsTyping]);

  useEffect(() => {
    // The reason for a mark takes room from the editor, which could hide the line that is being typed.
    editor.current?.dispatch({ effects: markLines.of(marks), scrollIntoView: editor.current.hasFocus });
  }, [marks, text]);

  useImperativeHandle(ref, () => ({
    goToLine(line) {
      const view = editor.current;
      view?.dispatch({ selection: { anchor: startOf(view.state, line) }, scrollIntoView: true });
      view?.focus();
    },
  }));

  return <div ref={parent} className="yaml-editor box" />;
}
