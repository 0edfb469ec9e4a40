// Where a saved lesson keeps its state. Every later release looks for it here.
import { type State, stateFromJson, stateToJson } from '../state/state.js';

export const STATE_ID = 'betahat-state';
const OPENING_TAG = `<script type="application/json" id="${STATE_ID}">`;
/** The state comes this early in the file, so that other files are told from lessons at a glance. */
const HEAD_BYTES = 2048;

/** With no `<` in it, the JSON cannot end its element. */
export const stateElement = (state: State) => `${OPENING_TAG}${stateToJson(state).replaceAll('<', '\\u003c')}</script>`;

/** Throws an `Error` that says what is wrong. */
export function lessonState(json: string): State {
  try {
    return stateFromJson(json);
  } catch (error) {
    const reason = error instanceof Error && error.name === 'Error' ? error.message : 'The file is damaged.';
    throw new Error(`This lesson cannot be opened. ${reason}`);
  }
}

/** The state of a lesson file, none of whose scripts are run, or `undefined` for any other file. */
export function stateInLesson(bytes: Uint8Array): State | undefined {
  const decode = (part: Uint8Array) => new TextDecoder().decode(part);
  const head = decode(bytes.subarray(0, HEAD_BYTES));
  if (!/^<!doctype html>/i.test(head) || !head.includes(OPENING_TAG)) return undefined;
  const html = decode(bytes);
  const start = html.indexOf(OPENING_TAG) + OPENING_TAG.length;
  const end = html.indexOf('<', start);
  const state = lessonState(html.slice(start, end));
  if (state.version > 1) return state;
  // A lesson of version 1 has its title only in the document's head.
  const titleElement = /<title>[^<]*<\/title>/.exec(html.slice(end))?.[0] ?? '';
  const { title } = new DOMParser().parseFromString(titleElement, 'text/html');
  return { ...state, view: { ...state.view, title } };
}
