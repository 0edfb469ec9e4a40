// Where a table starts and ends, and which of its lines are names, units or data.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { fit, readTable } from 'betahat';
import { contentOf, noteCodes, testParses, testThrows } from './tables.mjs';

const xy = { x: [1, 2, 3], y: [2.5, 4, 6.25] };
const rows = '1,2.5\n2,4\n3,6.25';
const bare = { V1: xy.x, V2: xy.y };
const skipped = { notes: ['skipped-lines'] };
const sites = ['Ash', 'Bay', 'Cob'];

describe('numbers as names', () => {
  testParses('a label and one year', 'site,2022\nAsh,2.5\nBay,4\nCob,6.25', { 2022: xy.y, site: sites }, { notes: [] });
  testParses('one year over integers', 'site;2022\nAsh;150\nBay;41000\nCob;7', { 2022: [150, 41000, 7], site: sites });
  testParses('uneven years', 'site\t1990\t2005\t2023\nAsh\t1\t2.5\t9\nBay\t2\t4\t8\nCob\t3\t6.25\t9', {
    1990: xy.x,
    2005: xy.y,
    2023: [9, 8, 9],
    site: sites,
  });
  testParses('years with no label', `2019,2023\n${rows}`, { 2019: xy.x, 2023: xy.y });
  testParses(
    'years below a title',
    'Yield, by site\n\nsite,2022\nAsh,2.5\nBay,4\nCob,6.25',
    { 2022: xy.y, site: sites },
    skipped,
  );
  testParses('years below their group', 'site,yield,\n,2019,2023\nAsh,1,2.5\nBay,2,4\nCob,3,6.25', {
    2019: xy.x,
    2023: xy.y,
    site: sites,
  });
  testParses('numbered trials', 'site,1,2,3\nAsh,.5,.6,.7\nBay,.1,.3,.2', {
    1: [0.5, 0.1],
    2: [0.6, 0.3],
    3: [0.7, 0.2],
    site: ['Ash', 'Bay'],
  });
  testParses('a column of years', 'Ash,2019\nBay,2004\nCob,1998', { V1: sites, V2: [2019, 2004, 1998] });
  testParses('a price below its name', 'site,y\nAsh,2019\nBay,4\nCob,6.25', { site: sites, y: [2019, 4, 6.25] });
  testParses('a level that comes again', 'a,2000\nb,4\na,6.25', { V1: ['a', 'b', 'a'], V2: [2000, 4, 6.25] });

  const either = 'Ash,2019\nBay,950\nCob,2100\nDun,4800';
  testThrows('a year among like numbers', either, /"Ash,2019" on line 1, may name .* or may be data.*option header/);
  test('the option header settles that', () => {
    assert.deepEqual(
      [true, false].map((header) => readTable(either, { header }).rowCount),
      [3, 4],
    );
  });
});

describe('rows below the header', () => {
  for (const units of [
    '($1000),($100)',
    '(000s),(%)',
    '(1),(2)',
    '-,',
    '$1000,kg',
    '"($1,000)",',
    '(2015 $),1000 t',
    's,W/m2\n,Avg',
    '(s),(kg)\nMin,Max\n[1],[1]',
  ]) {
    testParses(`units: ${JSON.stringify(units)}`, `x,y\n${units}\n${rows}`, xy, skipped);
  }
  testParses('an amount in brackets', 'x,y\n(1000),(100)\n(20),5\n3,(7)', { x: [-1000, -20, 3], y: [-100, 5, -7] });
  testParses('a currency sign in the first row alone', 'item,y\nRent,$1000\nFood,250', {
    item: ['Rent', 'Food'],
    y: [1000, 250],
  });
  testParses('results below a limit', 'x,y\n<5,<5\n6,7\n8,9', { x: 'bad-cell', y: 'bad-cell' });
  testParses(
    'Qualtrics',
    'ResponseId,Duration (in seconds),Q1\nResponse ID,Duration (in seconds),"How many hours,\nroughly?"\n"{""ImportId"":""_id""}","{""ImportId"":""d""}","{""ImportId"":""QID1""}"\nAsh,1,2.5\nBay,2,4\nCob,3,6.25',
    { ResponseId: sites, 'Duration (in seconds)': xy.x, Q1: xy.y },
    skipped,
  );
  testParses('a row of questions', `x,y\nHow old are you?,Hours of study\n${rows}`, xy, skipped);
  testParses(
    'SurveyMonkey',
    'id,Age,Rate us,,,Site\n,Open-Ended Response,Price,Speed,Care,Response\n1,30,1,2,3,Ash\n2,41,5,4,4,Bay\n3,28,2,2,1,Ash',
    { id: xy.x, Age: [30, 41, 28], Price: [1, 5, 2], Speed: [2, 4, 2], Care: [3, 4, 1], Site: ['Ash', 'Bay', 'Ash'] },
    skipped,
  );
  testParses(
    'SurveyMonkey, with text answers alone',
    'id,Site\n,Response\n1,Ash\n2,Bay\n3,Cob',
    { id: xy.x, Site: sites },
    skipped,
  );
});

