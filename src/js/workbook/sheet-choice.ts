// Chooses the sheet that holds the data, as opposed to a cover, a table of contents, notes or a list of dimensions.
import { type Cell, isEmptyCell, isFormattedNumber, type Sheet } from './sheet.js';

const MAX_SAMPLE_ROWS = 1000;
const MAX_SAMPLE_COLUMNS = 256;
/** Any one sign of metadata also occurs in ordinary tables. */
const MAX_DATA_SIGN_COUNT = 1;
/** Each sign of metadata divides a sheet's score by this. */
const SIGN_PENALTY = 4;
/** Characters of text per number in a row, above which the text is a label, a title or a description. */
const LABEL_LENGTH = 6;
const TITLE_LENGTH = 10;
const DESCRIPTION_LENGTH = 30;
const MAX_KEY_FIGURE_ROWS = 20;
/** Scores for sheets without measurements. They are below that of any sheet that has some. */
const NUMBERED_LIST_SCORE = 1e-5;
const TEXT_ROW_SCORE = 1e-9;

const NUMBER_TEXT = /^[\s\p{Sc}(+−-]*\d[\d\s.,':]*[\s\p{Sc}%)]*(\s[a-z]{1,2})?$/u;
/** Longer than a flag or a missing mark such as `p`, `:` or `n/a`. */
const WORD = /\p{L}{3}|\p{Lo}/u;

interface NumericColumn {
  values: number[];
  /** Indexes into the sample of the rows that hold `values`. */
  rowIndexes: number[];
  /** Words and dates anywhere in the column. */
  otherCount: number;
}

interface Rating {
  score: number;
  isData: boolean;
}

/** Returns undefined for dates and for text that is not a number. */
function toNumber(cell: Cell): number | undefined {
  if (typeof cell === 'number') return cell;
  if (isFormattedNumber(cell)) return cell.format.kind === 'date' ? undefined : cell.value;
  if (typeof cell !== 'string' || cell.length > 30 || !NUMBER_TEXT.test(cell)) return undefined;
  // Only order and magnitude are used, so the decimal mark need not be right.
  return Number.parseFloat(cell.replace(/[^\d.]/g, ''));
}

const isWord = (cell: Cell): cell is string => typeof cell === 'string' && WORD.test(cell);

function sampleRows({ rows }: Sheet): Cell[][] {
  const sample: Cell[][] = [];
  for (const cells of rows) {
    if (cells && !cells.every(isEmptyCell) && sample.push(cells.slice(0, MAX_SAMPLE_COLUMNS)) === MAX_SAMPLE_ROWS)
      break;
  }
  return sample;
}

/** Returns the columns that hold at least two numbers, and mostly numbers between their first and last. */
function findNumericColumns(sample: Cell[][]): NumericColumn[] {
  const columns: NumericColumn[] = [];
  for (let column = 0; sample.some((cells) => column < cells.length); column++) {
    const values: number[] = [];
    const rowIndexes: number[] = [];
    const otherIndexes: number[] = [];
    for (const [rowIndex, { [column]: cell }] of sample.entries()) {
      const value = toNumber(cell);
      if (value !== undefined) {
        values.push(value);
        rowIndexes.push(rowIndex);
      } else if (isWord(cell) || isFormattedNumber(cell)) {
        otherIndexes.push(rowIndex);
      }
    }
    const gapCount = otherIndexes.filter(
      (index) => index > rowIndexes[0] && index < rowIndexes[values.length - 1],
    ).length;
    if (values.length >= 2 && values.length > 2 * gapCount)
      columns.push({ values, rowIndexes, otherCount: otherIndexes.length });
  }
  return columns;
}

/** Positions, note numbers and years: nearly every value repeats the last, adds 1 to it, or restarts at 1. */
function isCounter({ values }: NumericColumn): boolean {
  const steps = values.slice(1).filter((value, index) => value === 1 || [0, 1].includes(value - values[index]));
  return values.every((value) => Number.isInteger(value) && value > 0) && steps.length >= 0.8 * (values.length - 1);
}

/** Page numbers ascend, section numbers such as 2.1 count in their integer part, and the lengths of series repeat. */
function isCatalogColumn(column: NumericColumn): boolean {
  const { values } = column;
  if (!values.every(Number.isInteger)) return values[0] < 2 && isCounter({ ...column, values: values.map(Math.floor) });
  const isAscending = values.every((value, index) => value < 1000 && value >= (values[index - 1] ?? 1));
  return isAscending || isCounter(column) || 2 * new Set(values).size <= values.length;
}

/** Key figures have a different unit in each row. */
function hasMixedMagnitudes(values: number[]): boolean {
  const magnitudes = values.filter(Boolean).map(Math.abs);
  return Math.max(...magnitudes) > 1000 * Math.min(...magnitudes);
}

/** The values in a list of keys and values have no header row, or have text and dates among them. */
function isValueColumn({ values, rowIndexes, otherCount }: NumericColumn, sample: Cell[][]): boolean {
  const header = sample[rowIndexes[0] - 1] ?? [];
  return otherCount > values.length / 2 + 1 || header.filter((cell) => !isEmptyCell(cell)).length < 2;
}

function rateSheet(sheet: Sheet, sheetNames: string[]): Rating {
  const sample = sampleRows(sheet);
  const columns = findNumericColumns(sample);
  if (columns.length === 0) {
    const hasNumber = sample.some((cells) => cells.some((cell) => toNumber(cell) !== undefined));
    return { score: TEXT_ROW_SCORE * (sample.length + (hasNumber ? MAX_SAMPLE_ROWS : 0)), isData: false };
  }
  const rowIndexes = [...new Set(columns.flatMap((column) => column.rowIndexes))];
  const texts = rowIndexes.flatMap((index) => sample[index].filter(isWord));
  const numberCount = columns.reduce((sum, { values }) => sum + values.length, 0);
  const textLengthPerNumber = texts.reduce((sum, text) => sum + text.length, 0) / numberCount;
  const hasLabels = textLengthPerNumber > LABEL_LENGTH;
  if (hasLabels && columns.every(isCounter)) return { score: NUMBERED_LIST_SCORE, isData: false };

  const firstRowIndex = Math.min(...rowIndexes);
  const textSet = new Set(texts);
  const signsOfMetadata = {
    hasTitle: firstRowIndex > 1,
    hasDescriptions: textLengthPerNumber > DESCRIPTION_LENGTH,
    isCatalog: textLengthPerNumber > TITLE_LENGTH && columns.every(isCatalogColumn),
    listsSheets: sheetNames.filter((name) => name !== sheet.name && textSet.has(name)).length >= 2,
    isKeyValueList: texts.length > 0 && columns.length === 1 && isValueColumn(columns[0], sample),
    hasKeyFigures:
      hasLabels &&
      rowIndexes.length <= MAX_KEY_FIGURE_ROWS &&
      // With several columns, the first number may be a year in the header.
      columns.every(({ values }) => hasMixedMagnitudes(columns.length > 1 ? values.slice(1) : values)),
  };
  const signCount = Object.values(signsOfMetadata).filter(Boolean).length;
  return { score: numberCount / SIGN_PENALTY ** signCount, isData: signCount <= MAX_DATA_SIGN_COUNT };
}

/**
 * Returns the first of `sheets` that is a table of data and that no earlier sheet outscores, without reading further;
 * failing that, the one with the highest score. Returns undefined if there are no sheets.
 */
export async function chooseSheet(sheets: AsyncIterable<Sheet>, sheetNames: string[]): Promise<Sheet | undefined> {
  let bestSheet: Sheet | undefined;
  let bestScore = -1;
  for await (const sheet of sheets) {
    const { score, isData } = rateSheet(sheet, sheetNames);
    if (score <= bestScore) continue;
    if (isData) return sheet;
    bestSheet = sheet;
    bestScore = score;
  }
  return bestSheet;
}
