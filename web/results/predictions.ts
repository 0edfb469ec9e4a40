import type { Note } from 'betahat';
import { counted, levelText } from '../tables/format.js';
import { type Cell, type ColumnSpec, numberCell, type TableSpec } from '../tables/spec.js';
import type { PredictionField } from '../working/target.js';
import type { Intervals, RowError } from './predict-rows.js';
import type { Report } from './report.js';
import { plainLabel } from './styles.js';

/** With more, the answers would be pushed out of sight, so the new rows get a table of their own. */
const MOST_INPUTS_BESIDE = 2;
const ROW: ColumnSpec = { label: 'Row', text: true };
const MAX_LISTED_ERRORS = 3;

type Output = [PredictionField, ColumnSpec];

function outputColumns({ model, style }: Report): Output[] {
  const level = levelText(model.options.confidenceLevel);
  const [fit, lower, upper] = style.name === 'r' ? ['fit', 'lwr', 'upr'] : ['Fit', 'Lower', 'Upper'];
  const fitted: Output = ['fitted', { label: fit }];
  const intervals: Output[] = [
    ['confidenceLower', { label: lower, group: `${level} CI` }],
    ['confidenceUpper', { label: upper, group: `${level} CI` }],
    ['predictionLower', { label: lower, group: `${level} PI` }],
    ['predictionUpper', { label: upper, group: `${level} PI` }],
  ];
  if (style.name !== 'textbook')
    return [fitted, ['stdErrorMean', { label: style.name === 'r' ? 'se.fit' : 'SE Fit' }], ...intervals];
  const group = 'Std. error';
  return [
    fitted,
    ...intervals,
    ['stdErrorMean', { label: 'Mean', group }],
    ['stdErrorPrediction', { label: 'New case', group }],
  ];
}

const withDagger = (note: Note) =>
  note.code === 'extrapolation' ? { message: `† Extrapolation. ${note.message}` } : note;

function backTransformedTable(report: Report, intervals: Intervals, labels: string[]): TableSpec {
  const columns = outputColumns(report).filter(([field]) => field in intervals) as [keyof Intervals, ColumnSpec][];
  const { columns: names, form } = report.description.response;
  const cell = (field: keyof Intervals, row: number) =>
    numberCell(intervals[field][row], report.style.number, { table: 'predictions', row, field, backTransformed: true });
  const centre = form === 'log1p' ? 'the median' : 'the geometric mean, or median,';
  return {
    caption: `Back-transformed to ${names.join(', ')}`,
    columns: [ROW, ...columns.map(([, column]) => column)],
    rows: labels.map((label, row) => [label, ...columns.map(([field]) => cell(field, row))]),
    footnotes: [`With the logarithm undone, the fit and its CI are of ${centre} and not of the mean.`],
  };
}

function formatRowErrors(errors: RowError[]): { message: string }[] {
  const listed = errors.slice(0, MAX_LISTED_ERRORS);
  const messages = listed.map(({ row, reason }) => `There is no prediction for row ${row + 1}: ${reason}.`);
  const otherRows = new Set(errors.map(({ row }) => row));
  for (const { row } of listed) otherRows.delete(row);
  if (otherRows.size > 0) {
    const [firstRow] = otherRows;
    messages.push(
      `Cells also need correcting in ${counted(otherRows.size, 'more row')}, starting at row ${firstRow + 1}.`,
    );
  }
  return messages.length > 0 ? [{ message: messages.join(' ') }] : [];
}

/** The first table holds the new rows, from its second column on. */
export function predictionTables(report: Report, narrow = false): TableSpec[] {
  const { description, details, style } = report;
  const { value: prediction, error } = details.prediction;
  const { typed, inputs, cellTexts, rowErrors } = details;
  const outputs = outputColumns(report);
  const labels = typed.map((_, row) => `${row + 1}${prediction?.extrapolation[row] ? ' †' : ''}`);

  const inputColumns = inputs.map(({ name }): ColumnSpec => ({ label: name, text: true }));
  const inputCells = (row: number): Cell[] =>
    inputs.map(({ name, kind }, column) => {
      const [text, value] = [cellTexts[row][column], typed[row][name]];
      return kind === 'numeric' && typeof value === 'number' ? { text, value } : text;
    });
  const outputCells = (row: number) =>
    outputs.map(([field]) => numberCell(prediction?.[field][row], style.number, { table: 'predictions', row, field }));

  const beside = inputs.length <= (narrow ? 0 : MOST_INPUTS_BESIDE);
  const errorNotes = formatRowErrors(rowErrors);
  const response = plainLabel(description.response);
  const tables: TableSpec[] = [
    {
      caption: `Predictions of ${response}`,
      columns: [ROW, ...(beside ? inputColumns : []), ...outputs.map(([, column]) => column)],
      rows: labels.map((label, row) => [label, ...(beside ? inputCells(row) : []), ...outputCells(row)]),
      notes: [...(beside ? errorNotes : []), ...(error ? [error] : prediction.notes.map(withDagger))],
      footnotes: [
        `The confidence interval (CI) is for the mean ${response} of all cases with these values.`,
        'The prediction interval (PI) is for one new case, so it is wider: it adds the scatter of single cases about that mean.',
      ],
    },
  ];
  if (!beside) {
    const rows = labels.map((label, row) => [label, ...inputCells(row)]);
    tables.unshift({ caption: 'New rows to predict', columns: [ROW, ...inputColumns], rows, notes: errorNotes });
  }
  if (prediction?.backTransformed) tables.push(backTransformedTable(report, prediction.backTransformed, labels));
  return tables;
}
