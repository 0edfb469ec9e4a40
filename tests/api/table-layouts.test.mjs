import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readTable } from 'betahat';
import { contentOf, testParses, testThrows } from './tables.mjs';

const xy = { x: [1, 2, 3], y: [2.5, 4, 6.25] };
const bare = { V1: xy.x, V2: xy.y };
const gy = { g: ['a', 'b', 'a'], y: xy.y };
const skipped = { notes: ['skipped-lines'] };

describe('separators', () => {
  testParses('commas', 'x,y\n1,2.5\n2,4\n3,6.25', xy, { notes: [] });
  testParses('semicolons and decimal commas', 'x;y\r\n1;2,5\r\n2;4\r\n3;6,25\r\n', xy);
  testParses('tabs and old Mac line ends', 'x\ty\r1\t2,5\r2\t4\r3\t6,25\r', xy);
  testParses('bars', 'x|y\n1|2.5\r\n2|4\r3|6.25', xy);
  testParses('a space after each comma', 'x, y\n1, 2.5\n2, "4"\n3, 6.25', xy);
  testParses('a separator at the end of each row', 'x,y,\n1,2.5,\n2,4,\n3,6.25,', xy);
  testParses('a separator at the end of the data rows only', 'x,y\n1,2.5,\n2,4,\n3,6.25,', xy);
  testParses('a separator at the end of the header only', 'x,y,\n1,2.5\n2,4\n3,6.25', xy);
  testParses("Excel's sep line", '\uFEFFsep=;\nx;y\n1;2,5\n2;4\n3;6,25', xy, { notes: [] });
  testParses('decimal commas with no header', '1,5;2,5\n2,5;4,5', { V1: [1.5, 2.5], V2: [2.5, 4.5] });
  testParses('decimal commas between spaces', '1,5 2,5\n2,5 4,5', { V1: [1.5, 2.5], V2: [2.5, 4.5] });
  testParses('decimal commas between tabs', '1,5\t200,5\n2,5\t400,5', { V1: [1.5, 2.5], V2: [200.5, 400.5] });
  testParses('one column', 'x\n1\n\n2\n3', { x: xy.x });
  testParses('one column of decimal commas', 'y\n2,5\n4,75\n6,25', { y: [2.5, 4.75, 6.25] });
  testParses('one column with a name of two words', 'body mass\n2,5\n4\n6,25', { 'body mass': xy.y });
  testParses('one column of thousands', 'y\n1,200\n2,350', { y: 'ambiguous' });
  testParses('one column of text', 'city\nNew York\nOslo\nNew York', { city: ['New York', 'Oslo', 'New York'] });
  testParses('one row', '1,2.5', { V1: [1], V2: [2.5] });
  testParses('commas in the text of a tab file', 'who\ty\nLee, A\t1\nKim, B\t2', {
    who: ['Lee, A', 'Kim, B'],
    y: [1, 2],
  });
  testParses('commas in the names of a semicolon file', 'x, m;y, s\n1,5;2,5\n2,5;4,5', {
    'x, m': [1.5, 2.5],
    'y, s': [2.5, 4.5],
  });
  testParses('semicolons in the text of a comma file', 'tags,y\na;b,1\nc;d,2', { tags: ['a;b', 'c;d'], y: [1, 2] });
  testParses('a given separator', 'x:y\n1:2.5\n2:4\n3:6.25', xy, { options: { delimiter: ':' } });
});

describe('quotes', () => {
  testParses('as RFC 4180 has them', '"a ""b""","y\r\n(kg)"\r\n"c,\nd","1"\r\n"""e",2', {
    'a "b"': ['c,\nd', '"e'],
    'y (kg)': [1, 2],
  });
  testParses('inside a cell', 'pipe,y\n5" wide,1\n"Big" Jim,2', { pipe: ['5" wide', '"Big" Jim'], y: [1, 2] });
  testParses('escaped as by write.table', '"g" "y"\n"a \\"b\\" c" 1\n"d" 2', { g: ['a "b" c', 'd'], y: [1, 2] });
  testThrows('never closed', 'g,y\na,1\n"b,2\nc,3\n"d",4', /line 3 .*never closed/);
});

