// Provokes the package's messages through the page's own client and jobs.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fit, readTable } from 'betahat';
import fc from 'fast-check';
import { load } from './load.mjs';

const { Engine, serve, createState, forThePage } = await load(
  'web/engine/client.ts',
  'web/engine/serve.ts',
  'web/state/state.ts',
  'web/ui/wording.ts',
);

const API_TERMS =
  /\boptions?\b|\b(exclude|kinds|delimiter|method|index|indexes|predict|Node)\b|from 0|\b(true|false)\b|\b[a-z]+[A-Z][a-z]+|\bcall\b/;

let enginePort;
const engine = new Engine({
  startWorker() {
    throw new Error('The test uses no worker.');
  },
  async serveHere(port) {
    serve(port);
    enginePort = port;
  },
});
after(() => enginePort.close());
const session = engine.openSession();

function runJob({ text, formula = 'y ~ x', job = 'analyse', argument, ...settings }) {
  const inputs = createState({ data: { text }, formula, ...settings });
  argument ??= { termSums: 3, diagnostics: true, predictions: inputs.predictions };
  return engine.run({ session, job, inputs, argument, onProgress() {} });
}

function listMessages(outcome) {
  const messages = [];
  JSON.stringify(outcome, (key, value) => (key === 'message' && messages.push(value) ? undefined : value));
  return messages;
}

const formatTable = (cells) => `y\tx\n${cells.map((cell, row) => `${(row * row) % 7}\t${cell}`).join('\n')}`;
const repeatCells = (...cells) => formatTable([...cells, ...cells]);
const VALID = formatTable([1, 2, 3, 4, 5, 7]);
const WIDE = [
  ['y', ...Array.from({ length: 70 }, (_, column) => `x${column}`)],
  ...Array.from({ length: 90 }, (_, row) =>
    Array.from({ length: 71 }, (_, column) => Math.sin((row + 1) * (column + 1) ** 1.5)),
  ),
].join('\n');
const CHOOSE_READING = '. Choose the right reading below the Data box.';

for (const [name, request, expectedEnd] of [
  [
    'a bad cell',
    { text: formatTable([1, 2, '3O', 4, 5, 6]) },
    'in row 3. Correct the cell, or choose another reading below the Data box.',
  ],
  [
    'two bad cells',
    { text: formatTable([1, 2, '3O', '4O', 5, 6, 7, 8, 9]) },
    'Correct the cells, or choose another reading.',
  ],
  ['a decimal mark', { text: 'y;x\n1;1,200\n3;2,500\n2;3,100'.replaceAll(';', '\t') }, CHOOSE_READING],
  ['a date order', { text: repeatCells('01/02/2024', '03/07/2024', '05/04/2024') }, CHOOSE_READING],
  ['letter case', { text: repeatCells('Aa', 'aa', 'AA') }, CHOOSE_READING],
  ['percent signs', { text: repeatCells('5%', '0.07', '9%') }, CHOOSE_READING],
  ['codes', { text: repeatCells('3.1', '3.10', '3.9'), formula: 'y ~ factor(x)' }, `two levels${CHOOSE_READING}`],
  ['identifiers', { text: formatTable(['ID1', 'ID2', 'ID3', 'ID4', 'ID5', 'ID5']) }, `plain numbers${CHOOSE_READING}`],
  ['a short header', { text: 'year,dose\n2001,5,7\n2002,1,8\n2003,3,6', formula: 'dose ~ year' }, CHOOSE_READING],
  [
    'a total',
    { text: 'n,x,y\na,1.125,3.5\nb,2.125,4.25\nc,3.125,7.5\nd,4.125,8\ne,8.125,9.5\nTotal,18.625,555.9' },
    CHOOSE_READING,
  ],
  ['a year as a header', { text: 'Ash,2019\nBay,950\nCob,2100\nDun,4800' }, 'or “no row of names”.'],
  [
    'a long header',
    { text: 'a,b,c,d,e\n1,2\n3,4\n5,6', read: { header: true, delimiter: ',' } },
    'or choose “no row of names” if it is a title.',
  ],
  [
    'records of two lines',
    { text: 'Ash,1,2\n30,4,5\nBay,2,3\n31,6,5\nCob,3,1\n28,4,4' },
    '” to read each line as a row.',
  ],
  ['two tables', { text: 'Men\nx,y\n1,2\n2,4\n3,5\n\nWomen\nx,y\n1,2\n2,4\n3,5' }, 'Keep only the one that you need.'],
  ['an archive as text', { text: 'PK\x03\x04' }, 'Choose Open file to open a workbook.'],
  ['a separator', { text: VALID, read: { delimiter: 'ab' } }, 'a tab or a space, but it is "ab".'],
  [
    'absent weights',
    { text: VALID, options: { weights: 'mass' } },
    '"mass" (chosen as the weights). The data has y and x.',
  ],
  ['a row past the end', { text: VALID, options: { exclude: [6] } }, 'Row 7 is left out, but the data has 6 rows.'],
  ['a row past 2^31', { text: VALID, options: { exclude: [2 ** 31] } }, 'A row that is left out is not in the data.'],
  [
    'a comparison',
    { text: VALID, options: { reference: { group: 'a' } }, job: 'compare', argument: { formulas: ['y ~ 1', 'y ~ x'] } },
    '"group" (chosen as the reference). The data has y and x.',
  ],
  [
    'a hypothesis',
    { text: VALID, job: 'testHypothesis', argument: { restrictions: ['x = 1, x = 2'], style: 'textbook' } },
    'on a line of its own.',
  ],
  [
    'a search',
    { text: WIDE, job: 'selectModels', argument: { formula: 'y ~ .', method: 'exhaustive', criterion: 'aic' } },
    'Choose Stepwise, or use fewer terms.',
  ],
]) {
  test(`the message on ${name} names no option`, async () => {
    const messages = listMessages(await runJob(request));
    assert.ok(
      messages.some((message) => message.endsWith(expectedEnd)),
      messages.join('\n'),
    );
    for (const message of messages) assert.doesNotMatch(message, API_TERMS);
  });
}

