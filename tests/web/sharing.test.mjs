import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { load } from './load.mjs';

const {
  applyAttributes,
  attributesFor,
  createState,
  elementSnippet,
  inlineData,
  packState,
  readFragment,
  singleFile,
  stateFromJson,
  stateInLesson,
} = await load(
  'web/share/link.ts',
  'web/share/lesson.ts',
  'web/share/lesson-state.ts',
  'web/share/snippets.ts',
  'web/embed/attributes.ts',
  'web/embed/content.ts',
  'web/state/state.ts',
);

const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...'<>&"\'`\n\r\t {%', '</script>'), fc.string({ unit: 'binary', maxLength: 1 })),
});
const byName = (values) => fc.dictionary(fc.constantFrom('x', 'a b', '"'), values, { noNullPrototype: true });
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const states = some({
  data: some({ name: text, text, bytes: fc.uint8Array() }),
  read: some({ decimal: fc.constantFrom('.', ','), missing: fc.array(text), kinds: byName(fc.constant('date')) }),
  formula: text,
  options: some({
    confidenceLevel: fc.double({ min: 1e-9, max: 0.9999, noNaN: true }),
    standardErrors: fc.constantFrom('classical', 'HC3'),
    weights: text,
    reference: byName(text),
    exclude: fc.array(fc.nat()),
  }),
  predictions: fc.array(byName(fc.oneof(text, fc.nat()))),
  view: some({
    title: text,
    readerAccess: some({ panels: fc.subarray(['data', 'anova']), editData: fc.boolean() }),
    termSums: fc.constantFrom(2, 'adjusted'),
    panels: fc.subarray(['data', 'anova', 'plots']),
    editData: fc.boolean(),
    editModel: fc.boolean(),
    choices: byName(text),
    theme: fc.constantFrom('auto', 'dark'),
  }),
}).map((input) => createState(input));

const linkTo = (json) => `#v1.${gzipSync(json).toString('base64url')}`;

test('any state survives a link, a lesson and the element’s attributes', async () => {
  await fc.assert(
    fc.asyncProperty(states, async (state) => {
      assert.deepEqual(await readFragment(`#embed.${await packState(state)}`), { compact: true, state });
      const lesson = singleFile('', { title: state.data.name, state, tables: '' });
      assert.deepEqual(stateInLesson(Buffer.from(lesson)), state);
      const attributes = attributesFor(state, '');
      assert.deepEqual(
        applyAttributes(stateFromJson(attributes.state ?? '{}'), (name) => attributes[name] ?? null),
        state,
      );
      if (attributes.state) assert.equal(JSON.parse(attributes.state).version, 2);
    }),
    { seed: 1 },
  );
});

test('a link is gzipped JSON in base64url', async () => {
  const [version, data] = (await packState(createState({ formula: 'y ~ x' }))).split('.');
  assert.equal(version, 'v1');
  assert.equal(JSON.parse(gunzipSync(Buffer.from(data, 'base64url'))).formula, 'y ~ x');
});

test('a link that is cut, or has a character changed, never opens as something else', async () => {
  const state = createState({ data: { text: 'x,y\n1,2\n3,5\n4,9' }, formula: 'y ~ x' });
  const link = `#embed.${await packState(state)}`;
  for (let end = '#embed.'.length; end < link.length; end++) {
    assert.match((await readFragment(link.slice(0, end))).problem, /damaged/);
    const changed = await readFragment(link.slice(0, end) + (link[end] === 'B' ? 'C' : 'B') + link.slice(end + 1));
    // Gzip's header has a few bytes that mean nothing.
    if (!changed.problem) assert.deepEqual(changed.state, state);
  }
});

test('a link survives a mail program’s escapes and a full stop', async () => {
  const link = linkTo('{"formula":"y ~ x"}');
  const escaped = link.replace(/(?<=\.)H4/, '%48%34');
  assert.equal((await readFragment(`${escaped}).`)).state.formula, 'y ~ x');
});

test('a link from a later release, with a faulty setting or past the limits is refused by its cause', async () => {
  const problem = async (fragment) => (await readFragment(fragment)).problem;
  assert.match(await problem('#v2.AAAA'), /later release/);
  assert.match(await problem(linkTo('{"version":3}')), /later release/);
  assert.match(await problem(linkTo('{"view":{"digits":99}}')), /view\.digits/);
  assert.match(await problem(linkTo('{"data":')), /damaged/);
  assert.match(await problem(linkTo(' '.repeat(40_000_000))), /more data than a link may/);
  // Gzip's members follow one another, so this is four gigabytes.
  const gigabytes = Buffer.concat(Array(400).fill(gzipSync(' '.repeat(10_000_000))));
  assert.match(await problem(`#v1.${gigabytes.toString('base64url')}`), /more data than a link may/);
  assert.equal(await packState(createState({ data: { text: '1,2\n'.repeat(600_000) } })), undefined);
  assert.deepEqual(await readFragment('#section-2'), { compact: false });
});

test('a lesson that is cut short says so, and other files are no lessons', () => {
  const lesson = singleFile('', { title: 'A', state: createState(), tables: '' });
  assert.throws(() => stateInLesson(Buffer.from(lesson.slice(0, lesson.indexOf('"formula"')))), /damaged/);
  assert.equal(stateInLesson(Buffer.from(singleFile(''))), undefined);
  assert.equal(stateInLesson(Buffer.from('x,y\n1,2')), undefined);
});

test('inline data loses the page’s indentation, but no empty cell', () => {
  assert.equal(inlineData('\n    x,y\n    1,2\n  '), 'x,y\n1,2');
  assert.equal(inlineData('\n\t\t\tx\ty\n\t\ta\t1\t2\n\t'), '\tx\ty\na\t1\t2');
  assert.equal(inlineData('x,y\n  1,2'), 'x,y\n  1,2');
  assert.equal(inlineData(' \n '), '');
});

test('a snippet has nothing that Markdown, knitr or a site generator would run', () => {
  const code = '```\n`r stop()` {{ x }} {% y %} {{< z >}}';
  assert.doesNotMatch(
    elementSnippet(createState({ data: { text: code, about: code }, formula: code }), 'e.js'),
    /`|\{[{%]/,
  );
});