describe('headers', () => {
  testParses('absent', '1,2.5\n2,4\n3,6.25', bare);
  testParses('absent, with labels', 'a,2.5\nb,4\na,6.25', { V1: gy.g, V2: gy.y });
  testParses('absent, with a gap in the first row', 'NA,2.5\n2,4\n3,6.25', { V1: [null, 2, 3], V2: xy.y });
  testParses('empty and repeated names', 'x,,x,x_2\n1,2,3,4', { x: [1], V2: [2], x_3: [3], x_2: [4] });
  testParses(
    'years',
    'country,2019,2020\nPeru,1,2\nChad,3,4',
    { 2019: [1, 3], 2020: [2, 4], country: ['Peru', 'Chad'] },
    { options: {} },
  );
  testParses('years as data', 'who,from,to\nA,2019,2020\nB,2001,2010', {
    who: ['A', 'B'],
    from: [2019, 2001],
    to: [2020, 2010],
  });
  testParses('numbered by pandas', ',0,1\n0,5,3\n1,4,2', { V1: [0, 1], 0: [5, 4], 1: [3, 2] });
  testParses('over text alone', 'sex,site\nF,a\nM,b\nF,b', { sex: ['F', 'M', 'F'], site: ['a', 'b', 'b'] });
  testParses('written as a comment', '# x y\n1 2.5\n2 4\n3 6.25', xy);
  testParses('that start with #', '#,y\n1,2.5\n2,4\n3,6.25', { '#': xy.x, y: xy.y });
  testParses(
    'said to be absent',
    'x,y\n1,2\n3,4\n5,6',
    { V1: 'bad-cell', V2: 'bad-cell' },
    { options: { header: false } },
  );
  testParses(
    'said to be present',
    '0.5,1.5\n1,2.5\n2,4\n3,6.25',
    { 0.5: xy.x, 1.5: xy.y },
    { options: { header: true } },
  );
  testParses('above a faulty first row', 'g,y\na,oops\nb,4\na,5\nb,6', { g: ['a', 'b', 'a', 'b'], y: 'bad-cell' });
  testParses('above a first row of words', 'who,a,b\nAnn,away,ill\nBo,2,4\nCy,3,5', {
    who: ['Ann', 'Bo', 'Cy'],
    a: 'bad-cell',
    b: 'bad-cell',
  });
  testParses("below Minitab's column numbers", 'C1-T\tC2\ng\ty\na\t2.5\nb\t4\na\t6.25', gy, skipped);
  testParses('above a row of units', 'x,y\ns,kg\n1,2.5\n2,4\n3,6.25', xy, skipped);
  testParses('above dashes for no units', 'x,y\n-,-\n1,2.5\n2,4\n3,6.25', xy, skipped);
  testParses('below a row of groups', 'Dose,\nx,y\n1,2.5\n2,4\n3,6.25', xy, skipped);
  testParses('repeated among the rows', 'x,y\n1,2.5\nx,y\n2,4\n3,6.25', xy, skipped);
  testParses('spaced, over rows with tabs', ' x    y\n1\t2.5\n2\t4\n3\t6.25', xy);
  testThrows('with too many names', 'x,y,z\n1,2\n3,4\n5,6', /header on line 1/);
  testThrows('with no rows', 'x,y\n', /no rows/);

  test('only an unnamed index is row labels', () => {
    const labels = (text) => readTable(text).columns[0].rowLabels === true;
    assert.ok(labels('"","y"\n"1",5\n"2",6\n"4",7'));
    assert.ok(labels('y z\n7 5 1\n3 6 2'));
    assert.ok(labels(',y\nFord,5\nFiat,6'));
    assert.ok(!labels('1,5\n2,6\n3,7'));
    assert.ok(!labels('id,y\n1,5\n2,6'));
    assert.ok(!labels(',y\n1.5,5\n2.5,6'));
  });
});

describe('lines around the table', () => {
  testParses('a title with a comma', 'Lab 3, results\n\nx,y\n1,2.5\n2,4\n3,6.25', xy, skipped);
  testParses('a title padded with separators', 'Lab 3;\n;\ng;y\na;2,5\nb;4\na;6,25', gy, skipped);
  testParses('a title over no header', 'My first trial\n1,2.5\n2,4\n3,6.25', bare, skipped);
  testParses('comments', '# made by, and for, us\n# a,b\nx,y\n1,2.5\n# paused\n2,4\n3,6.25', xy);
  testParses('a very long comment', `${'# Terms, of use\n'.repeat(2000)}x,y\n1,2.5\n2,4\n3,6.25`, xy, skipped);
  testParses('keys and values', 'Study,Growth\nYear,2024\n\ng,y\na,2.5\nb,4\na,6.25', gy, skipped);
  testParses('empty rows and columns', ',,,\n,x,,y\n,1,,2.5\n,,,\n\n  \n,2,,4\n,3,,6.25\n,,,', xy, { notes: [] });
  testParses('empty columns and no header', ',1,,2.5\n,2,,4\n,3,,6.25', bare);
  testParses('a source below', 'g,y\na,2.5\nb,4\na,6.25\nSource: Lee, 2020\n', gy, skipped);
  testParses('prose below', 'x,y\n1,2.5\n2,4\n3,6.25\n,\nProvisional,\n', xy, skipped);
  testParses('a row of totals', 'g,y\na,2.5\nb,4\na,6.25\nTotal,12.75', gy, skipped);
  testParses('totals with no label', 'g,x,y\na,1,2.5\nb,2,4\na,3,6.25\n,6,12.75', { g: gy.g, ...xy }, skipped);
  testParses('a last row that happens to be the sum', 'x,y\n1,2\n2,4\n3,6\n6,12', {
    x: [1, 2, 3, 6],
    y: [2, 4, 6, 12],
  });
  testParses(
    'a level named Average',
    'g,y\nAverage,2\nGood,4\nAverage,3',
    { g: ['Average', 'Good', 'Average'], y: [2, 4, 3] },
    { notes: [] },
  );
  testParses('words below numbers', 'x,y\n1,2.5\n2,4\n3,6.25\nEnd of report', xy, skipped);
  testParses('a title over two columns of whole numbers', 'Trial\n\n1,2\n3,4', { V1: [1, 3], V2: [2, 4] }, skipped);
  testParses('rows of summaries', 'x,y\n1,2.5\n2,4\n3,6.25\n\nMean,4.25\nSD,1.89', xy, skipped);
  testParses(
    'a brand named Total',
    'g,y\na,2\nb,9\nTotal,3',
    { g: ['a', 'b', 'Total'], y: [2, 9, 3] },
    { notes: ['summary-row'] },
  );
});

