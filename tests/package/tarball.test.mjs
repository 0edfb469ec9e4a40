import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../../scripts/shell.mjs';
import { assertFit, FIT, installTarball } from './app.mjs';

const app = installTarball();
after(app.remove);

const MOST_GZIPPED_BYTES = 350_000;
const installed = (name) => readFileSync(app.path('node_modules', 'betahat', name), 'utf8');

function assertPasses(tool, ...args) {
  const options = { cwd: app.folder, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(join(root, 'node_modules', '.bin', tool), args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test('the tarball is prebuilt, and brings no install script and no other package', () => {
  assert.deepEqual(
    app.files.filter((path) => !/^(dist\/|package\.json$|[A-Z]+(\.md)?$)/.test(path)),
    [],
  );
  const { scripts } = JSON.parse(installed('package.json'));
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /^(pre|post)?install$/.test(name)),
    [],
  );
  assert.deepEqual(
    readdirSync(app.path('node_modules')).filter((name) => !name.startsWith('.')),
    ['betahat'],
  );
});

test('the notices, and each file that travels alone, name what is inside', () => {
  const names = [
    'Eigen',
    'Boost',
    'fast_float',
    'Emscripten',
    'musl',
    'libcxx',
    'fflate',
    'hucre',
    'preact',
    'd3-scale',
  ];
  for (const file of ['NOTICES.txt', 'betahat-element.js', 'betahat-widget.js', 'betahat.html']) {
    const headings = installed(`dist/${file}`)
      .match(/^======== .*/gm)
      .join();
    assert.deepEqual(
      names.filter((name) => !headings.includes(name)),
      [],
      file,
    );
  }
  assert.match(installed('dist/NOTICES.txt'), /Mozilla Public License Version 2\.0/);
});

test('publint and Are The Types Wrong find nothing', () => {
  assert.match(assertPasses('publint', app.tarball, '--strict'), /All good/);
  // The package is ES modules only, which the tool reports to users of `require` however well it is made.
  assertPasses('attw', app.tarball, '--ignore-rules', 'cjs-resolves-to-esm', '--no-definitely-typed');
});

test('Node imports it without touching the DOM, and can import every entry', () => {
  app.write({
    'import.js': `
      for (const name of ['document', 'HTMLElement', 'customElements', 'Worker']) {
        Object.defineProperty(globalThis, name, { get() { throw new Error(name + ' was touched'); } });
      }
      const { fit, readTable } = await import('betahat');
      console.log(${FIT});`,
    'entries.js': `
      import 'betahat/element';
      import widget from 'betahat/widget';
      import { readWorkbook } from 'betahat/xlsx';
      import { BetahatError } from 'betahat';
      console.log(typeof widget.render, await readWorkbook(new Uint8Array(9)).catch((error) => error instanceof BetahatError));`,
  });
  assertFit(app.node('import.js'));
  assert.equal(app.node('entries.js'), 'function true\n');
});

test('Node requires it', { skip: !process.features.require_module && 'this Node cannot require ES modules' }, () => {
  app.write({ 'require.cjs': `const { fit, readTable } = require('betahat'); console.log(${FIT});` });
  assertFit(app.node('require.cjs'));
});

test('the types accept right calls and refuse wrong ones', () => {
  app.write({
    'typed.ts': `
      import { fit, type Model, predict } from 'betahat';
      import type { BetahatCalculator } from 'betahat/element';
      import widget from 'betahat/widget';
      import { readWorkbook } from 'betahat/xlsx';

      const model: Model = fit(await readWorkbook(new Uint8Array()), 'y ~ x', { standardErrors: 'HC3' });
      const fitted: Float64Array = predict(model, [{ x: 1 }]).fitted;
      // @ts-expect-error: a statistic may be null
      const sigma: number = model.sigma;
      // @ts-expect-error: no such option
      fit({ x: [1], y: fitted }, 'y ~ x', { level: 0.9 });

      const element: BetahatCalculator = document.createElement('betahat-calculator');
      element.addEventListener('betahat-model', ({ detail }) => detail.model satisfies Model);
      document.addEventListener('betahat-error', ({ detail }) => detail.message satisfies string);
      // @ts-expect-error: read-only
      element.model = model;
      widget.render satisfies (view: never) => () => void;`,
    'server.ts': `import { fit } from 'betahat'; import 'betahat/xlsx'; fit([], 'y ~ x');`,
  });
  const strict = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
  assertPasses('tsc', 'typed.ts', ...strict);
  assertPasses('tsc', 'server.ts', ...strict, '--lib', 'es2022');
});

test('an app that imports only fit and predict is small, and has no page code', async (t) => {
  const stdin = { contents: "export { fit, predict } from 'betahat';", resolveDir: app.folder };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: 'esm', write: false });
  const bytes = gzipSync(outputFiles[0].contents).length;
  t.diagnostic(`${bytes} bytes, gzipped`);
  assert.ok(bytes <= MOST_GZIPPED_BYTES, `${bytes} bytes`);
  assert.doesNotMatch(outputFiles[0].text, /createElement|customElements/);
});
