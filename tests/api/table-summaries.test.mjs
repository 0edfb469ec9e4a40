// Rows of totals and other statistics are found by their arithmetic.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compare, fit, readTable } from 'betahat';
import fc from 'fast-check';
import { contentOf, noteCodes } from './tables.mjs';

// The sums are 28 and 55.9, the sums of squares 176 and 685.15, and the standard deviations 3.011 and 5.733.
const DATA = ['Ash,1,2.1', 'Bay,2,4.4', 'Cob,4,7.3', 'Dun,5,11.6', 'Elm,7,13.2', 'Fir,9,17.3'];
const toText = (lines, header = 'site,x,y') => [header, ...lines].join('\n');

function testSkips(name, lines, { data = DATA, header } = {}) {
  test(name, () => {
    const table = readTable(toText(lines, header));
    assert.deepEqual(contentOf(table), contentOf(readTable(toText(data, header), { summaryRows: 'keep' })));
    assert.deepEqual(noteCodes(table), ['skipped-lines']);
  });
}

function testKeeps(name, lines, { notes = [], header } = {}) {
  test(name, () => {
    const table = readTable(toText(lines, header));
    assert.deepEqual([table.rowCount, noteCodes(table), table.columns[0].problem], [lines.length, notes, undefined]);
  });
}

describe('skipped', () => {
  for (const label of ['Total', 'Yhteensä', 'Σύνολο', 'United States', '']) {
    for (const position of [0, 3, 6])
      testSkips(`"${label}" as row ${position + 1}`, DATA.toSpliced(position, 0, `${label},28,55.9`));
  }
  testSkips('a mean in any language', [...DATA, 'Keskiarvo,4.67,9.32']);
  testSkips('a block below', [...DATA, 'Summa,28,55.9', 'Neliösumma,176,685.15', 'Hajonta,3.011,5.733', 'Lkm,6,6']);
  testSkips('a block that starts with extremes', [...DATA, 'Min,1,2.1', 'Max,9,17.3', 'Mean,4.67,9.32']);
  testSkips('extremes alone', [...DATA, 'Min,1,2.1', 'Max,9,17.3']);
  testSkips('a standard deviation alone', [...DATA, 'SD,3.011,5.733']);
  testSkips('a block above', ['Media,4.67,9.32', 'Desv.,3.01,5.73', ...DATA]);
  testSkips('a total above and a mean below', ['Kaikki,28,55.9', ...DATA, 'Mean,4.67,9.32']);

  const [north, south] = [DATA.slice(0, 3), DATA.slice(3)];
  testSkips('subtotals and their total', [...north, 'Pohjoinen,7,13.8', ...south, 'Etelä,21,42.1', 'Koko maa,28,55.9']);
  testSkips('totals above their parts', ['Koko maa,28,55.9', 'Pohjoinen,7,13.8', ...north, 'Etelä,21,42.1', ...south]);
  testSkips('subtotals with one label', [...north, 'Subtotal,7,13.8', ...south, 'Subtotal,21,42.1']);
  testSkips('a group of one row', [DATA[0], 'Subtotal,1,2.1', ...DATA.slice(1), 'Subtotal,27,53.8']);
  testSkips('means of groups', [...north, 'Mean,2.33,4.6', ...south, 'Mean,7,14.03']);

  const states = ['Ash,48211,1203,2.5', 'Bay,9034,902,10', 'Cob,120877,6044,5', 'Dun,66120,661,1', 'Elm,30555,2444,8'];
  const options = { data: states, header: 'state,people,cases,rate' };
  testSkips('a total with a weighted rate', ['Nation,274797,11254,4.1', ...states], options);
  testSkips('a total with a median that the rows do not give', [...states, 'Nation,274797,11254,3.3'], options);
  testSkips('a total of rounded parts', [...states, 'Nation,274798,11253,4.1'], options);
  testSkips('a total of some rows', ['Union,178122,8149,4.6', ...states], options);
  testSkips(
    'regions before their states',
    ['Nation,274797,11254,4.1', 'East,169088,7247,4.3', 'West,105709,4007,3.8', ...states],
    options,
  );

  const years = DATA.map((line, index) => line.replace(/^\w+/, 2001 + 2 * index));
  testSkips('a label among years', [...years, 'Kopā,28,55.9'], { data: years });
  const numbered = DATA.map((line, index) => `${index + 1},${line}`);
  testSkips('a numbered total', [...numbered, '7,Total,28,55.9'], { data: numbered, header: 'no,site,x,y' });

  test('a total below many rows', () => {
    const lines = Array.from({ length: 50_000 }, (_, row) => `r${row},${row % 7},1.5`);
    assert.equal(readTable(toText([...lines, 'Alle,149997,75000'])).rowCount, 50_000);
  });
});