describe('aligned text', () => {
  const cars = { car: ['Fiat 128', 'Valiant', 'Hornet 4 Drive'], mpg: [32.4, 18.1, 21.4], hp: [66, 105, 110] };
  const unnamed = { V1: cars.car, mpg: cars.mpg, hp: cars.hp };
  const rows = 'Fiat 128       32.4  66\nValiant        18.1 105\nHornet 4 Drive 21.4 110\n';
  testParses('labels with spaces', `car             mpg  hp\n${rows}`, cars);
  testParses("R's console", `> head(cars)\n                mpg  hp\n${rows}> `, unnamed);
  testParses("R's row numbers", '  x    y\n1 1 2.50\n2 2 4.00\n3 3 6.25', { V1: [1, 2, 3], ...xy });
  testParses("R's row numbers beside one column", '    x\n1 100\n2 200', { V1: [1, 2], x: [100, 200] });
  testParses(
    "R's console, wrapped",
    `> cars\n                mpg\n${rows.replace(/ +\d+\n/g, '\n')}                hp\n${rows.replace(/ \d+\.\d/g, '')}`,
    unnamed,
  );
  testParses("R's times", '                 when y\n1 2024-01-05 00:00:00 7\n2 2024-01-06 00:00:00 8', {
    V1: [1, 2],
    when: ['2024-01-05', '2024-01-06'],
    y: [7, 8],
  });
  testParses('signs set apart from their numbers', 'x y\n$ 1 2.5 %\n$ 2 4 %\n$ 3 6.25 %', xy);
  testParses('two columns of words and no header', 'a b 1\nc d 2', { V1: ['a', 'c'], V2: ['b', 'd'], V3: [1, 2] });
  testParses('labels beside codes, with no header', 'Los Angeles  CA  1\nCook         IL  2', {
    V1: ['Los Angeles', 'Cook'],
    V2: ['CA', 'IL'],
    V3: [1, 2],
  });
  testParses('thousands between single spaces', 'a 1,234.5 b 7\na 1,000,000.5 b 1', {
    V1: ['a', 'a'],
    V2: [1234.5, 1000000.5],
    V3: ['b', 'b'],
    V4: [7, 1],
  });
  testParses('knitr output', '##   x    y\n## 1 1 2.50\n## 2 2 4.00\n## 3 3 6.25', { V1: [1, 2, 3], ...xy });
  testParses(
    'a tibble',
    '# A tibble: 3 × 2\n  g         y\n  <chr> <dbl>\n1 a      2.5 \n2 b      4   \n3 a      6.25',
    {
      V1: [1, 2, 3],
      ...gy,
    },
  );
  testParses('pandas', '   x     y\n0  1  2.50\n1  2  4.00\n2  3  6.25\n\n[3 rows x 2 columns]', {
    V1: [0, 1, 2],
    ...xy,
  });
  testParses('Minitab', 'Data Display\n\nRow  x     y\n  1  1  2.50\n  2  *  4.00', {
    Row: [1, 2],
    x: [1, null],
    y: [2.5, 4],
  });
  testParses('names with spaces', 'Body mass  Age (y)\n70 30\n82 41', { 'Body mass': [70, 82], 'Age (y)': [30, 41] });
  testParses('blank cells', 'a    b    c\n1   20  300\n2       310\n3   22  320', {
    a: [1, 2, 3],
    b: [20, null, 22],
    c: [300, 310, 320],
  });
  testParses(
    'a blank cell beside a label of two words',
    'who        a    b\nAnn Lee        10\nBo         2   20\nCy         3   30',
    {
      who: ['Ann Lee', 'Bo', 'Cy'],
      a: [null, 2, 3],
      b: [10, 20, 30],
    },
  );
  testParses('labels that all have a space', 'site    y\nPlot 1  5\nPlot 2  6', {
    site: ['Plot 1', 'Plot 2'],
    y: [5, 6],
  });
  testParses('single spaces, as from a PDF', 'state x y\nNew York 1 2.5\nOhio 2 4\nNew South Wales 3 6.25', {
    state: ['New York', 'Ohio', 'New South Wales'],
    ...xy,
  });
  testParses('spaces between thousands', 'x        y\n1  1 234,5\n2    234,5', { x: [1, 2], y: [1234.5, 234.5] });
  testParses('tabs for alignment', 'name\t\ty\nAl\t\t1\nAlexandra\t2\nBo\t\t3', {
    name: ['Al', 'Alexandra', 'Bo'],
    y: [1, 2, 3],
  });
  testParses('a rule under the header', 'x     y\n--  ----\n1    2.5\n2      4\n3   6.25', xy, { notes: [] });
  testParses('Markdown', '```\n| **x** | y |\n|:-|--:|\n| 1 | 2.5 |\n| 2 | 4 |\n| 3 | 6.25 |\n```', xy, { notes: [] });
  testParses(
    'a boxed table',
    '+---+------+\n| x | y    |\n+---+------+\n| 1 | 2.5  |\n| 2 | 4    |\n| 3 | 6.25 |\n+---+------+',
    xy,
  );

  test('a label with a space, far down', () => {
    const { columns } = readTable(`who       y\n${'Bo        1\n'.repeat(3000)}Ann Lee   2\n`);
    assert.deepEqual(columns[0].levels, ['Ann Lee', 'Bo']);
  });
});

