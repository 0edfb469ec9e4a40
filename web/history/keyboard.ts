// The usual keys for Undo and Redo, and which keystrokes form one step.
import type { Store } from '../state/store.js';
import { moveAndAnnounce } from './move.js';

/** A box whose text is not part of the history, such as a search, keeps the browser's own Undo. */
const OWN_UNDO = 'dialog, :is(textarea, input:not([type="checkbox"], [type="radio"])):not([data-history])';
const INPUT_OFFSETS: Record<string, -1 | 1> = { historyUndo: -1, historyRedo: 1 };

function getKeyOffset({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): -1 | 1 | undefined {
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  // A layout without Latin letters has the shortcuts at their QWERTY positions.
  const letter = (/^[ -~]+$/.test(key) ? key : code.replace('Key', '')).toLowerCase();
  if (letter === 'z') return shiftKey ? 1 : -1;
  return letter === 'y' && ctrlKey && !shiftKey ? 1 : undefined;
}

function isKeystroke({ inputType = '', data }: InputEvent): boolean {
  if (inputType === 'insertText') return [...(data ?? '')].length <= 1;
  return /^(insert(LineBreak|CompositionText)|delete(Content|Word)\w+)$/.test(inputType);
}

/** `root` is the document of a whole page, or the frame of an element. The listeners last until `signal` aborts. */
export function listenForHistoryKeys(root: Document | HTMLElement, store: Store, signal?: AbortSignal): void {
  const listen = <Kind extends Event>(type: string, listener: (event: Kind) => void, capture = true): void =>
    root.addEventListener(type, listener as EventListener, { capture, signal });
  const move = (event: Event, offset: -1 | 1 | undefined): void => {
    if (!offset || (event.target as Element).closest?.(OWN_UNDO)) return;
    event.preventDefault();
    moveAndAnnounce(store, offset);
  };
  listen<KeyboardEvent>('keydown', (event) => move(event, getKeyOffset(event)));
  let typingRun: { target: EventTarget | null } | undefined;
  listen<InputEvent>('beforeinput', (event) => {
    // The browser's Edit menu, and gestures on a phone.
    move(event, INPUT_OFFSETS[event.inputType]);
    const { target } = event;
    const { selectionStart, selectionEnd } = target as HTMLInputElement;
    // Typing over a selection starts a step, or what was just typed could be deleted with no step to return to.
    if (typingRun?.target !== target || selectionStart !== selectionEnd) typingRun = { target };
  });
  listen<InputEvent>('input', (event) => {
    store.typingRun = isKeystroke(event) ? typingRun : undefined;
  });
  listen('input', () => (store.typingRun = undefined), false);
}
