// Views of a table that are easy to compare with what a test expects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTable } from 'betahat';

const dateText = (days) => new Date(Math.round(days * 86_400_000)).toISOString().replace('T00:00:00.000Z', '');

/** Numbers, levels, or dates in ISO form; null where a cell is missing. */
export function cellsOf({ kind, values, levels }) {
  const shown = { numeric: (value) => value, categorical: (value) => levels[value], date: dateText }[kind];
  return Array.from(values, (value) => (Number.isNaN(value) ? null : shown(value)));
}

/** Each column's cells by name, or the code of its problem. */
export function contentOf(table) {
  return Object.fromEntries(table.columns.map((column) => [column.name, column.problem?.code ?? cellsOf(column)]));
}

export const noteCodes = ({ notes = [] }) => notes.map(({ code }) => code);

export function testParses(name, text, expected, { options, notes } = {}) {
  test(name, () => {
    const table = readTable(text, options);
    assert.deepEqual(Object.entries(contentOf(table)), Object.entries(expected));
    if (notes) assert.deepEqual(noteCodes(table), notes);
  });
}

export function testThrows(name, text, message, code = 'bad-table') {
  test(name, () => assert.throws(() => readTable(text), { code, message }));
}
