import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readWorkbook, sheetText } from 'betahat/xlsx';
import { contentOf } from './tables.mjs';
import { CHART_SHEET, editParts, formatCell, percent, serial, workbook } from './workbooks.mjs';

const LAST_ROW = 1_048_575;
const LAST_COLUMN = 16_383;

const createRows = (rowCount, createRow) => Array.from({ length: rowCount }, (_, index) => createRow(index));
const createSparseArray = (entries) => Object.assign([], entries);
const simulateValue = (index) => 50 + ((index * 37) % 101) / 4;
const readText = async (rows, layout) => (await sheetText(workbook({ Data: rows }, layout))).text;
const getDefaultSheet = async (sheets) => (await sheetText(workbook(sheets))).sheet;

const SMALL_TABLE = [
  ['x', 'y'],
  [1, 2],
  [3, 5],
];
const LARGE_TABLE = [['x', 'y'], ...createRows(300, (index) => [simulateValue(index), simulateValue(3 * index)])];

test('an empty shared string is an empty cell', async () => {
  const sharedStrings = '<si><t>first</t></si><si><t/></si><si/><si><t>last</t></si>';
  const rows = [[0, '', null, 1, 2, 3].map((value) => ({ value, attributes: 't="s"' }))];
  assert.equal(await readText(rows, { sharedStrings }), 'first\t\t\t\t\tlast');
});

test('a chart sheet is listed, but not read', async () => {
  const bytes = workbook({ Chart: CHART_SHEET, 'R&D': SMALL_TABLE });
  const table = await readWorkbook(bytes);
  assert.deepEqual([table.sheet, table.sheets, contentOf(table)], ['R&D', ['Chart', 'R&D'], { x: [1, 3], y: [2, 5] }]);
  assert.equal((await readWorkbook(bytes, { sheet: 1 })).sheet, 'R&D');
  await assert.rejects(readWorkbook(bytes, { sheet: 0 }), { code: 'bad-option', message: /"Chart" is a chart/ });
  await assert.rejects(readWorkbook(workbook({ Chart: CHART_SHEET })), {
    code: 'bad-table',
    message: /no sheet of cells/,
  });
});

test('cells without a value add nothing to the text', async () => {
  const table = [
    ['x', 'y'],
    [1, percent(0.5)],
  ];
  const before = `<cols><col min="1" max="${LAST_COLUMN + 1}" style="1"/></cols>`;
  for (const cell of [percent(null), serial(null), '']) {
    const rows = createSparseArray({
      ...table,
      5: createRows(LAST_COLUMN + 1, () => cell),
      [LAST_ROW]: createSparseArray({ [LAST_COLUMN]: cell }),
    });
    assert.equal(await readText(rows, { before }), 'x\ty\n1\t50%');
  }
});

test('a distant value keeps its line, and the empty columns before it become one', async () => {
  const rows = createSparseArray({
    0: ['g', 'y'],
    1: ['a', percent(0.5)],
    2: [null, 3],
    [LAST_ROW]: createSparseArray({ [LAST_COLUMN]: serial(45292) }),
  });
  const text = await readText(rows, { after: '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>' });
  assert.ok(text === `g\ty\t\t\na\t50%\t\t\na\t3\t\t${'\n'.repeat(LAST_ROW - 2)}\t\t\t2024-01-01`);
});

test('values that span more than 20 million cells are too large', async () => {
  const diagonal = createRows(5000, (index) => createSparseArray({ [index]: 1 }));
  await assert.rejects(readText(diagonal), { code: 'too-large', message: /5000 rows by 5000 columns/ });
});

test('line n of the text is row n of the sheet', async () => {
  const rows = createSparseArray({ 2: ['a\nb', 'c\r\nd\re\u2028f'], 4: [1, 'say\n"g"'] });
  assert.deepEqual((await readText(rows)).split('\n'), ['', '', 'a b\tc d e f', '', '1\t"say ""g"""']);
  assert.deepEqual(contentOf(await readWorkbook(workbook({ Data: [[], ['x', 'y'], [1, 2], [], [3, 5]] }))), {
    x: [1, 3],
    y: [2, 5],
  });
});

test('the message for a damaged sheet quotes none of its content', async () => {
  const bytes = editParts(workbook({ Data: SMALL_TABLE }), (xml) => xml.replace('r="A2"', 'r="ZZZZ\u0001"'));
  await assert.rejects(readWorkbook(bytes), { code: 'bad-table', message: /^The workbook is damaged\. [\w .,]+$/ });
});

