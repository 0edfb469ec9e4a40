// Applies pasted text to the rows of the Predictions table. Every pasted cell is either used or reported.
import { MOST_NEW_ROWS } from '../state/state.js';
import { counted } from '../tables/format.js';
import type { InputColumn, TypedRows } from './new-rows.js';

const DELIMITERS = [';', ',', '|', ' '];
const MAX_LISTED_NAMES = 5;

export type PasteResult = { rows: TypedRows; rowCount: number; warning?: string } | { error: string };

/** Unlike `readTable`, skips no title line and no empty column. A space stands for a run of spaces. */
export function splitLine(line: string, delimiter: string): string[] {
  const pattern = new RegExp(` *(?:"((?:[^"]|"")*)" *?|([^${delimiter}]*))([${delimiter}]|$)`, 'gy');
  const cells: string[] = [];
  for (const [, quoted, plain, end] of (delimiter === ' ' ? line.trim() : line).matchAll(pattern)) {
    cells.push(quoted?.replaceAll('""', '"') ?? plain.trim());
    if (!end) break;
  }
  return cells;
}

const findInput = (inputs: InputColumn[], cell: string) =>
  inputs.find(({ name }) => name === cell) ?? inputs.find(({ name }) => name.toLowerCase() === cell.toLowerCase());

/** `targets` are the inputs that the cells would go to by position, where a name may also be a level. */
const isHeader = (cells: string[], inputs: InputColumn[], targets: InputColumn[]) =>
  cells.some((cell, index) => findInput(inputs, cell) && !targets[index]?.levels?.includes(cell));

function detectDelimiter(lines: string[], inputs: InputColumn[], targets: InputColumn[]): string {
  const [first] = lines;
  if (lines.some((line) => line.includes('\t')) || findInput(inputs, first.trim())) return '\t';
  const candidates = DELIMITERS.filter((delimiter) => splitLine(first, delimiter).length > 1);
  const headerDelimiter = candidates.find((delimiter) => isHeader(splitLine(first, delimiter), inputs, targets));
  if (headerDelimiter) return headerDelimiter;
  const [{ kind, decimal, levels }] = targets;
  if (targets.length === 1 || levels?.includes(first.trim())) return '\t';
  const isPartOfCell = (delimiter: string) => delimiter === decimal || (delimiter === ' ' && kind !== 'numeric');
  return candidates.find((delimiter) => !isPartOfCell(delimiter)) ?? '\t';
}

function formatNames(names: string[]): string {
  const rest = names.length - MAX_LISTED_NAMES;
  return new Intl.ListFormat('en').format([...names.slice(0, MAX_LISTED_NAMES), ...(rest > 0 ? [`${rest} more`] : [])]);
}

type ColumnMapping = { targets: (InputColumn | undefined)[]; warning?: string } | { error: string };

function mapByName(header: string[], body: string[][], inputs: InputColumn[], columnCount: number): ColumnMapping {
  const targets = header.map((cell) => findInput(inputs, cell));
  const duplicate = targets.find((input, index) => input && targets.indexOf(input) !== index);
  if (duplicate) return { error: `Two columns are named ${duplicate.name}.` };

  const unknown = Array.from({ length: columnCount }, (_, index) => index)
    .filter((index) => !targets[index] && (header[index] || body.some((cells) => cells[index])))
    .map((index) => (header[index] ? `“${header[index]}”` : `the unnamed column ${index + 1}`));
  const absent = inputs.filter((input) => !targets.includes(input)).map(({ name }) => name);
  const [unknownNames, absentNames] = [unknown, absent].map(formatNames);
  // The unknown name is probably a misspelling of the absent one, whose default would then be used in its place.
  if (unknownNames && absentNames)
    return {
      error: `The model does not use ${unknownNames}, and no column is named ${absentNames}. Correct the names.`,
    };
  if (unknownNames) return { targets, warning: `Not pasted: ${unknownNames}, which the model does not use.` };
  if (absentNames) return { targets, warning: `No column is named ${absentNames}, so those cells are unchanged.` };
  return { targets };
}

function mapByPosition(targets: InputColumn[], columnCount: number): ColumnMapping {
  if (columnCount <= targets.length) return { targets: targets.slice(0, columnCount) };
  const names = formatNames(targets.map(({ name }) => name));
  return {
    error: `The text has ${columnCount} columns, but from this cell there is room only for ${names}. Add a first line of names, or paste fewer columns.`,
  };
}

/** Matches columns by name if the first line has an input's name, and else by position from the cell `start`. */
export function applyPaste(
  text: string,
  rows: TypedRows,
  inputs: InputColumn[],
  start: { row: number; column: number },
): PasteResult {
  const allLines = text.split(/\r\n?|\n/);
  const isFilled = (line: string) => line.trim() !== '';
  const lines = allLines.slice(allLines.findIndex(isFilled), allLines.findLastIndex(isFilled) + 1);
  if (lines.length === 0) return { error: 'The text is empty.' };
  const positionalTargets = inputs.slice(start.column);
  const delimiter = detectDelimiter(lines, inputs, positionalTargets);
  const body = lines.map((line) => splitLine(line, delimiter));
  const columnCount = body.reduce((max, cells) => Math.max(max, cells.findLastIndex(Boolean) + 1), 0);
  const header = isHeader(body[0], inputs, positionalTargets) ? body.shift() : undefined;
  if (body.length === 0) return { error: 'The text has names but no rows.' };
  if (start.row + body.length > MOST_NEW_ROWS)
    return { error: `The table holds at most ${counted(MOST_NEW_ROWS, 'new row')}.` };

  const mapping = header ? mapByName(header, body, inputs, columnCount) : mapByPosition(positionalTargets, columnCount);
  if ('error' in mapping) return mapping;
  const result = [...rows];
  body.forEach((cells, offset) => {
    // A short line gives empty cells, which are marked, rather than default values.
    const entries = mapping.targets.flatMap((input, index) => (input ? [[input.name, cells[index] ?? '']] : []));
    result[start.row + offset] = { ...result[start.row + offset], ...Object.fromEntries(entries) };
  });
  return { rows: result, rowCount: body.length, warning: mapping.warning };
}
