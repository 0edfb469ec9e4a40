// Builds the npm package: the engine, the typed API around it, and its declarations.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { packagesIn } from './notices.mjs';
import { packEngine } from './pack-engine.mjs';
import { root, runPackage } from './shell.mjs';
import { BROWSER_DEFINES, BROWSER_TARGET } from './supported-browsers.mjs';

export const packageFolder = join(root, 'dist', 'package');
const metafilePath = join(root, 'build', 'package-metafile.json');

/** The folders of the npm packages that the last build bundled in. */
export const packageLibraries = () => packagesIn(JSON.parse(readFileSync(metafilePath, 'utf8')));

/** Returns esbuild's metafile. */
async function bundle(engine, folder) {
  // Imported late: on a fresh clone, esbuild is installed after this script has started.
  const { build } = await import('esbuild');
  // Libraries are bundled in, so that a browser can import the files as they are.
  const { metafile, outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['src/js/index.ts', 'src/js/xlsx.ts', 'src/js/data/encodings.ts'],
    outdir: folder,
    alias: { 'betahat-engine': engine },
    bundle: true,
    splitting: true,
    entryNames: '[name]',
    metafile: true,
    write: false,
    format: 'esm',
    target: ['es2022', ...BROWSER_TARGET],
    define: BROWSER_DEFINES,
  });
  mkdirSync(folder, { recursive: true });
  // esbuild imports chunks for their side effects. They have none, and a user's bundler would warn of that.
  for (const { path, text } of outputFiles) writeFileSync(path, text.replace(/^import "\.\/chunk-\w+\.js";\n/gm, ''));
  return metafile;
}

export async function buildPackage() {
  const engines = await packEngine(compile('wasm'));
  rmSync(packageFolder, { recursive: true, force: true });
  writeFileSync(metafilePath, JSON.stringify(await bundle(engines.web, packageFolder)));
  await bundle(engines.node, join(packageFolder, 'node'));
  runPackage('tsc', ['-p', 'src/js']);
}
