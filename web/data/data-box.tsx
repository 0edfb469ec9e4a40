// The data as text: whole where it is short, and otherwise a part at a time.
import type { TargetedClipboardEvent, TextareaHTMLAttributes } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { isExample } from '../examples/examples.js';
import { count } from '../tables/format.js';
import { takeText } from './incoming.js';
import { countLines, fitsBox, type Part, partFrom } from './lines.js';
import { isRevision, measureCommonEnds } from './text-difference.js';

/** A browser takes seconds to insert a long paste itself. */
const LONG_PASTE = 20_000;
const EMPTY_PROMPT = 'Paste cells from a spreadsheet here, or drop a CSV or Excel file.';

/** Wide enough for the names in the first line, so that tabbed cells stand under them. */
function tabSize(text: string): number {
  const names = text.slice(0, 1000).split('\n', 1)[0].split('\t').slice(0, -1);
  return Math.min(24, Math.max(10, ...names.map(({ length }) => length + 2)));
}

interface TextBoxProps extends TextareaHTMLAttributes<HTMLTextAreaElement> {
  value: string;
  /** `typed` is false for a long insertion. */
  onText(text: string, typed: boolean): void;
  /** Returns whether it has dealt with the paste. */
  takePaste?(text: string): boolean;
}

function TextBox({ value, onText, takePaste, ...attributes }: TextBoxProps) {
  const { data, view } = useStore().state;
  const box = useRef<HTMLTextAreaElement>(null);
  const lastInput = useRef(value);

  // Other text is shown from its top. After Undo or Redo, the caret is where the text changed.
  useLayoutEffect(() => {
    const [element, before] = [box.current, lastInput.current];
    if (!element || value === before) return;
    lastInput.current = element.value;
    const isEdit = isRevision(before, element.value);
    const caret = isEdit ? element.value.length - measureCommonEnds(before, element.value)[1] : 0;
    if (element.matches(':focus')) element.setSelectionRange(caret, caret);
    if (!isEdit) element.scrollTo(0, 0);
  }, [value]);

  function paste(event: TargetedClipboardEvent<HTMLTextAreaElement>) {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!view.editData || !text) return;
    if (takePaste?.(text)) return event.preventDefault();
    if (text.length <= LONG_PASTE) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    onText(value.slice(0, selectionStart) + text + value.slice(selectionEnd), false);
  }

  return (
    <textarea
      ref={box}
      class="data-box"
      data-history
      style={{ tabSize: String(tabSize(data.text)) }}
      rows={5}
      wrap={value ? 'off' : 'soft'}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      readOnly={!view.editData}
      value={value}
      onInput={({ currentTarget }) => {
        lastInput.current = currentTarget.value;
        onText(lastInput.current, lastInput.current.length - value.length <= LONG_PASTE);
      }}
      onPaste={paste}
      {...attributes}
    />
  );
}

function PartBox({ onEdit }: { onEdit(text: string): void }) {
  const { text } = useStore().state.data;
  const id = useId();
  const [wantedLine, setWantedLine] = useState(1);
  // While it is typed in, a part grows and shrinks, so that no line slides in or out under the caret.
  const typedIn = useRef<Part & { text: string }>(undefined);
  const part = useMemo(
    () => (typedIn.current?.text === text ? typedIn.current : partFrom(text, wantedLine)),
    [text, wantedLine],
  );
  const { firstLine, start, end } = part;
  const lines = text.slice(start, end);

  function edit(changed: string, typed: boolean) {
    const whole = text.slice(0, start) + changed + text.slice(end);
    typedIn.current = typed ? { ...part, end: start + changed.length, text: whole } : undefined;
    onEdit(whole);
  }

  return (
    <div class="stack">
      <div class="controls apart">
        <label for={id}>
          Lines {count(firstLine)} to {count(firstLine + countLines(lines) - 1)}
        </label>
        <label class="field">
          Go to line
          <input
            type="number"
            class="line-number"
            min={1}
            onInput={({ currentTarget }) => {
              typedIn.current = undefined;
              setWantedLine(Math.floor(currentTarget.valueAsNumber) || 1);
            }}
          />
        </label>
      </div>
      <TextBox key={firstLine} id={id} value={lines} onText={edit} />
    </div>
  );
}

export function DataBox({ id }: { id: string }) {
  const store = useStore();
  const { data, view } = store.state;
  const [partOpen, setPartOpen] = useState(false);
  // Typing across the limit must not take a box from under the caret.
  const typedIn = useRef<{ text: string; whole: boolean }>(undefined);
  const whole = useMemo(
    () =>
      data.text && typedIn.current?.text === data.text ? typedIn.current.whole : !data.bytes && fitsBox(data.text),
    [data],
  );
  const held = data.name ? `${data.name} is open` : 'What you pasted is too long to show at once';

  function takePaste(text: string): boolean {
    // Nobody means to paste their own table into the middle of an example.
    const replaces = !whole || (isExample(data) && text.trim().includes('\n'));
    if (replaces) takeText(store, text);
    return replaces;
  }

  function editWhole(text: string, typed: boolean) {
    typedIn.current = whole && typed ? { text, whole } : undefined;
    takeText(store, text);
  }

  function editPart(text: string) {
    typedIn.current = { text, whole };
    store.editData({ data: { ...data, text } });
  }

  return (
    <>
      <TextBox
        id={id}
        rows={whole ? 5 : 2}
        placeholder={
          whole ? (view.editData ? EMPTY_PROMPT : '') : `${held}.${view.editData ? ' Paste here to replace it.' : ''}`
        }
        value={whole ? data.text : ''}
        onText={editWhole}
        takePaste={takePaste}
      />
      {!whole && !data.bytes && (
        <details open={partOpen} onToggle={({ currentTarget }) => setPartOpen(currentTarget.open)}>
          <summary>{view.editData ? 'Edit' : 'See'} the text, a part at a time</summary>
          {partOpen && <PartBox onEdit={editPart} />}
        </details>
      )}
    </>
  );
}
