// Data on its way in: pasted, dropped or picked.
import { type Failure, isInterruption } from '../engine/protocol.js';
import { stateInLesson } from '../share/lesson-state.js';
import { findStep } from '../state/history.js';
import { createData, createState, type DataSource, getAccess, getDataSize, type State } from '../state/state.js';
import type { Step } from '../state/step.js';
import type { Store } from '../state/store.js';
import { MOST_CHARACTERS_IN_BOX } from './lines.js';
import { isRevision } from './text-difference.js';
import { isWorkbook } from './workbook.js';

/** Past this, the engine would refuse the file, so it is not even read. */
const MOST_FILE_BYTES = 2 ** 30;

/** The engine could not read a file's table. Once the file is open, an edit or a reading option may correct that. */
export class UnreadableFileError extends Error {
  constructor(
    readonly failure: Failure,
    readonly data: DataSource,
  ) {
    super(`${data.name} was not opened. ${failure.message}`);
  }
}

function resumeStep(store: Store, step: Step, data: DataSource): void {
  store.editData({ data: { ...data, sheet: step.state.data.sheet } }, step);
}

/** If a reload lost this data, it gets its settings back. Returns whether it did. */
function resumeMissingData(store: Store, data: DataSource): boolean {
  const size = getDataSize(data);
  const step = findStep(store.history, (step) => step.missingDataSize === size && step.state.data.name === data.name);
  if (step) resumeStep(store, step, data);
  return Boolean(step);
}

/** Takes text as an edit of the data, or as other data if little of the old text is in it. */
export function takeText(store: Store, text: string): void {
  const { data } = store.state;
  if (!data.bytes && isRevision(data.text, text)) {
    store.editData({ data: { ...data, text } });
    return;
  }
  const other = createData({ text });
  if (!resumeMissingData(store, other)) store.replaceData(other);
}

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MOST_FILE_BYTES)
    throw new Error(`${file.name} is too large to open. Keep only the rows and columns that you need.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be opened. Check that it is a file, and that it is still there.`);
  });
  return new Uint8Array(buffer);
}

async function sourceOf(store: Store, name: string, bytes: Uint8Array<ArrayBuffer>): Promise<Partial<DataSource>> {
  if (isWorkbook(bytes) || bytes.length > MOST_CHARACTERS_IN_BOX) return { name, bytes };
  const { value: text, error } = await store.run('decode', bytes);
  if (error) throw new Error(error.message);
  return { name, text };
}

/** A file as data, with the state left as it is. */
export const readFile = async (store: Store, file: File) => sourceOf(store, file.name, await bytesOf(file));

/** A file with the name and the columns of an earlier one is a version of it, and keeps its settings. */
async function resumeEarlierFile(store: Store, data: DataSource): Promise<boolean> {
  const step = findStep(store.history, ({ state }) => state.data.name === data.name);
  if (!step) return false;
  const inputs = { ...step.state, data: { ...data, sheet: step.state.data.sheet }, basis: step.state };
  const { value: isSameFile = false, error } = await store.run('hasBasisColumns', undefined, undefined, inputs);
  if (error && isInterruption(error)) throw new UnreadableFileError(error, data);
  if (isSameFile) store.editData({ data: inputs.data }, step);
  return isSameFile;
}

function openLesson(store: Store, lesson: State): void {
  const access = getAccess(store.state.view);
  // What may be seen and changed here stays this calculator's own. The lesson's becomes the default of Share.
  const view = { ...lesson.view, ...access, readerAccess: getAccess(lesson.view) };
  if (access.editModel) store.replaceState({ ...lesson, view });
  else store.replaceData(lesson.data);
}

/** Throws, and changes nothing, if the file cannot be read. */
export async function openFile(store: Store, file: File): Promise<void> {
  const bytes = await bytesOf(file);
  const lesson = stateInLesson(bytes);
  if (lesson) return openLesson(store, lesson);
  const inputs = createState({ data: await sourceOf(store, file.name, bytes) });
  const { data } = inputs;
  if (resumeMissingData(store, data) || (await resumeEarlierFile(store, data))) return;
  const { error } = await store.run('checkTable', undefined, undefined, inputs);
  if (error) throw new UnreadableFileError(error, data);
  store.replaceData(data);
}

/** Each sheet of a workbook has its own settings. `null` returns to the sheet that was open before. */
export function openSheet(store: Store, sheet: string | null): void {
  const { data } = store.state;
  const current = data.sheet ?? store.analysis.table?.sheet;
  // The reader chose the first sheet, so its steps do not name it.
  store.amendData({ ...data, sheet: current ?? null });
  const step = findStep(store.history, ({ state: { data: other } }) => {
    return other.bytes === data.bytes && (sheet === null ? other.sheet !== current : other.sheet === sheet);
  });
  if (step) resumeStep(store, step, data);
  else store.replaceData({ ...data, sheet });
}

/** Puts the open sheet of a workbook into the Data box. */
export async function editSheet(store: Store, bytes: Uint8Array): Promise<void> {
  const { value: text, error } = await store.run('sheetText', bytes);
  if (error) throw new Error(error.message);
  const { data, read } = store.state;
  if (data.bytes !== bytes) return;
  store.editData({ data: { ...data, text, bytes: null, sheet: null }, read: { ...read, delimiter: '\t' } });
}
