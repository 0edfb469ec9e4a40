// Predicts the rows of the Predictions table. An invalid cell affects only its own row.
import { backTransform, type Column, type Model, type Prediction, predict, type Variable } from 'betahat';
import type { Outcome } from '../engine/protocol.js';
import { type JobContext, toFailure } from '../engine/session.js';
import { columnOf } from '../plots/columns.js';
import { findDefaultRow } from './default-row.js';
import {
  atLeastOne,
  formatInputValue,
  getCellText,
  type InputColumn,
  newRowInputs,
  type TypedRow,
  type TypedRows,
} from './new-rows.js';
import { getDecimalMark, type ParseError, parseCells } from './parse-cells.js';

const INTERVAL_FIELDS = ['fitted', 'confidenceLower', 'confidenceUpper', 'predictionLower', 'predictionUpper'] as const;
/** A batch that `predict` rejects is split into this many, so that few calls are spent on batches that fail again. */
const SPLIT_FACTOR = 16;
const MAX_QUOTED_LENGTH = 40;
/** Checked here to spare one failing engine call per row. */
const DOMAINS: Partial<Record<Variable['form'], (value: number) => boolean>> = {
  log: (value) => value > 0,
  log2: (value) => value > 0,
  log10: (value) => value > 0,
  log1p: (value) => value > -1,
  sqrt: (value) => value >= 0,
};
const DATE_ORDERS = { dmy: ' with the day first', mdy: ' with the month first', ymd: ' with the year first' };

export type Intervals = Pick<Prediction, (typeof INTERVAL_FIELDS)[number]>;

export interface RowError {
  row: number;
  /** The inputs whose cells are invalid. */
  names: string[];
  reason: string;
}

export interface PredictionDetails {
  inputs: InputColumn[];
  /** The values of cells that nobody has typed in. */
  defaults: TypedRow;
  defaultsSource: string;
  /** By row, then by input. */
  cellTexts: string[][];
  /** The parsed cells, as `predict` received them. An invalid cell that would make it throw is the empty string. */
  typed: TypedRows;
  /** Sorted by row. */
  rowErrors: RowError[];
  prediction: Outcome<Prediction & { backTransformed?: Intervals }>;
}

type ParsedRows = Pick<PredictionDetails, 'cellTexts' | 'typed' | 'rowErrors'>;

const quoteText = (text: string) =>
  `“${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}”`;

function getInputColumns({ model, table, description: { variables, levels } }: JobContext): InputColumn[] {
  return newRowInputs(model).map((predictor) => {
    const { name } = predictor;
    const column = columnOf(table, name);
    // A column that is also used as a number is a numeric predictor, but `factor()` still restricts it.
    const factorIndex = variables.findIndex(({ form, columns }) => form === 'factor' && columns[0] === name);
    return {
      name,
      kind: column.kind,
      decimal: getDecimalMark(table, column),
      levels: predictor.kind === 'categorical' ? predictor.levels : (levels[factorIndex] ?? undefined),
    };
  });
}

function formatParseError(error: ParseError, text: string, { format = {} }: Column, input: InputColumn): string {
  const { name, kind, decimal } = input;
  if (error === 'missing') return `${name} has no value`;
  const subject = `${name} is ${quoteText(text)}, which`;
  if (error === 'ambiguous') return `${subject} can be read in two ways`;
  if (kind === 'date') return `${subject} is not a date${format.dateOrder ? DATE_ORDERS[format.dateOrder] : ''}`;
  const unit = format.unit ? ` in ${format.unit}` : '';
  const mark = decimal === ',' ? 'comma' : 'point';
  return `${subject} is not a number${unit}${/\d[.,]\d/.test(text) ? ` with a decimal ${mark}` : ''}`;
}

function findDomainError({ model, description }: JobContext, name: string, value: number, text: string) {
  if (name === model.options.weights && value < 0) return `the weight ${name} is negative`;
  const variable = description.variables.find(
    ({ form, columns }) => columns[0] === name && DOMAINS[form]?.(value) === false,
  );
  return variable && `${variable.label} is undefined where ${name} is ${text}`;
}

function parseRows(context: JobContext, inputs: InputColumn[], rows: TypedRows, defaults: TypedRow): ParsedRows {
  const cellTexts = rows.map((row) => inputs.map((input) => getCellText(row, input, defaults)));
  const rowErrors: RowError[] = [];
  const columns = inputs.map((input, index) => {
    const { name, kind } = input;
    const texts = cellTexts.map((cells) => cells[index]);
    if (kind === 'categorical') return texts;
    const column = columnOf(context.table, name);
    // A level is spelled with a decimal point, whatever the column's decimal mark.
    const levels = new Set(kind === 'numeric' ? input.levels : []);
    const localTexts = texts.map((text) => (levels.has(text) ? text.replace('.', input.decimal) : text));
    return parseCells(context.table, column, localTexts).map((cell, row) => {
      const reason =
        typeof cell === 'number'
          ? findDomainError(context, name, cell, texts[row])
          : formatParseError(cell, texts[row], column, input);
      if (reason) rowErrors.push({ row, names: [name], reason });
      return reason ? '' : cell;
    });
  });
  const typed = rows.map((_, row) => Object.fromEntries(inputs.map(({ name }, index) => [name, columns[index][row]])));
  return { cellTexts, typed, rowErrors };
}

function tryPredict(model: Model, rows: TypedRows): Outcome<Prediction> {
  try {
    return { value: predict(model, rows) };
  } catch (error) {
    return { error: toFailure(error) };
  }
}

/** Rows as JSON, so that an edit of one cell does not search for the other rejected rows again. */
const rejectedRowCache = new WeakMap<Model, Set<string>>();