const TITLE = [['Regional labour market statistics'], ['Released under an open licence'], []];
const METADATA_SHEETS = {
  cover: [...TITLE, ['Published', serial(45292)], ['Next release', serial(45383)], ['Telephone', '01633 456 789']],
  numberedNotes: [['Note', 'Text'], ...createRows(40, (index) => [index + 1, 'Provisional estimate'])],
  contents: [
    ['Contents'],
    ['Table', 'Title', 'Page'],
    ...createRows(30, (index) => [
      `${1 + (index >> 3)}.${index % 8}`,
      'Employment by region and sector',
      4 + 3 * index,
    ]),
  ],
  structure: [
    ['Structure'],
    ['Dimension', 'Position', 'Label'],
    ['Time frequency', 1, 'Annual'],
    ...createRows(300, (index) => ['Geopolitical entity', index + 1, `Region ${index}`]),
    ...createRows(30, (index) => ['Time', index + 1, String(1990 + index)]),
  ],
  seriesIndex: [
    ...TITLE,
    ['Description', 'Type', 'Series', 'Start', 'End', 'Observations', 'Unit', 'Collection month'],
    ...createRows(12, (index) => [
      'Employed total; persons; full time',
      'Trend',
      `A8442${index}K`,
      serial(28522),
      serial(45292),
      index % 3 ? 552 : 420,
      'Percent',
      1,
    ]),
  ],
  properties: [
    ['Field', 'Value'],
    ['Source', 'Household survey'],
    ['Updated', serial(45292)],
    ['Licence', 'Open'],
    ['Base year', 2015],
    ['Version', 1.2],
    ['Observations', 4800],
  ],
  keyFigures: [
    ...TITLE,
    ['Indicator', 2022, 2023],
    ['Population', 67_100_000, 67_600_000],
    ['Unemployment rate', percent(0.037), percent(0.04)],
    ['Median weekly pay', 640, 682],
  ],
  sheetList: [...TITLE, ['Sheet', 'Rows'], ['Table 1', 120], ['Table 2', 48]],
};
const DATA_SHEETS = {
  wideWithFlags: [
    ...TITLE,
    ['Unit of measure', null, 'Percentage of the population'],
    ['TIME', '2021', null, '2022', null, '2023'],
    ...createRows(12, (index) => [
      `Member state ${index}`,
      simulateValue(index),
      'p',
      index % 4 ? simulateValue(index + 5) : ':',
      null,
      simulateValue(index + 9),
    ]),
    ['Special value'],
    [':', 'not available'],
  ],
  series: [
    [null, 'Employed total; persons'],
    ['Unit', 'Percent'],
    ['Series start', serial(28522)],
    ['Observations', 60],
    ...createRows(60, (index) => [serial(28522 + 30 * index), simulateValue(index)]),
  ],
  numbersAsText: [
    ...TITLE,
    ['Land', 'Männer', 'Frauen'],
    ...createRows(16, (index) => [`Land ${index}`, `${simulateValue(index)}`.replace('.', ','), `1 ${900 - index}`]),
  ],
};

test('a workbook opens on its first table of data, after any sheets of metadata', async () => {
  for (const [dataName, data] of Object.entries(DATA_SHEETS)) {
    const tables = { 'Table 1': data, 'Table 2': LARGE_TABLE };
    for (const [name, rows] of Object.entries(METADATA_SHEETS)) {
      assert.equal(await getDefaultSheet({ First: rows, ...tables }), 'Table 1', `${name} before ${dataName}`);
    }
    assert.equal(await getDefaultSheet({ ...METADATA_SHEETS, ...tables }), 'Table 1', dataName);
  }
});

test('a small table on the first sheet is chosen over a large one after it', async () => {
  const tables = {
    SMALL_TABLE,
    counters: [
      ['x', 'y'],
      [1, 2],
      [2, 3],
      [3, 4],
    ],
    titled: [...TITLE, ['dose', 'yield'], [1, 2], [2, 4], [3, 6], ['Source: the field notebook of the second trial']],
    headerless: [
      ['a', 4.5],
      ['b', 2.5],
    ],
    groups: [
      ['group', 'y'],
      ['a', 1],
      ['b', 2],
      ['c', 3],
    ],
    mostlyText: [
      ['name', 'sex', 'city', 'department', 'salary'],
      ...createRows(4, (index) => [
        'Alexandra Smith',
        'female',
        'Manchester',
        'Engineering',
        500 * simulateValue(index),
      ]),
    ],
    commented: [
      ['x', 'y', 'comment'],
      ...createRows(3, (index) => [index, simulateValue(index), 'A long remark. '.repeat(9)]),
    ],
    timed: [
      ['day', 'time'],
      [serial(45292), formatCell(46, 0.02)],
      [serial(45293), formatCell(46, 0.019)],
    ],
  };
  for (const [name, rows] of Object.entries(tables)) {
    assert.equal(await getDefaultSheet({ First: rows, Second: LARGE_TABLE }), 'First', name);
  }
});

test('a large table with a title and descriptions is chosen over a small one after it', async () => {
  const rows = [
    ...TITLE,
    ['Occupation', 'Pay'],
    ...createRows(200, (index) => ['Managers of retail and wholesale trade', simulateValue(index)]),
  ];
  assert.equal(await getDefaultSheet({ First: rows, Second: SMALL_TABLE }), 'First');
});

test('without numbers, the longest sheet is chosen', async () => {
  assert.equal(
    await getDefaultSheet({
      Empty: [],
      Notes: [['Read me']],
      Words: [
        ['a', 'b'],
        ['yes', 'no'],
      ],
    }),
    'Words',
  );
});
