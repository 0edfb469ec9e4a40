// Turns one column of JavaScript values into a typed column. Strings go to the engine, for the rules of readTable.
import { callEngine } from '../engine/call.js';
import { shown } from '../options.js';
import type { FittedColumn } from '../types/model.js';
import type { Column, ColumnKind, ColumnProblem } from '../types/table.js';
import { composed, readColumn, writeFormat } from './exchange.js';
import { columnKinds } from './send.js';

export type Cells = ArrayLike<unknown>;
/** What the table's columns show of its format, for when one column's cells allow two readings. */
export type GetFormatEvidence = () => readonly number[];

const MS_PER_DAY = 86_400_000;
const MOST_REPEATED_WORDS = 2048;
/** The engine's RowTally keeps as many. */
export const MAX_PROBLEM_ROWS = 1000;
export const EVIDENCE_ROW_COUNT = 1000;

// By its tag, since a date from another frame is no instance of this one's class.
const isDate = (cell: unknown): cell is Date =>
  cell instanceof Date || Object.prototype.toString.call(cell) === '[object Date]';
const isString = (cell: unknown): cell is string => typeof cell === 'string';
const isNumber = (cell: unknown): cell is number | bigint => typeof cell === 'number' || typeof cell === 'bigint';

function textOf(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  if (cell == null || Number.isNaN(cell)) return '';
  return typeof cell === 'object' ? ((cell as Date).toJSON() ?? '').replace('T00:00:00.000Z', '') : String(cell);
}

/** Several times faster than Array.from, and unlike `map` it does not skip holes. */
function mapCells(cells: Cells, toText: (cell: unknown) => string): string[] {
  const texts = new Array<string>(cells.length);
  for (let row = 0; row < texts.length; row++) texts[row] = toText(cells[row]);
  return texts;
}

/** A NUL ends each cell: one joined string crosses to the engine far faster than many. */
function terminated(texts: readonly string[]): string {
  return composed(`${texts.join('\0')}\0`);
}

/** Asks the engine once, however many columns need the answer. */
export function createFormatEvidence(getColumns: () => Cells[]): GetFormatEvidence {
  let evidence: number[] | undefined;
  const joinStrings = (cells: Cells): string =>
    terminated(Array.prototype.slice.call(cells, 0, EVIDENCE_ROW_COUNT).filter(isString));
  return () =>
    (evidence ??= callEngine(
      'findFormatEvidence',
      (request) => request.texts(getColumns().map(joinStrings)),
      (reply) => reply.numbers(),
    ));
}

function readTexts(
  name: string,
  texts: readonly string[],
  fitted?: FittedColumn,
  getEvidence?: GetFormatEvidence,
): Column {
  const cells = terminated(texts);
  const ask = (evidence: readonly number[]): [boolean, Column] =>
    callEngine(
      'readCells',
      (request) => {
        request.longText(cells).counts(evidence).text(name);
        request.number(fitted ? columnKinds.indexOf(fitted.kind) : -1);
        writeFormat(request, fitted?.format ?? {});
        request.flag(fitted !== undefined).texts((fitted?.kind === 'categorical' && fitted.levels) || []);
      },
      (reply) => [reply.flag(), readColumn(reply)],
    );
  let [dependsOnOthers, column] = ask([]);
  if (column.values.length !== texts.length) {
    const cleaned = texts.map((text) => text.replaceAll('\0', ' '));
    return readTexts(name, cleaned, fitted, getEvidence);
  }
  if (dependsOnOthers && getEvidence && !fitted) [dependsOnOthers, column] = ask(getEvidence());
  const { problem, factorProblem } = column;
  if (factorProblem) factorProblem.message = factorProblem.message.replace(/the option/, "readTable's option");
  // The message offers options that only readTable has, and that cannot change how a fitted column is read.
  if (problem?.code === 'bad-cell' && fitted)
    problem.message = problem.message.replace(/, or list \w+ in the option missing.*$/, '.');
  else if (problem) problem.message = problem.message.replace(/the option/, "readTable's option");
  return column;
}

