import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readWorkbook, sheetText } from 'betahat/xlsx';
import fc from 'fast-check';
import { contentOf } from './tables.mjs';
import { editParts, formatCell, workbook } from './workbooks.mjs';

const DAY = 86_400;
const SEED = 20_240_229;

async function readLines(cells, layout, options) {
  const bytes = workbook({ Data: cells.map((cell) => [cell]) }, layout);
  return (await sheetText(bytes, options)).text.split('\n');
}

async function assertLines(format, values, expected, layout) {
  const cells = values.map((value) => formatCell(format, value));
  assert.deepEqual(await readLines(cells, layout), expected, `format ${format}`);
}

const assertDurations = (format, seconds, expected) =>
  assertLines(
    format,
    seconds.map((value) => value / DAY),
    expected,
  );

test('a number keeps every digit under a format that only contains date letters', async () => {
  const values = [1234.5678901234567, -0.1 - 0.2, 60, 0];
  const formats = [
    '[$₪-40D] #,##0.00',
    '#,##0.00\\ [$€-de-DE]',
    '[$USD] 0',
    '[$S/.-280A]#,##0',
    '[$-en-US]General',
    '0.0 "days; h:mm"',
    '0\\d\\ \\%',
    '0_m_%*d',
    '[Red]0.00;[Magenta]-0.00',
    '[Color 12][>=1000]0.0,"m";0',
    '[DBNum1][$-804]General',
    'GENERAL',
    'G/標準',
    '0.00E+00',
    '##0.0e-0',
    '# ?/?',
    '#,##0 USD',
    '0.00 s',
    '0.0 m',
    '0;-0;0;"dd"@',
    '0;yyyy@',
    ';;;',
    '@',
    '_-* #,##0.00\\ "DM"_-;\\-* #,##0.00\\ "DM"_-;_-* "-"??\\ "DM"_-;_-@_-',
    1,
    4,
    11,
    37,
    44,
    48,
    49,
    59,
    70,
  ];
  for (const format of formats) await assertLines(format, values, values.map(String));
});

test('a percent format scales the values of all its sections', async () => {
  for (const format of ['0%', '[Blue]0.0%;[Red](0.0%);"-"', '[$-40D]0.00%', 9, 10, 67, 68]) {
    await assertLines(format, [0.07, -0.5, 0], ['7%', '-50%', '0%']);
  }
});

test('date formats give ISO dates', async () => {
  const formats = [
    'dd/mm/yyyy;@',
    'YYYY',
    'mmm',
    'mm',
    'dddd',
    'aaa',
    '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy',
    '[$-411]ggge"年"m"月"d"日"',
    '[$-404]e/m/d',
    'e-mm',
    'd/m/bb',
    'm/d/yy h:mm AM/PM',
    'yyyy-mm-dd"T"hh:mm:ss.000',
    'yyyy-mm-dd 00:00',
    'ddd h:mm',
    14,
    17,
    22,
    27,
    31,
    34,
    36,
    50,
    55,
    58,
    71,
    77,
    81,
  ];
  for (const format of formats) await assertLines(format, [45292, 45292.75], ['2024-01-01', '2024-01-01T18:00:00']);
});

test('dates are right around the epochs and below a millisecond', async () => {
  await assertLines(14, [1, 59, 61, -1, 3e6], ['1900-01-01', '1900-02-28', '1900-03-01', '1899-12-29', '#NUM!']);
  await assertLines(14, [0, 59.5], ['1904-01-01', '1904-02-29T12:00:00'], {
    settings: '<workbookPr date1904="true"/>',
  });
  await assertLines(
    22,
    [45292.0416666667, 45292.99999999999, 45292 + 0.25 / DAY, 45292 + 2 ** -20],
    ['2024-01-01T01:00:00', '2024-01-02', '2024-01-01T00:00:00.250', '2024-01-01T00:00:00.0823975'],
  );
  const isoDates = ['1850-06-01', '1899-12-31', '1900-01-01', '2024-01-01T10:20:30'];
  assert.deepEqual(await readLines(isoDates.map((value) => ({ value, format: 22, attributes: 't="d"' }))), isoDates);
});

test('the section that applies to a value decides whether it is a date', async () => {
  await assertLines('[<100]0;yyyy-mm-dd', [5, 45292], ['5', '2024-01-01']);
  await assertLines('[>=1]yyyy-mm-dd;h:mm:ss', [45292, 0.5], ['2024-01-01', '12:00:00']);
  await assertLines('yyyy-mm-dd;;', [0, 45292], ['', '2024-01-01']);
  await assertDurations('[h]:mm;[Red]-[h]:mm;"-"', [5400, -5400, 0], ['1:30', '-1:30', '0:00']);
});

