// Random tables are written in each dialect, and must be read back with the same values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTable } from 'betahat';
import fc from 'fast-check';
import { contentOf } from './tables.mjs';

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const WORDS = ['north', 'south', 'Zürich', '東京', 'none', "o'clock", 'group7'];
const PHRASES = [...WORDS, 'New York', 'very low dose'];
const ANY_TEXT = [...PHRASES, 'Lee, Ann', 'a;b', 'this|that', 'say "hi"', 'two\nlines', 'tab\there'];

function delimited(delimiter, decimal) {
  const write = (rows, { quoteAll }) =>
    rows.map((row) =>
      row
        .map((cell) => (quoteAll || /["\n]/.test(cell) || cell.includes(delimiter) ? quoted(cell) : cell))
        .join(delimiter),
    );
  return { write, decimal, texts: ANY_TEXT, marks: ['', 'NA', '#NULL!'], delimiter };
}

function aligned(rows, { gap, columns }) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell, column) =>
    columns[column].kind === 'text' ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join(' '.repeat(gap)));
}

function markdown([names, ...rows]) {
  return [names, names.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
}

const dialects = {
  commas: delimited(',', '.'),
  'commas, with quoted decimal commas': { ...delimited(',', ','), needsHeader: true },
  semicolons: delimited(';', ','),
  tabs: delimited('\t', '.'),
  'tabs and decimal commas': delimited('\t', ','),
  bars: delimited('|', '.'),
  'single spaces': {
    write: (rows) => rows.map((row) => row.join(' ')),
    decimal: '.',
    texts: WORDS,
    marks: ['NA', '*'],
  },
  'aligned text': { write: aligned, decimal: '.', texts: PHRASES, marks: ['NA', '*'], needsHeader: true },
  Markdown: { write: markdown, decimal: '.', texts: PHRASES, marks: ['', 'NA'], needsHeader: true },
};

/** Each cell is its value and how it is spelled. Every column's first cell settles its format, and none is missing. */
function columnOf(dialect, rowCount, kinds) {
  const marked = (text) =>
    dialect.decimal === '.' ? text : text.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.'));
  const cents = fc.integer({ min: -2e9, max: 2e9 }).map((value) => value / 100);
  const day = fc
    .integer({ min: -9000, max: 25_000 })
    .map((days) => new Date(days * 86_400_000).toISOString().slice(0, 10));
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const quarter = fc
    .integer({ min: 0, max: 199 })
    .map((index) => new Date(Date.UTC(1975, 3 * index)).toISOString().slice(0, 10));
  const money = (value) => value.toLocaleString('en-US', { minimumFractionDigits: 2 });
  const spellings = {
    whole: [7, fc.integer({ min: -1500, max: 1500 }), String],
    double: [0.5, double, (value) => marked(String(value))],
    grouped: [1234.5, cents, (value) => marked(money(value))],
    accounting: [-3.5, cents, (value) => marked(value < 0 ? `($${money(-value)})` : `$${money(value)}`)],
    percent: [2.5, cents, (value) => `${marked(String(value))}%`],
    iso: ['2024-01-31', day, String],
    dayFirst: ['2024-01-31', day, (value) => value.split('-').reverse().join('/')],
    millions: [
      56_700_000,
      fc.integer({ min: 1, max: 9999 }).map((value) => value * 100_000),
      (value) => marked(`$${value / 1e6}M`),
    ],
    formula: [7, fc.integer({ min: 0, max: 999 }), (value) => `="${value}"`],
    footnoted: [8, fc.integer({ min: 0, max: 999 }), (value) => (value % 2 ? `$${value}[3]` : `$${value}`)],
    height: [71, fc.integer({ min: 48, max: 84 }), (value) => `${Math.floor(value / 12)}'${value % 12}`],
    quarter: ['2020-04-01', quarter, (value) => `${value.slice(0, 4)}-Q${(Number(value.slice(5, 7)) + 2) / 3}`],
    month: ['1999-04-01', quarter, (value) => `${MONTHS[value.slice(5, 7) - 1]}-${value.slice(2, 4)}`],
    duration: [
      3731,
      fc.noBias(fc.integer({ min: 0, max: 86_399 })),
      (value) => new Date(1000 * value).toISOString().slice(11, 19),
    ],
    text: [dialect.texts[0], fc.constantFrom(...dialect.texts), String],
  };
  return fc.constantFrom(...(kinds ?? Object.keys(spellings))).chain((kind) => {
    const [first, value, spell] = spellings[kind];
    const others = fc.array(fc.option(value, { freq: 8 }), { minLength: rowCount - 1, maxLength: rowCount - 1 });
    return others.map((values) => ({ kind, values: [first, ...values], spell }));
  });
}

function tableOf(dialect) {
  return fc.integer({ min: 3, max: 40 }).chain((rowCount) =>
    fc.record({
      // The last column has no gaps, so that no row is empty.
      columns: fc
        .tuple(
          fc.array(columnOf(dialect, rowCount), { minLength: 1, maxLength: 5 }),
          columnOf(dialect, rowCount, ['whole', 'double']),
        )
        .map(([columns, last]) => [...columns, { ...last, values: last.values.map((value) => value ?? 1) }]),
      header: dialect.needsHeader ? fc.constant(true) : fc.boolean(),
      title: fc.constantFrom(
        [],
        ['Results of the third trial in the spring term', ''],
        ['# Simulated for a test, and so of no use for anything else'],
        ['% Simulated for a test, and so', '% of no use for anything else', '%'],
      ),
      mark: fc.constantFrom(...dialect.marks),
      valueMark: fc.constantFrom(undefined, ':', '---', '***', '.a'),
      subheader: fc.constantFrom(undefined, '(kg)', '($1000)'),
      footer: fc.constantFrom([], ['', 'Flags and their meanings', 'p: provisional']),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      finalLineEnd: fc.boolean(),
      quoteAll: fc.boolean(),
      gap: fc.integer({ min: 2, max: 4 }),
    }),
  );
}

for (const [name, dialect] of Object.entries(dialects)) {
  test(`random tables come back from ${name}`, () => {
    const comesBack = (table) => {
      const { columns, header, title, mark, valueMark, subheader, footer, lineEnd, finalLineEnd } = table;
      const names = columns.map((_, i) => (header ? `name${i}` : `V${i + 1}`));
      const rows = columns[0].values.map((_, row) =>
        columns.map(({ kind, values, spell }) =>
          values[row] !== null ? spell(values[row]) : kind === 'text' ? mark : (valueMark ?? mark),
        ),
      );
      // Beside amounts in brackets, `($1000)` is one of them.
      const units = subheader ? [columns.map(({ kind }) => (kind === 'whole' ? subheader : '(kg)'))] : [];
      const lines = [...title, ...dialect.write(header ? [names, ...units, ...rows] : rows, table), ...footer];
      const text = lines.join(lineEnd) + (finalLineEnd ? lineEnd : '');
      const expected = Object.fromEntries(columns.map(({ values }, i) => [names[i], values]));
      assert.deepEqual(contentOf(readTable(text)), expected, JSON.stringify(text));
    };
    fc.assert(fc.property(tableOf(dialect), comesBack), { seed: 20_240_305, numRuns: 150 });
  });
}

/** Each takes rows of a label, two numbers and a remark, and gives the lines of a file that holds the same table. */
const layouts = {
  'a total among the rows': (rows, position) =>
    rows.toSpliced(position % (rows.length + 1), 0, createTotal('Kopā', rows)),
  subtotals: (rows) =>
    [rows.slice(0, 3), rows.slice(3)].flatMap((group, index) => [...group, createTotal(`Daļa ${index}`, group)]),
  'short rows': (rows) => rows.map((row) => (row[3] ? row : row.slice(0, 3))),
  'a second table': (rows) => [...rows, [], ['Annual figures'], NAMES, rows[0]],
  'a row of questions': (rows) => [NAMES.map((name) => `What is the ${name}?`), ...rows],
};
const NAMES = ['site', 'area', 'yield', 'remark'];

function createTotal(label, rows) {
  const sumColumn = (column) => rows.reduce((sum, row) => sum + Math.round(100 * row[column]), 0) / 100;
  return [label, sumColumn(1), sumColumn(2), ''];
}

for (const [name, arrange] of Object.entries(layouts)) {
  test(`random tables come back from a layout with ${name}`, () => {
    const amount = fc.noBias(fc.integer({ min: 100, max: 99_999 })).map((value) => value / 100);
    const amounts = fc.array(fc.tuple(amount, amount), { minLength: 6, maxLength: 60 });
    const comesBack = (pairs, position, delimiter, quotesRows) => {
      const rows = pairs.map((pair, row) => [`site ${row}`, ...pair, row % 4 === 1 ? 'late' : '']);
      const lines = [NAMES, ...arrange(rows, position)].map((row) => row.join(delimiter));
      const text = (quotesRows ? lines.map(quoted) : lines).join('\n');
      const expected = NAMES.map((column, index) => [column, rows.map((row) => row[index] || null)]);
      assert.deepEqual(contentOf(readTable(text)), Object.fromEntries(expected), JSON.stringify(text));
    };
    fc.assert(fc.property(amounts, fc.nat(), fc.constantFrom(',', ';', '\t'), fc.boolean(), comesBack), {
      seed: 7,
      numRuns: 100,
    });
  });
}