describe('a row of data is not taken as the header', () => {
  testParses(
    'in aligned text',
    'Wins Rank Team\n  12    1 North St\n  11    2 Lakeside\n   9    3 Hill\n   8    4 Bay Tech',
    { Wins: [12, 11, 9, 8], Rank: [1, 2, 3, 4], Team: ['North St', 'Lakeside', 'Hill', 'Bay Tech'] },
  );
  testParses('with a mistyped number', '1O,2.5\n2,4\n3,6.25', { V1: 'bad-cell', V2: xy.y });
  testParses('with a flag', '1\t2.5 p\n2\t4\n3\t6.25 e\n4\t7', { V1: [1, 2, 3, 4], V2: [2.5, 4, 6.25, 7] });
  testParses('but doses are names', 'day,0,10\n1,5,7\n2,6,9', { 0: [5, 6], 10: [7, 9], day: [1, 2] });
});

describe('a header that is one name short', () => {
  const text = 'year,dose\n2001,5,7\n2002,1,8\n2003,3,6';
  test('is ambiguous where the first name suits the first column', () => {
    assert.throws(() => fit(readTable(text), 'dose ~ year'), {
      code: 'bad-table',
      message: /"year" may name the second column or the first.*rowLabels/,
    });
  });
  testParses(
    'the first column has no name',
    text,
    { V1: [2001, 2002, 2003], year: [5, 1, 3], dose: [7, 8, 6] },
    { options: { rowLabels: true }, notes: [] },
  );
  testParses(
    'the last column has no name',
    text,
    { year: [2001, 2002, 2003], dose: [5, 1, 3], V3: [7, 8, 6] },
    { options: { rowLabels: false }, notes: [] },
  );
  testParses('over measurements', 'x,y\n1.5,5,7\n2.5,1,8', { V1: 'bad-table', x: 'bad-table', y: 'bad-table' });
  testParses(
    "over R's quoted row names",
    '"id","y"\n"4",1,2.5\n"9",2,4',
    { V1: [4, 9], id: [1, 2], y: [2.5, 4] },
    { notes: [] },
  );
  test('over a counter, the model has a note', () => {
    assert.deepEqual(noteCodes(fit(readTable('week,y\n1,5,7\n2,1,8\n3,3,6'), 'y ~ week')), ['short-header']);
  });
  test('over labels, the model has a note', () => {
    const table = readTable('x\ty\nAsh\t1\t2.5\nBay\t2\t4\nCob\t3\t6.25');
    assert.deepEqual(noteCodes(fit(table, 'y ~ x')), ['short-header']);
  });
});

