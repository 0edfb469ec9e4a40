// Parses the cells of new rows one at a time, by the rules of `predict`, which itself throws for a whole column.
import { type Column, type DecimalMark, designMatrix, fit, type Model, type Table } from 'betahat';
import { toFailure } from '../engine/session.js';

export type ParseError = 'missing' | 'ambiguous' | 'unreadable';
type ParsedCell = number | ParseError;

const MAX_CACHE_SIZE = 20_000;
/** These skip the engine, where a call costs about 0.1 ms. */
const PLAIN_NUMBER = { '.': /^-?\d{1,99}(\.\d+)?(e-?\d\d?)?$/, ',': /^-?\d{1,99}(,\d+)?(e-?\d\d?)?$/ };

interface ColumnParser {
  /** `y ~ 0 + x` with `x` in the column's format: its design matrix is the parsed cells. */
  identityModel: Model;
  cache: Map<string, ParsedCell>;
}

const parsers = new WeakMap<Column, ColumnParser>();

/** A column of integers has no decimal mark of its own. */
export const getDecimalMark = (table: Table, column: Column): DecimalMark =>
  column.format?.decimal ?? table.format.decimal;

function getParser(table: Table, column: Column): ColumnParser {
  let parser = parsers.get(column);
  if (!parser) {
    const values = Float64Array.of(-1, 0, 1);
    // A point is also the table's default, so it is no evidence against a typed decimal comma.
    const format = getDecimalMark(table, column) === ',' ? { ...column.format, decimal: ',' as const } : column.format;
    const columns: Column[] = [
      { name: 'x', kind: column.kind, values, format },
      { name: 'y', kind: 'numeric', values },
    ];
    const identityModel = fit({ ...table, notes: [], rowCount: values.length, columns }, 'y ~ 0 + x');
    parser = { identityModel, cache: new Map() };
    parsers.set(column, parser);
  }
  if (parser.cache.size > MAX_CACHE_SIZE) parser.cache.clear();
  return parser;
}

function parseTogether({ identityModel }: ColumnParser, texts: string[]): ParsedCell[] {
  try {
    const [values] = designMatrix(identityModel, { x: texts }).columns;
    return Array.from(values, (value) => (Number.isNaN(value) ? 'missing' : value));
  } catch (error) {
    return texts.map(() => (toFailure(error).code === 'ambiguous' ? 'ambiguous' : 'unreadable'));
  }
}

/** The number, or day number, of each of `texts` in the format of `column`, which is numeric or of dates. */
export function parseCells(table: Table, column: Column, texts: string[]): ParsedCell[] {
  const plainNumber = PLAIN_NUMBER[getDecimalMark(table, column)];
  const cells = texts.map((text): ParsedCell => {
    if (column.kind === 'numeric' && plainNumber.test(text)) return Number(text.replace(',', '.'));
    if (!/\p{N}/u.test(text)) return text.trim() ? 'unreadable' : 'missing';
    const parser = getParser(table, column);
    const cell = parser.cache.get(text) ?? parseTogether(parser, [text])[0];
    parser.cache.set(text, cell);
    return cell;
  });
  if (!cells.includes('ambiguous')) return cells;

  // The other cells may settle the format, as 14/01/2024 does for 02/01/2024.
  const readableTexts = texts.map((text, row) => (cells[row] === 'unreadable' ? '' : text));
  const retried = parseTogether(getParser(table, column), readableTexts);
  return cells.map((cell, row) => (cell === 'ambiguous' && typeof retried[row] === 'number' ? retried[row] : cell));
}