/** The indexes of the rows in which an expression of the formula, such as `1 / x`, is not finite. */
function findRejectedRows(model: Model, rows: TypedRows): number[] {
  const cached = rejectedRowCache.get(model);
  const keys = rows.map((row) => JSON.stringify(row));
  const rejected = new Set(keys.filter((key) => cached?.has(key)));
  const searchBatch = (batch: [key: string, row: TypedRow][]): void => {
    if (
      batch.length === 0 ||
      tryPredict(
        model,
        batch.map(([, row]) => row),
      ).error?.code !== 'bad-value'
    )
      return;
    if (batch.length === 1) return void rejected.add(batch[0][0]);
    const size = Math.ceil(batch.length / SPLIT_FACTOR);
    for (let first = 0; first < batch.length; first += size) searchBatch(batch.slice(first, first + size));
  };
  searchBatch([...new Map(keys.map((key, index) => [key, rows[index]]))].filter(([key]) => !rejected.has(key)));
  rejectedRowCache.set(model, rejected);
  return keys.flatMap((key, index) => (rejected.has(key) ? [index] : []));
}

/** Blanks the cells that may be the cause, and adds the rows to `parsed.rowErrors`. */
function blankRejectedRows({ model, description }: JobContext, inputs: InputColumn[], parsed: ParsedRows): void {
  const computed = description.variables.filter(({ form }) => form === 'other' || form === 'power');
  const isSuspect = ({ name }: InputColumn) =>
    description.offsets.length > 0 || computed.length === 0 || computed.some(({ columns }) => columns.includes(name));
  const suspects = inputs.filter((input) => input.kind !== 'categorical' && isSuspect(input));
  const names = suspects.map(({ name }) => name);
  for (const row of findRejectedRows(model, parsed.typed)) {
    const cells = suspects.map((input) => `${input.name} is ${parsed.cellTexts[row][inputs.indexOf(input)]}`);
    parsed.rowErrors.push({ row, names, reason: `the formula has no finite value where ${cells.join(' and ')}` });
    for (const name of names) parsed.typed[row][name] = '';
  }
}

/** Whether a text is a level of `input`. The engine decides whether a different letter case counts. */
function createLevelTest(model: Model, { name, kind, levels = [] }: InputColumn, validRow: TypedRow) {
  const normalizeLevel = (text: string) => text.trim().toLowerCase();
  const results = new Map(levels.map((level) => [kind === 'numeric' ? String(Number(level)) : level, true]));
  const normalizedLevels = new Set(levels.map(normalizeLevel));
  const isAccepted = (text: string) =>
    !tryPredict(model, [{ ...validRow, [name]: text }]).value?.notes.some(({ code }) => code === 'unknown-level');
  return (text: string) => {
    if (!results.has(text)) results.set(text, normalizedLevels.has(normalizeLevel(text)) && isAccepted(text));
    return results.get(text);
  };
}

/** The engine's notes list at most 1,000 rows and one cause for each, so the cells are found here. */
function findUnknownLevels(
  model: Model,
  inputs: InputColumn[],
  { typed, cellTexts }: ParsedRows,
  defaults: TypedRow,
  fitted: Float64Array,
): RowError[] {
  return inputs.flatMap((input, index) => {
    if (!input.levels) return [];
    const { name, kind } = input;
    const isLevel = createLevelTest(model, input, defaults);
    return typed.flatMap(({ [name]: value }, row) => {
      const isReported = value === '' && kind !== 'categorical';
      if (isReported || !Number.isNaN(fitted[row]) || isLevel(formatInputValue(value, input))) return [];
      const text = cellTexts[row][index];
      const reason = text.trim()
        ? `${name} is ${quoteText(text)}, a level that the fit never saw`
        : `${name} has no value`;
      return [{ row, names: [name], reason }];
    });
  });
}

export function predictNewRows(context: JobContext, rows: TypedRows): PredictionDetails {
  const { model } = context;
  const inputs = getInputColumns(context);
  const { values: defaults, source: defaultsSource } = findDefaultRow(context, inputs, (candidate) =>
    Number.isFinite(tryPredict(model, parseRows(context, inputs, [{}], candidate).typed).value?.fitted[0]),
  );
  const parsed = parseRows(context, inputs, atLeastOne(rows), defaults);
  let outcome = tryPredict(model, parsed.typed);
  if (outcome.error) {
    blankRejectedRows(context, inputs, parsed);
    outcome = tryPredict(model, parsed.typed);
  }
  const { value } = outcome;
  const rowErrors = [
    ...parsed.rowErrors,
    ...(value ? findUnknownLevels(model, inputs, parsed, defaults, value.fitted) : []),
  ];
  const details = { ...parsed, inputs, defaults, defaultsSource, rowErrors: rowErrors.sort((a, b) => a.row - b.row) };
  if (!value) return { ...details, prediction: outcome };

  const invalidRows = new Set(rowErrors.map(({ row }) => row));
  // The engine needs the weight only for the prediction interval, and returns the rest of such a row.
  for (const row of invalidRows) {
    for (const field of [...INTERVAL_FIELDS, 'stdErrorMean', 'stdErrorPrediction'] as const)
      value[field][row] = Number.NaN;
    value.extrapolation[row] = 0;
  }
  const notes = value.notes.filter((note) => !note.rows?.every((row) => invalidRows.has(row)));
  const undone = INTERVAL_FIELDS.map((field) => [field, backTransform(model, value[field])]);
  const backTransformed = undone[0][1] ? Object.fromEntries(undone) : undefined;
  return { ...details, prediction: { value: { ...value, notes, backTransformed } } };
}