test('durations and clock times have the fields of their format', async () => {
  for (const format of [
    '[h]:mm:ss',
    'h:mm:ss AM/PM',
    '[$-F400]h:mm:ss\\ AM/PM',
    'd "days" hh:mm:ss',
    19,
    21,
    33,
    46,
    76,
    79,
  ]) {
    await assertDurations(format, [1440, 100_000, -60], ['0:24:00', '27:46:40', '-0:01:00']);
  }
  for (const format of ['hh:mm', '[hh]:mm', 'h"h"mm', 'h AM/PM', 18, 20, 32, 75]) {
    await assertDurations(format, [0, 48_600, 90_000], ['0:00', '13:30', '25:00']);
  }
  for (const format of ['m:ss', '[mm]:ss', 45, 78]) await assertDurations(format, [5, 1500], ['0:05', '25:00']);
  for (const format of ['mm:ss.0', 'mm:ss\\.0', 47, 80])
    await assertDurations(format, [83, 83.4], ['1:23.0', '1:23.4']);
  await assertDurations('[mm]:ss', [7265], ['121:05']);
  await assertDurations(55, [48_600], ['13:30']);
  await assertLines(46, [1.5], ['36:00:00'], { settings: '<workbookPr date1904="1"/>' });
});

test('a part that the format hides is added to the whole column', async () => {
  await assertDurations('h:mm', [3600, 3630], ['1:00:00', '1:00:30']);
  await assertDurations('mm:ss', [90, 3690], ['0:01:30', '1:01:30']);
  await assertDurations('mm:ss', [90, 90.25], ['1:30.00', '1:30.25']);
  await assertDurations('h:mm:ss', [1.23456789, 2], ['0:00:01.23456789', '0:00:02']);
  await assertLines('h:mm', [45292.5], ['2024-01-01T12:00:00']);
  assert.deepEqual(await readLines([formatCell('h:mm', 0.5), formatCell('mm:ss', 90 / DAY)]), ['12:00:00', '0:01:30']);
});

test('the rounding error of a stored time adds no field', async () => {
  await assertLines('h:mm', [0.0166666666666667, 45292.7 - 45292.3, 0.99999999999999], ['0:24', '9:36', '24:00']);
});

test('a format of one elapsed field gives a number in that unit', async () => {
  await assertDurations('[h]', [5400, -180_000], ['1.5', '-50']);
  await assertDurations('[mm] "min"', [5400, 30], ['90', '0.5']);
  await assertDurations('[ss].00', [5400, 9.58], ['5400', '9.58']);
  await assertDurations('[s]', [2e-6], ['0.000002']);
  assert.deepEqual(await readLines([formatCell('[h]', 0.5), formatCell('[m]', 0.5)]), ['720', '720']);
  assert.deepEqual(await readLines([formatCell('[h]', 0.0625)], {}, { decimal: ',' }), ['1,5']);
});

test('a true number with three decimals cannot be read as thousands', async () => {
  assert.deepEqual(await readLines([850, 1.234, formatCell(9, 0.01234)]), ['850', '1.2340', '1.2340%']);
  assert.deepEqual(await readLines(['850', 1.234]), ['850', '1.2340']);
  assert.deepEqual(await readLines([850, 1.234, 1.5, 2.25, 0.5]), ['850', '1.234', '1.5', '2.25', '0.5']);
  const bytes = workbook({
    Data: [
      ['a', 'b', 'c'],
      [850, 1.234, '1.234.567'],
      [1.2, 2.345, '2.000.000'],
    ],
  });
  assert.deepEqual(contentOf(await readWorkbook(bytes)), { a: [850, 1.2], b: [1.234, 2.345], c: [1_234_567, 2e6] });
});