describe('kept', () => {
  testKeeps('a company named Total', ['Ash,5,380', 'Bay,-3,240', 'Cob,4,410', 'Dun,2,130', 'Total,8,260'], {
    notes: ['summary-row'],
  });
  testKeeps('the same, with positive parts', ['Ash,3,380', 'Bay,4,240', 'Cob,5,410', 'Total,12,260'], {
    notes: ['summary-row'],
  });
  testKeeps('a person named Max', ['Al,1,5', 'Bo,5,2', 'Cy,3,4', 'Max,5,5']);
  testKeeps('the centre of a design', ['a,150,20.4', 'b,200,30.6', 'c,150,22.1', 'd,200,28.9', 'e,175,25.5']);
  testKeeps(
    'a doubling series',
    Array.from({ length: 12 }, (_, i) => `d${i},${2 ** i},${3 * 2 ** i}`),
  );
  testKeeps(
    'a linear series',
    Array.from({ length: 9 }, (_, i) => `d${i},${10.5 * (i + 1)},${21 * (i + 1)}`),
  );
  testKeeps('a level whose row is the sum', ['a,11.1,5.3', 'b,23.4,7.7', 'c,9.2,1.4', 'a,43.7,14.4']);

  test('the rows of random tables', () => {
    const column = fc.record({
      max: fc.constantFrom(5, 20, 1000),
      decimals: fc.constantFrom(0, 0, 1, 2),
      skew: fc.constantFrom(1, 3),
    });
    const share = fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((value) => value / 1e6);
    const table = fc.record({
      columns: fc.array(column, { minLength: 2, maxLength: 4 }),
      rows: fc.array(fc.array(share, { minLength: 4, maxLength: 4 }), { minLength: 6, maxLength: 40 }),
    });
    for (const { columns, rows } of fc.sample(table, { seed: 11, numRuns: 500 })) {
      const lines = rows.map((shares, row) =>
        [`r${row}`, ...columns.map(({ max, decimals, skew }, i) => (max * shares[i] ** skew).toFixed(decimals))].join(),
      );
      const text = toText(lines, ['id', ...columns.map((_, i) => `x${i}`)].join());
      assert.equal(readTable(text).rowCount, rows.length, text);
    }
  });
});

describe('two readings', () => {
  test('one sum alone, however exact', () => {
    const table = readTable(
      toText(['Ash,48211,2.5', 'Bay,9034,10', 'Cob,120877,5', 'Dun,66120,1', 'Total,244242,7.7']),
    );
    assert.deepEqual([table.rowCount, table.columns[1].problem.option], [5, 'summaryRows']);
  });

  test('an unknown statistic after a total', () => {
    const text = toText([...DATA, 'Celkem,28,55.9', 'Průměr,4.67,9.32', 'CV,0.65,0.62']);
    assert.match(readTable(text).columns[1].problem.message, /Row 7, "CV"/);
    assert.equal(readTable(text, { summaryRows: 'skip' }).rowCount, 6);
  });

  for (const [name, last] of Object.entries({
    'one cell disagrees': 'Total,28,555.9',
    'more rows were summed': 'Total,40,80.2',
  })) {
    const text = toText([...DATA.map((line) => line.replace(/,(\d),/, ',$1.125,')), last.replace('28', '28.75')]);
    test(name, () => {
      assert.throws(() => fit(readTable(text), 'y ~ x'), {
        code: 'ambiguous',
        message: /Row 7, "Total", may summarize other rows, or may be data.*summaryRows/,
      });
      assert.deepEqual(
        ['skip', 'keep'].map((summaryRows) => fit(readTable(text, { summaryRows }), 'y ~ x').n),
        [6, 7],
      );
    });
  }
});

test('what is skipped inside the table reaches the model once', () => {
  const text = toText(['(name),(m),(kg)', ...DATA.toSpliced(2, 0, '# paused'), 'Total,28,55.9', '', 'Source: us']);
  for (const table of [readTable(text), JSON.parse(JSON.stringify(readTable(text)))]) {
    assert.deepEqual(noteCodes(fit(table, 'y ~ x')), Array(4).fill('skipped-lines'));
    assert.deepEqual(noteCodes(compare(table, ['y ~ 1', 'y ~ x'])), Array(4).fill('skipped-lines'));
  }
});