describe('quotes', () => {
  const filled = { g: ['a', 'a', 'a', 'b', 'b'], y: [1, 2, 3, 4, 5] };
  for (const [delimiter, mark] of [
    ['\t', '"'],
    [',', '"'],
    [';', '""""'],
    [',', '〃'],
    [' ', '"'],
  ]) {
    const text = `g,y\na,1\n${mark},2\n${mark},3\nb,4\n${mark},5\n`.replaceAll(',', delimiter);
    testParses(`ditto marks: ${JSON.stringify(text)}`, text, filled, { notes: ['ditto-marks'] });
  }
  testParses('two ditto marks in a row', 'g,x,y\na,7,1\n",",2\nb,8,3', { g: ['a', 'a', 'b'], x: [7, 7, 8], y: xy.x });
  testParses('a ditto mark at the end of a row', 'y,g\n1,a\n2,"\n3,"', { y: xy.x, g: ['a', 'a', 'a'] });
  testParses('a comma in quotes', 'g,y\na,1\n",",2\nb,3', { g: ['a', ',', 'b'], y: xy.x });
  testParses('a cell that starts with a line break', 'y,g\n1,a\n2,"\nb"\n3,c', { y: xy.x, g: ['a', 'b', 'c'] });
  testParses('an address of two lines', 'g,y\n"1 High St, Flat 4\nOslo",1\nb,2', {
    g: ['1 High St, Flat 4\nOslo', 'b'],
    y: [1, 2],
  });
  testThrows(
    'a stray quote that a later one closes',
    'g\tx\ty\na\t1\t2\n"b\t2\t4\nc\t3\t5\n5"\t4\t7\nd\t5\t9',
    /line 3 has a quote .* later row/,
  );
  testThrows('the same in the last column', 'x,y,g\n1,2,a\n2,4,"b\n3,5,c"\n4,7,d', /line 3 has a quote .* later row/);
  testParses('whole rows in quotes', '"x,y"\r\n"1,2.5"\r\n"2,4"\r\n"3,6.25"\r\n', xy);
  testParses('whole rows with quotes in them', '"g,""y"""\n"""a, b"",1"\n"c,2"', { g: ['a, b', 'c'], y: [1, 2] });
  testParses('whole rows before empty cells', '"x,y";;\n"1,2.5";;\n"2,4";;\n"3,6.25";;', xy);
  testParses('only the rows that had quotes', 'g,y\na,1\n"""b, c"",2"\nd,3', { g: ['a', 'b, c', 'd'], y: xy.x });
  testParses('one column of decimal commas', '"y"\n"2,5"\n"4,75"', { y: [2.5, 4.75] });
});

describe('records of several lines', () => {
  const message = /each record may take that many lines, or each line may be a row/;
  testThrows('with labels', 'Ash   12.9 25 31\n2890 1\nBeech 29.2 18 25\n2335 1\nCedar 15.9 20 26\n2280 0', message);
  testThrows(
    'of aligned numbers',
    ' 0.63  18.0  2.31\n 39.9   4.9\n 0.27   0.0  7.07\n 39.6   9.1\n 0.29  12.5  7.07\n 39.2   4.0',
    message,
  );
  testThrows('with as many cells in each', 'Ash,1,2\n30,4,5\nBay,2,3\n31,6,5\nCob,3,1\n28,4,4', message);
  testParses('but a label may be left out in every second row', 'a,1,2\n,3,4\nb,5,6\n,7,9', {
    V1: ['a', null, 'b', null],
    V2: [1, 3, 5, 7],
    V3: [2, 4, 6, 9],
  });
});

describe('comment blocks', () => {
  for (const prefix of ['%', 'HDR', '//', '!', '*', ';', 'C', '--']) {
    const comments = `${prefix} Station means, 1951 to 1980\n${prefix} 1 time (year)\n${prefix} 2 "anomaly\n${prefix}\n`;
    testParses(`${prefix} above aligned rows`, comments + rows.replaceAll(',', '  '), bare, skipped);
    testParses(`${prefix} above a header`, `${comments}x,y\n${rows}`, xy, skipped);
  }
  testParses('whose lines have delimiters', `HDR,a\nHDR,b,c,d\nHDR,e,f,g,h\n${rows}`, bare, skipped);
  testParses('whose last line names the columns', `% Made by us\n% x y\n${rows.replaceAll(',', ' ')}`, xy, skipped);
  testParses('not rows sorted by a label', 'low 1\nlow 2\n10 3\n10 4', {
    V1: ['low', 'low', '10', '10'],
    V2: [1, 2, 3, 4],
  });
  testParses('not rows that start with a missing value', '*,1\n*,2\n5,3\n6,4', {
    V1: [null, null, 5, 6],
    V2: [1, 2, 3, 4],
  });
});