test('no error, note or column problem of a random table names an option', async () => {
  const cell = fc.constantFrom(
    ...'1|2|3.5|1,200|1.200|1,2|5%|01/02/2024|Aa|aa|AA|010|NA||3O|Total|4 kg|"|2019'.split('|'),
  );
  const column = fc.array(cell, { minLength: 1, maxLength: 3 });
  const request = fc.record({
    text: fc
      .tuple(column, fc.constantFrom('', 'y\n', '\t9\t9', '\n\ny\tx\n1\t2\n3\t4'))
      .map(([cells, end]) => repeatCells(...cells, ...cells) + end),
    formula: fc.constantFrom('y ~ x', 'y ~ factor(x)', 'y ~ .', 'x ~ y', 'log(y) ~ x', 'y ~ 0 + x', 'y ~ poly(x, 3)'),
    read: fc.record(
      { header: fc.boolean(), kinds: fc.constantFrom({ x: 'date' }, { z: 'numeric' }) },
      { requiredKeys: [] },
    ),
    options: fc.record(
      {
        exclude: fc.array(fc.nat(12), { maxLength: 2 }),
        weights: fc.constantFrom('x', 'w'),
        reference: fc.constantFrom({ x: '1' }, { z: '1' }),
      },
      { requiredKeys: [] },
    ),
    predictions: fc.array(fc.record({ x: cell }), { maxLength: 2 }),
  });
  const property = fc.asyncProperty(request, async (request) => {
    for (const message of listMessages(await runJob(request))) assert.doesNotMatch(message, API_TERMS);
  });
  await fc.assert(property, { seed: 12, numRuns: 500 });
});

test('the user’s text stays as it is, even where it reads like a message', async () => {
  const cell = 'x. Set the option header to true for names, or to false for data.';
  const { value } = await runJob({ text: formatTable([1, 2, cell, 4, 5, 6]) });
  assert.ok(value.error.message.includes(`"${cell}" in row 3. Correct the cell, or choose`), value.error.message);
  const predictions = [{ message: cell }];
  const named = await runJob({ text: 'y,message\n1,a\n2,b\n4,a\n3,b', formula: 'y ~ message', predictions });
  assert.deepEqual(named.value.details.typed, predictions);
});

test('the model is the API’s', async () => {
  const text = formatTable(['1 kg', '2 kg', 'NA', '4 kg', '6 kg']);
  const { value } = await runJob({ text });
  assert.deepEqual(value.model, structuredClone(fit(readTable(text), 'y ~ x')));
});

test('a failure of the engine has no advice for programmers', () => {
  assert.equal(
    forThePage('The engine stopped (abort). The next call starts it afresh.'),
    'The engine stopped (abort).',
  );
});