describe('rows are never shifted or dropped', () => {
  testThrows('too few cells', 'x,y,z\n1,2,3\n4,5\n6,7,8', /line 3 has 2 cells where the table has 3/);
  testThrows('too many cells', 'x,y\n1,2\n\n3,4,5\n6,7', /line 4 has 3 cells/);
  testThrows('too many in most rows', 'x,y\n1,2\n3,4,5\n6,7,8', /line 3 /);
  testThrows('in the first row', 'x,y\n1\n3,4\n6,7', /line 2 /);
  testThrows('in the first row, with no header', '1,2\n3,4,5\n6,7,8', /line 1 /);
  testThrows('in the last row', 'g,x,y\na,1,2\nb,3,4\nNew York', /line 4 /);
  testThrows('after a cell of two lines', 'g,y\n"a\r\nb",1\nc,2\nd,3,4', /line 5 /);
  testThrows('between tabs', 'x\ty\tz\n1\t2\t3\n4\t5\n6\t7\t8', /line 3 /);
  testThrows('between spaces', 'x y z\n1 2 3\n4 5\n6 7 8', /line 3 /);
  testThrows('in aligned text', 'x  y  z\n1  2  3\n4  5\n6  7  8', /line 3 /);
  testThrows('one too many in aligned text', 'x  y\n1  2\n4  5  6\n7  8', /line 3 /);
  testThrows('in Markdown', '| x | y |\n|---|---|\n| 1 | 2 |\n| 3 |\n| 4 | 5 |', /line 4 /);
  testThrows('into the empty column after a last separator', 'x,y,\n1,2,\n3,4,5,\n6,7,', /line 3 /);
  testThrows(
    'where a label cannot be told from its neighbour',
    'city area y\nNew York East 1\nBoston East 2\nOslo North 3',
    /line 2 /,
  );
  testThrows('far down', `x,y\n${'1,2\n'.repeat(5000)}3\n4,5`, /line 5002 /);
});

describe('what is not a table', () => {
  testThrows('nothing', ' \n,,\n', /no data/);
  testThrows('JSON', '[{"x": 1, "y": 2}]', /JSON/);
  testThrows('a workbook', new Uint8Array([0x50, 0x4b, 3, 4, 0, 0]), /readWorkbook/);
  testThrows('a number', 5, /Expected text/);
  testThrows('too many columns', '1,'.repeat(20_000), /16,384 columns/, 'too-large');
  testThrows('too much text', 'x'.repeat(301 * 2 ** 20), /300 MB/, 'too-large');

  test('ten thousand columns are not too many', () => {
    const row = (cell) => Array.from({ length: 10_000 }, (_, i) => cell(i)).join(',');
    const { columns } = readTable(`${row((i) => `c${i}`)}\n${row((i) => i)}`);
    assert.deepEqual(contentOf({ columns: columns.slice(-1) }), { c9999: [9999] });
  });
});
