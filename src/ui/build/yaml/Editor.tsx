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

interface EditorProps {
  readonly ref: Ref<EditorHandle>;
  readonly text: string;
  readonly badLine: number | undefined;
  readonly onType: (text: string) => void;
}

const fromOutside = Annotation.define<true>();
const markLine = StateEffect.define<number | undefined>();

function startOf({ doc }: EditorState, line: number): number {
  return doc.line(Math.min(line, doc.lines)).from;
}

const badLineMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, state }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return marks.map(changes);
    const line = effect.value;
    if (line === undefined) return Decoration.none;
    return Decoration.set(Decoration.line({ class: 'yaml-bad-line' }).range(startOf(state, line)));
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
  badLineMark,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'The scenario as YAML', tabindex: '0' }),
];

export function Editor({ ref, text, badLine, onType }: EditorProps) {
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
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
  }, [text]);

  useEffect(() => editor.current?.dispatch({ effects: markLine.of(badLine) }), [badLine, text]);

  useImperativeHandle(ref, () => ({
    goToLine(line) {
      const view = editor.current;
      view?.dispatch({ selection: { anchor: startOf(view.state, line) }, scrollIntoView: true });
      view?.focus();
    },
  }));

  return <div ref={parent} className="yaml-editor" />;
}
