// Columns and their formats as they cross to the engine and back. src/bindings/table_bindings.cpp is the other side.
import type { Reply, Request } from '../engine/message.js';
import { BetahatError } from '../errors.js';
import type { Column, ColumnFormat, ColumnProblem } from '../types/table.js';
import { columnKinds } from './send.js';

/** Each in the order of the engine's enumeration. A choice crosses as its index, and its absence as -1. */
export const formatChoices = {
  decimal: ['.', ','],
  dateOrder: ['dmy', 'mdy', 'ymd'],
  ignoreCase: [false, true],
  percent: ['number', 'fraction'],
} as const;
const formatFields = ['decimal', 'dateOrder', 'ignoreCase', 'percent'] as const;

const MOST_CHARACTERS = 300 * 2 ** 20;

export function checkTextSize(size: number): void {
  if (size <= MOST_CHARACTERS) return;
  throw new BetahatError('too-large', 'The text is larger than 300 MB. Leave out some rows or columns.');
}

/** With each accent joined to its letter, as a Mac may not have them, and with Unicode's line ends as plain ones. */
export function composed(text: string): string {
  // The test costs nothing on text that is all Latin-1.
  const needed = /[\u1160-\u11ff\u2028\u2029]|[\u0300-\u036f]|[\u3099\u309a]/.test(text);
  return needed ? text.normalize().replace(/[\u2028\u2029]/g, '\n') : text;
}

export function writeFormat(request: Request, format: ColumnFormat): void {
  for (const field of formatFields) request.number((formatChoices[field] as readonly unknown[]).indexOf(format[field]));
  request.text(format.unit ?? '');
}

function readFormat(reply: Reply): ColumnFormat | undefined {
  let format: ColumnFormat | undefined;
  for (const field of formatFields) {
    const index = reply.number();
    if (index >= 0) format = Object.assign(format ?? {}, { [field]: formatChoices[field][index] });
  }
  const unit = reply.text();
  return unit ? { ...format, unit } : format;
}

function readProblem(reply: Reply): ColumnProblem {
  const problem = { code: reply.text(), message: reply.text(), rows: reply.numbers(), cells: reply.texts() };
  const option = reply.optionalText();
  return (option ? { ...problem, option } : problem) as ColumnProblem;
}

export function readColumn(reply: Reply): Column {
  const column: Column = { name: reply.text(), kind: columnKinds[reply.number()], values: reply.array() };
  const levels = reply.texts();
  if (column.kind === 'categorical') column.levels = levels;
  const format = readFormat(reply);
  if (format) column.format = format;
  if (reply.flag()) column.rowLabels = true;
  if (reply.flag()) column.assumedDecimal = true;
  if (reply.flag()) column.problem = readProblem(reply);
  if (reply.flag()) column.factorProblem = readProblem(reply);
  const notes = reply.notes();
  if (notes.length) column.notes = notes;
  return column;
}