/** The values of a column that holds only numbers and gaps. */
function plainNumbers(cells: Cells): Float64Array | undefined {
  if (cells instanceof Float64Array) return cells;
  if (typeof cells[0] === 'string') return undefined;
  if (ArrayBuffer.isView(cells) && typeof cells[0] === 'number') return new Float64Array(cells as ArrayLike<number>);
  const values = new Float64Array(cells.length);
  for (let row = 0; row < values.length; row++) {
    const cell = cells[row];
    if (typeof cell === 'number') values[row] = cell;
    else if (cell == null) values[row] = Number.NaN;
    else return undefined;
  }
  return values;
}

const isReadable = (cell: unknown): boolean =>
  cell == null || isString(cell) || isNumber(cell) || typeof cell === 'boolean' || isDate(cell);

/** The other cells are still read, since the rows of the unreadable ones may be excluded. */
function readAroundUnreadable(
  name: string,
  cells: Cells,
  fitted?: FittedColumn,
  getEvidence?: GetFormatEvidence,
): Column {
  const rows: number[] = [];
  const readable = Array.from(cells, (cell, row) => (isReadable(cell) ? cell : void rows.push(row)));
  const column = readCells(name, readable, fitted, getEvidence);
  const describe = (row: number): string =>
    typeof cells[row] === 'object' ? shown(cells[row]) : `a ${typeof cells[row]}`;
  const message = `Column ${shown(name)} has ${describe(rows[0])} in row ${rows[0] + 1}. A cell must be a number, a string, a boolean, a Date or null.`;
  const listedRows = rows.slice(0, MAX_PROBLEM_ROWS);
  // With a second problem, excluding these rows would not be enough.
  const problem: ColumnProblem = column.problem
    ? { code: 'bad-cell', message }
    : { code: 'bad-cell', message, rows: listedRows, cells: listedRows.map(describe) };
  return { ...column, problem };
}

/** The column whose rows are those of `distinct` at the `indexes`. */
function expand(distinct: Column, indexes: Float64Array): Column {
  const values = new Float64Array(indexes.length);
  for (let row = 0; row < values.length; row++) {
    const index = indexes[row];
    values[row] = Number.isNaN(index) ? index : distinct.values[index | 0];
  }
  return { ...distinct, values };
}

/** Reads a table's levels as a fitted column's cells. */
export function readLevels(name: string, levels: string[], indexes: Float64Array, fitted: FittedColumn): Column {
  const distinct = readTexts(name, levels, fitted);
  if (!distinct.problem) return expand(distinct, indexes);
  // Again cell by cell, so that the problem names the right rows.
  const texts = Array.from(indexes, (index) => levels[index] ?? '');
  return readTexts(name, texts, fitted);
}

/** A quick way for booleans and a few repeated words: each is read once, unless their counts or rows come to matter. */
function readRepeatedWords(name: string, cells: Cells, fitted?: FittedColumn): Column | undefined {
  const indexOf = new Map<unknown, number>();
  const indexes = new Float64Array(cells.length);
  let filledCount = 0;
  for (let row = 0; row < indexes.length; row++) {
    const cell = cells[row];
    if (cell != null) filledCount++;
    let index = cell == null ? Number.NaN : indexOf.get(cell);
    if (index === undefined) {
      const word = typeof cell === 'boolean' || (isString(cell) && /^[a-z\xc0-\u1fff\u3040-\ud7ff]/i.test(cell));
      if (!word || indexOf.size === MOST_REPEATED_WORDS) return undefined;
      index = indexOf.size;
      indexOf.set(cell, index);
    }
    indexes[row] = index;
  }
  const { factorProblem, ...distinct } = readTexts(name, Array.from(indexOf.keys(), String), fitted);
  // That problem is about words that seldom repeat, as these all seem to the engine.
  if (factorProblem && 2 * indexOf.size > filledCount) return undefined;
  return distinct.kind === 'categorical' && !distinct.problem && !distinct.notes
    ? expand(distinct, indexes)
    : undefined;
}

