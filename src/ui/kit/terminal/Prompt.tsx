import { useImperativeHandle, useRef, useState, type KeyboardEvent, type Ref } from 'react';

export interface PromptHandle {
  /** Puts a command at the prompt, for the user to enter. */
  readonly offer: (text: string) => void;
  readonly focus: (options?: FocusOptions) => void;
}

interface PromptProps {
  readonly label: string;
  readonly history: readonly string[];
  readonly onEnter: (typed: string) => void;
  /** Gives the text before the caret, completed. */
  readonly onTab: (text: string) => string;
  readonly ref?: Ref<PromptHandle>;
}

export function Prompt({ label, history, onEnter, onTab, ref }: PromptProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState('');
  /** How far back in the history the text is from. The draft is kept meanwhile. */
  const [back, setBack] = useState(0);
  const text = back === 0 ? draft : (history.at(-back) ?? '');

  function write(next: string): void {
    setDraft(next);
    setBack(0);
  }

  useImperativeHandle(ref, () => ({
    offer: (offered) => (write(offered), field.current?.focus()),
    focus: (options) => field.current?.focus(options),
  }));

  /** What a key does, if the field is not to have it. Tab leaves an empty prompt, and Shift+Tab any. */
  function actionOf({ key, shiftKey, ctrlKey, currentTarget: target }: KeyboardEvent<HTMLTextAreaElement>) {
    const { selectionStart: start, selectionEnd: end } = target;
    const [before, after] = [text.slice(0, start), text.slice(end)];
    if (shiftKey) return undefined;
    if (key === 'Enter' && !text.endsWith('\\')) return () => (onEnter(text), write(''));
    if (key === 'ArrowUp' && !before.includes('\n')) return () => setBack(Math.min(back + 1, history.length));
    if (key === 'ArrowDown' && !after.includes('\n')) return () => setBack(Math.max(back - 1, 0));
    if (ctrlKey && key === 'c' && start === end) return () => write('');
    if (ctrlKey && key === 'l') return () => onEnter('clear');
    if (key !== 'Tab' || text === '') return undefined;
    return () => {
      target.setRangeText(onTab(before), 0, end, 'end');
      write(target.value);
    };
  }

  return (
    <label className="terminal-prompt">
      <span aria-hidden>{label}</span>
      <textarea
        ref={field}
        aria-label={label === '$' ? 'Command' : `Command, on ${label.slice(0, -2)}`}
        aria-description="Tab completes, and the up arrow recalls. Shift+Tab leaves the prompt."
        rows={1}
        value={text}
        data-typing={text !== ''}
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        autoComplete="off"
        enterKeyHint="send"
        onChange={({ target }) => write(target.value)}
        onKeyDown={(press) => {
          const action = press.nativeEvent.isComposing ? undefined : actionOf(press);
          if (!action) return;
          press.preventDefault();
          action();
        }}
      />
    </label>
  );
}