test('styles are found in every spelling of the XML', async () => {
  const bytes = workbook({
    Data: [
      [1, formatCell(9, 0.5)],
      [formatCell('[h]:mm', 0.5), 2],
    ],
  });
  const edits = [
    (xml) => xml.replaceAll('"', "'"),
    (xml) => xml.replace(/ r="\w+"/g, ''),
    (xml) => xml.replace(' r="B1"', ''),
    (xml) => xml.replace(/( r="\w+")( s="\d+")/g, '$2\n$1'),
    (xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:').replace('xmlns=', 'xmlns:x='),
    (xml) => xml.replace('</row>', '<!-- <c r="A1" s="1"/> --></row>'),
    (xml) =>
      xml.replace('Target="worksheets', 'Target="/xl/worksheets').replace('Target="styles', 'Target="../xl/styles'),
  ];
  for (const edit of edits)
    assert.equal((await sheetText(editParts(bytes, edit))).text, '1\t50%\n12:00\t2', String(edit));
  const percentByDefault = editParts(bytes, (xml) => xml.replace('<xf numFmtId="0"/>', '<xf numFmtId="9"/>'));
  assert.equal((await sheetText(percentByDefault)).text, '100%\t50%\n12:00\t200%');
});

test('property: literals, colours and locales do not change what a format means', async () => {
  const letters = fc.constantFrom(...'dmyhseD%;0@');
  const word = fc.string({ unit: letters, maxLength: 5 });
  const decoration = fc
    .array(
      fc.oneof(
        word.map((text) => `"${text}"`),
        word.map((text) => `[$${text}-40D]`),
        fc.tuple(fc.constantFrom('\\', '_', '*'), letters).map((pair) => pair.join('')),
        fc.constantFrom('[Red]', '[Magenta]', ' ', '('),
      ),
    )
    .map((items) => items.join(''));
  const expectedTexts = {
    '#,##0.00': '61.5',
    '0.0E+00': '61.5',
    General: '61.5',
    '0%': '6150%',
    '[h]:mm': '1476:00',
    'd-mmm': '1900-03-01T12:00:00',
  };
  const core = fc.constantFrom(...Object.keys(expectedTexts));
  await fc.assert(
    fc.asyncProperty(decoration, core, decoration, (prefix, code, suffix) =>
      assertLines(prefix + code + suffix, [61.5], [expectedTexts[code]]),
    ),
    { seed: SEED, numRuns: 300 },
  );
});

test('property: a column of durations parses back to its milliseconds', async () => {
  const formats = fc.constantFrom('h:mm', '[h]:mm:ss', 'mm:ss', '[m]:ss.00', 'ss.0');
  const columns = fc.tuple(
    fc.constantFrom(1, 1000, 60_000),
    fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(formats, columns, async (format, [step, counts]) => {
      const lines = await readLines(
        counts.map((count) => formatCell(format, ((count * step) / 1000 / DAY).toPrecision(15))),
      );
      const fieldCount = lines[0].split(':').length;
      const unit = format === 'h:mm' && fieldCount === 2 ? 60_000 : 1000;
      for (const [index, line] of lines.entries()) {
        assert.match(line, new RegExp(`^-?\\d+(:[0-5]\\d){${fieldCount - 1}}(\\.\\d+)?$`));
        const magnitude = line.split(':').reduce((total, field) => 60 * total + Math.abs(field), 0);
        assert.equal(Math.round(magnitude * unit) * (line[0] === '-' ? -1 : 1), counts[index] * step);
      }
    }),
    { seed: SEED, numRuns: 200 },
  );
});

test('fuzz: any format code and value give a number, a date, a duration or a blank', async () => {
  const code = fc.string({
    unit: fc.constantFrom(...'ymdhsegab0#?.,%@;:"\\_*[]$<>=-+/ ', '[h]', '[<1]', 'General'),
    maxLength: 12,
  });
  const value = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.double({ min: -1e5, max: 1e5, noNaN: true }),
  );
  const validCell = /^(-?[\d.]+(e[+-]\d+)?%?|-?\d+(:[0-5]\d){1,2}(\.\d+)?|\d{4}-\d\d-\d\d(T[\d:.]+)?|#NUM!|)$/;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(code, value), { maxLength: 30, size: 'max' }), async (cells) => {
      for (const line of await readLines(cells.map((cell) => formatCell(...cell)))) assert.match(line, validCell);
    }),
    { seed: SEED, numRuns: 300 },
  );
});

test('fuzz: damaged XML is read or rejected with a message that quotes none of it', async () => {
  const bytes = workbook({
    Notes: [['a']],
    Data: [
      ['x', 'y'],
      [formatCell('h:mm', 0.5), formatCell(9, 2)],
    ],
  });
  const insertion = fc.string({
    unit: fc.constantFrom(...'<>/"\'=&#;x9 \u0001', '<!--', '<![CDATA[', '<c ', '<row>', '&#x110000;'),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('.rels', 'workbook.xml', 'styles.xml', '1.xml'),
      fc.nat(600),
      fc.nat(9),
      insertion,
      async (suffix, start, length, text) => {
        const edit = (xml, path) =>
          path.endsWith(suffix) ? xml.slice(0, start) + text + xml.slice(start + length) : xml;
        const result = await sheetText(editParts(bytes, edit)).catch((error) => error);
        if (result instanceof Error) assert.match(`${result.code} ${result.message}`, /^bad-table [\w .,]+$/);
        else assert.ok(result.sheets.includes(result.sheet));
      },
    ),
    { seed: SEED, numRuns: 400 },
  );
});
