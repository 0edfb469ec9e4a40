// The data in R, as betahat read it: R never has to guess at delimiters, decimal marks, dates or spellings.
import type { Column, Model } from 'betahat';
import { dateText } from '../data/date-text.js';
import { DATA_FILE } from './files.js';
import { numeral, quoted, symbol, vector } from './syntax.js';

/** The model's order, with its reference first, then any level that only unused rows have. */
export function levelsOf({ name, levels = [] }: Column, model: Model): string[] {
  const predictor = model.predictors.find((each) => each.name === name);
  return [...new Set([...(predictor?.kind === 'categorical' ? predictor.levels : []), ...levels])];
}

function columnInR(column: Column, model: Model, opening: string): string {
  const values = [...column.values];
  const texts = (write: (value: number) => string) =>
    values.map((value) => (Number.isNaN(value) ? 'NA' : quoted(write(value))));
  const { levels, kind } = column;
  if (levels) {
    return `${vector(
      `${opening}factor(`,
      texts((code) => levels[code]),
    )},\n${vector('    levels = ', levelsOf(column, model).map(quoted), '      ')})`;
  }
  // Dates become days since 1970, since R cannot square a date or take its logarithm.
  const wholeDays = kind === 'date' && values.every((value) => Number.isNaN(value) || Number.isInteger(value));
  return wholeDays
    ? `${vector(`${opening}as.numeric(as.Date(`, texts(dateText))}))`
    : vector(opening, values.map(numeral));
}

export function frameInR(frame: string, columns: Column[], names: Map<string, string>, model: Model): string {
  const written = columns.map(({ name }) => symbol(names.get(name) ?? name));
  const lines = columns.map((column, at) => columnInR(column, model, `  ${written[at]} = `));
  if (written.some((name) => name.startsWith('`'))) lines.push('  check.names = FALSE');
  return `${frame} <- data.frame(\n${lines.join(',\n')}\n)`;
}

/** Reads the file of `dataFile`. */
export function readingInR(frame: string, columns: Column[], names: Map<string, string>, model: Model): string {
  const inR = columns.map(({ name }) => names.get(name) ?? name);
  const factors = columns.flatMap((column, at) => {
    if (!column.levels) return [];
    const target = `${frame}$${symbol(inR[at])}`;
    const order = levelsOf(column, model).map(quoted);
    return `${vector(`${target} <- factor(${target}, seq_len(${order.length}), labels = `, order, '  ')})`;
  });
  return [
    `${frame} <- read.csv("${DATA_FILE}", header = FALSE, colClasses = "numeric")`,
    vector(`names(${frame}) <- `, inR.map(quoted), '  '),
    ...factors,
  ].join('\n');
}

const ROWS_PER_PART = 4096;

/** Numbers alone, with levels as codes from 1, so that no text of the user's can become a spreadsheet's formula. */
export function dataFile(columns: Column[], rowCount: number, model: Model): Blob {
  const writers = columns.map((column) => {
    const places = new Map(levelsOf(column, model).map((level, place) => [level, place + 1]));
    const codes = column.levels?.map((level) => places.get(level));
    return (row: number) => numeral(codes ? (codes[column.values[row]] ?? Number.NaN) : column.values[row]);
  });
  const parts: string[] = [];
  for (let first = 0; first < rowCount; first += ROWS_PER_PART) {
    const length = Math.min(ROWS_PER_PART, rowCount - first);
    parts.push(Array.from({ length }, (_, at) => `${writers.map((write) => write(first + at)).join(',')}\n`).join(''));
  }
  return new Blob(parts, { type: 'text/csv' });
}