describe('below the table', () => {
  const footers = {
    'a legend': ',\nSpecial value,\n:,not available\np,provisional',
    'a legend of codes': '\nCodes\n1,male\n2,female',
    'keys and dates': '\nLast update,14.03.24\nUnit,percent',
    'a title and the same header': '\nAnnual figures\nx,y\n9,30',
    'another header': '\nsite,mean,sd\nAsh,1,2\nBay,3,4\nCob,5,7',
    'another header of the same width': '\nu,v\n7,8\n9,3',
  };
  for (const [name, footer] of Object.entries(footers)) testParses(name, `x,y\n${rows}\n${footer}\n`, xy, skipped);
  testParses('an empty line and the same header', 'x,y\n1,2.5\n2,4\n\nx,y\n3,6.25', xy, skipped);
  testParses('a mistyped number after an empty line', 'x,y\n1,2.5\n2,4\n3,5\n\n4O,6', {
    x: 'bad-cell',
    y: [2.5, 4, 5, 6],
  });
  testThrows(
    'a second table as long as the first',
    `Men\nx,y\n${rows}\n\nWomen\nx,y\n${rows}`,
    /two tables.*ends on line 5.*option lines/,
  );
  testThrows('a second page', `Report\nx,y\n${rows}\n\nReport\nx,y\n4,7`, /line 7 /);
});

describe('uneven rows', () => {
  const uneven = { notes: ['uneven-rows'] };
  testParses('with no note at the end', 'x,y,z\n1,2.5\n2,4,9\n3,6.25', { ...xy, z: [null, 9, null] }, uneven);
  testParses(
    'of several lengths',
    'x\ty\tu\tv\n1\t2.5\n2\t4\t9\n3\t6.25',
    { ...xy, u: [null, 9, null], v: [null, null, null] },
    uneven,
  );
  test('with the only note far down', () => {
    assert.deepEqual(readTable(`x,y,note\n${'1,2\n'.repeat(100)}3,4,late`).columns[2].levels, ['late']);
  });
  testThrows('whose cells do not fit', 'x,y,note\n1,2,\n3,late\n4,5,\n6,7,', /line 3 has 2 cells/);
  testThrows('that omit a full column', 'x,y,z\n1,2,3\n4,5\n6,7,8\n9,1', /line 3 has 2 cells/);
  testParses(
    'a doubled tab',
    'g\ty\na b\t1\nc\t\t2\nd\t\ne\t3',
    { g: ['a b', 'c', 'd', 'e'], y: [1, 2, null, 3] },
    uneven,
  );
  testParses('a doubled tab, where rows end in a tab', 'x\ty\t\n1\t2.5\t\n2\t\t4\t\n3\t6.25\t', xy, uneven);
  testThrows('a doubled comma', 'x,y\n1,2.5\n2,,4\n3,6.25', /line 3 has 3 cells/);
});

