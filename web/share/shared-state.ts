// What leaves with a link, a snippet or a lesson.
import { isWorkbook } from '../data/workbook.js';
import { getDataSize, type State } from '../state/state.js';
import type { Store } from '../state/store.js';

/** A browser is slow to open a larger lesson, and course platforms refuse one. */
const MOST_SHARED_BYTES = 50_000_000;

function checked(state: State): State {
  if (getDataSize(state.data) <= MOST_SHARED_BYTES) return state;
  throw new Error('This data is over 50 MB, which is too much to share from here. Send the data file and the formula.');
}

/** Of a workbook, only the open sheet is shared: the others may hold anything, such as marks. */
export async function shareableState(store: Store): Promise<State> {
  await store.settled();
  const { state } = store;
  const { data, read } = state;
  if (!data.bytes || !isWorkbook(data.bytes)) return checked(state);
  const { value: text, error } = await store.run('sheetText', data.bytes);
  if (error) throw new Error(error.message);
  return checked({ ...state, data: { ...data, text, bytes: null, sheet: null }, read: { ...read, delimiter: '\t' } });
}

/** Inside another page, following the device would put a dark calculator on a white page. */
export const forHostPage = (state: State): State =>
  state.view.theme === 'auto' ? { ...state, view: { ...state.view, theme: 'light' } } : state;