function readMixed(name: string, cells: Cells, fitted?: FittedColumn, getEvidence?: GetFormatEvidence): Column {
  let strings = 0;
  let numbers = 0;
  let dates = 0;
  let booleans = 0;
  let hasLongInteger = false;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell === 'string') strings++;
    else if (cell == null || Number.isNaN(cell)) continue;
    else if (isNumber(cell)) {
      numbers++;
      hasLongInteger ||= typeof cell === 'bigint' && !Number.isSafeInteger(Number(cell));
    } else if (typeof cell === 'boolean') booleans++;
    else if (isDate(cell)) dates++;
    else return readAroundUnreadable(name, cells, fitted, getEvidence);
  }
  if (strings === cells.length && Array.isArray(cells)) return readTexts(name, cells, fitted, getEvidence);
  const asTexts = () => readTexts(name, mapCells(cells, textOf), fitted, getEvidence);
  // As texts, two integers that round to one double are found.
  if (fitted?.kind === 'categorical' || numbers + dates === 0 || (hasLongInteger && dates === 0)) return asTexts();

  // Numbers and dates keep their exact values, whatever the strings' format, and only stand in while those are read.
  const kind: ColumnKind = fitted?.kind ?? (dates > numbers ? 'date' : 'numeric');
  const isExact = (cell: unknown) =>
    isNumber(cell) ? kind === 'numeric' || fitted : isDate(cell) && (kind === 'date' || fitted);
  const standIn = kind === 'date' ? '1970-01-01' : '1';
  const pure = strings + booleans === 0 && (fitted || !numbers || !dates);
  const column: Column = pure
    ? { name, kind, values: new Float64Array(cells.length).fill(Number.NaN) }
    : readTexts(
        name,
        mapCells(cells, (cell) => (isExact(cell) && !Number.isNaN(cell) ? standIn : textOf(cell))),
        fitted,
        getEvidence,
      );
  if (column.kind !== kind || column.problem?.option === 'percent') return asTexts();
  // Whether `1.2K` belongs beside the numbers depends on their sizes, which the stand-ins lack.
  const spelled = column.problem?.code === 'bad-cell' ? asTexts() : undefined;
  if (spelled?.kind === kind && !spelled.problem) return spelled;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (cell != null && isExact(cell)) column.values[row] = isNumber(cell) ? Number(cell) : Number(cell) / MS_PER_DAY;
  }
  return column;
}

/** Numbers or days, as the levels of a fitted column that held text. */
export function matchLevels({ name, kind, values, format = { decimal: '.' } }: Column, fitted: FittedColumn): Column {
  const levels = [...(fitted.levels ?? [])];
  // The levels are read as the new cells were, so that `2020-Q1` and `$5M` find their values.
  const levelValues = readTexts(name, levels, { name, kind, format }).values;
  const indexOf = new Map(Array.from(levelValues, (value, index) => [value, index]));
  // Where `1` and `01` are both levels, the number is the former.
  for (const [index, level] of levels.entries())
    if (level === String(levelValues[index])) indexOf.set(levelValues[index], index);
  const indexes = values.map((value) => {
    if (Number.isNaN(value)) return value;
    if (!indexOf.has(value))
      indexOf.set(value, levels.push(textOf(kind === 'date' ? new Date(value * MS_PER_DAY) : value)) - 1);
    return indexOf.get(value) as number;
  });
  return { name, kind: 'categorical', values: indexes, levels };
}

export function readCells(name: string, cells: Cells, fitted?: FittedColumn, getEvidence?: GetFormatEvidence): Column {
  const values = plainNumbers(cells);
  if (!values) return readRepeatedWords(name, cells, fitted) ?? readMixed(name, cells, fitted, getEvidence);
  if (fitted?.kind === 'categorical') return matchLevels({ name, kind: 'numeric', values }, fitted);
  const column: Column = { name, kind: fitted?.kind ?? 'numeric', values };
  // By its tag, since an array from another frame is no instance of this one's class.
  if ((cells as Float32Array)[Symbol.toStringTag] === 'Float32Array') column.singlePrecision = true;
  return column;
}