describe('the option lines', () => {
  const text = `Report 7\n\nu,v,w\n7,8,9\n8,9,7\n\nx,y\nfirst try,\n${rows}\n6,12.75\nEnd, at last, of it all`;
  const select = (lines, options) => contentOf(readTable(text, { lines, ...options }));
  test('gives the header and the rows', () => assert.deepEqual(select({ header: 7, first: 9, last: 11 }), xy));
  test('leaves the rest to inference', () => {
    assert.deepEqual(select({ last: 5 }), { u: [7, 8], v: [8, 9], w: [9, 7] });
    assert.deepEqual(select({ first: 10, last: 11 }), { x: [2, 3], y: [4, 6.25] });
    assert.deepEqual(select({ first: 9, last: 11 }, { header: false }), bare);
    assert.deepEqual(contentOf(readTable(`a,b\n5,6\nx,y\n${rows}`, { lines: { header: 3 } })), xy);
  });
  test('takes any line as names or as data', () => {
    assert.deepEqual(select({ header: 4, last: 5 }), { 7: [8], 8: [9], 9: [7] });
    assert.equal(readTable('g,y\na,2\nb,4\nc,7\nTotal,13', { lines: { last: 5 } }).rowCount, 4);
    assert.equal(readTable('x,y\n(1000),(100)\n5,6\n7,8', { lines: { first: 2 } }).rowCount, 3);
  });
  test('counts every kind of line end, and a name of two lines', () => {
    assert.deepEqual(
      contentOf(readTable('junk\r\r\nx,"y\n(kg)"\rjunk\n1,2\r3,4', { lines: { header: 3, first: 6 } })),
      { x: [1, 3], 'y (kg)': [2, 4] },
    );
  });
  test("keeps the lines' numbers in errors", () =>
    assert.throws(() => select({ header: 7, first: 9, last: 13 }), /line 13 /));
  test('must make sense', () => {
    const faulty = [
      { header: 0 },
      { start: 1 },
      { first: 1.5 },
      { header: 2 },
      { header: 99 },
      { header: 7, first: 7 },
      { first: 9, last: 8 },
      3,
    ];
    for (const lines of faulty) assert.throws(() => select(lines), { code: 'bad-option' }, JSON.stringify(lines));
  });
});

describe('the option columns', () => {
  testParses(
    'chooses and orders them',
    'x,g,y\n1,a,2.5\n2,b,4\n3,a,6.25',
    { y: xy.y, x: xy.x },
    { options: { columns: ['y', 'x'] } },
  );
  testParses('reads them as the whole table does', 'a;b\n1.234;0,5', { a: [1234] }, { options: { columns: ['a'] } });
  testParses('ignores the cells after them', 'x,y,note\n1,2.5,ok\n2,4,wet, cold\n3,6.25', xy, {
    options: { columns: ['x', 'y'] },
  });
  test('but not a shifted number, or an unknown name', () => {
    assert.throws(() => readTable('x,y,z\n1,2,3\n1,200,5,6\n7,8,9', { columns: ['x', 'y'] }), /line 3 has 4 cells/);
    assert.throws(() => readTable('x,y\n1,2', { columns: ['z'] }), { code: 'unknown-column', message: /"z"/ });
    assert.throws(() => readTable('x,y\n1,2', { columns: ['x', 'x'] }), { code: 'bad-option' });
  });
});

describe('other formats are named', () => {
  const binary = (start) => Buffer.from(`${start}\x02\x00\x00\x00\xff\xfe\x01\x00\x00\x00`, 'latin1');
  const files = [
    ['JSON', '[\r\n\t{\r\n\t\t"x": 1\r\n\t}\r\n]'],
    ['JSON', ' { "x": [1, 2] }'],
    ['JSON', '[[1, 2],\n[3, 4]]'],
    ['JSON', '[1, 2.5, null]'],
    ['SPSS', binary('$FL2@(#) SPSS DATA FILE')],
    ['Stata', binary('<stata_dta><header><release>118')],
    ['Stata', binary('\x72\x02\x01\x00')],
    ['SAS', binary(`${'\0'.repeat(12)}\xc2\xea\x81\x60`)],
    ['SAS', 'HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!'],
    ['R data', binary('RDX3\nX\n')],
    ['R data', binary('X\n\0\0\0\x03')],
    ['R data', gzipSync(binary('X\n\0\0\0\x03'))],
    ['R data', 'A\n3\n262658\n197888\n5\nUTF-8\n'],
    ['not text', binary('\x89PNG')],
  ];
  for (const [index, [format, content]] of files.entries())
    testThrows(`${index}: ${format}`, content, new RegExp(`^This is [ -~]*${format}[ -~]*$`));
  testParses('names in brackets are not JSON', `[x],[y]\n${rows}`, { '[x]': xy.x, '[y]': xy.y });
  testThrows('a control character is not quoted', 'x,y\n1,2\n3,\x01,\x1b\n5,6', /"3,\uFFFD,\uFFFD"/);
});
