// A browser may cache a failed import for the life of the document or worker, so a retry needs a new URL. A query gives
// a lazy chunk one, but not the chunks that it imports. Each lazy chunk is therefore made to import only loaded chunks.
import { basename } from 'node:path';
import { bundleToText } from './bundle-web.mjs';

/**
 * `build` is the result of a split build with `metafile` and without `write`, and `entryNames` are the files that a
 * document or worker starts from. Returns the text of each file to publish, by name.
 */
export async function makeChunksRetryable({ metafile, outputFiles }, entryNames) {
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const imports = new Map(Object.entries(metafile.outputs).map(([path, { imports }]) => [basename(path), imports]));
  const listImports = (name, kind) =>
    imports.get(name).flatMap((imported) => (imported.kind === kind ? [basename(imported.path)] : []));
  const listStaticClosure = (name) => [name, ...listImports(name, 'import-statement').flatMap(listStaticClosure)];

  const loader = await bundleToText('web/site/import-chunk.ts', { format: 'iife', globalName: 'chunkLoader' });
  const files = new Map();
  /** For each lazy chunk, the chunks that are loaded wherever it is imported. */
  const loadedChunks = new Map();
  for (const entryName of entryNames) {
    const closure = [...new Set(listStaticClosure(entryName))];
    for (const name of closure) {
      let text = texts.get(name);
      const lazyNames = new Set(listImports(name, 'dynamic-import'));
      for (const lazyName of lazyNames) {
        const call = `import("./${lazyName}")`;
        if (!text.includes(call)) throw new Error(`${name} does not contain ${call}.`);
        text = text.replaceAll(call, `chunkLoader.importChunk("./${lazyName}")`);
        loadedChunks.set(
          lazyName,
          closure.filter((chunk) => loadedChunks.get(lazyName)?.includes(chunk) ?? true),
        );
      }
      files.set(name, lazyNames.size > 0 ? loader + text : text);
    }
  }
  for (const [name, externals] of loadedChunks) files.set(name, await inlineImports(name, texts, externals));
  return files;
}

/** The chunk with all its static and dynamic imports bundled in, except `externals`. */
function inlineImports(name, texts, externals) {
  const plugin = {
    name: 'chunks',
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path }) =>
        externals.includes(basename(path)) ? { path, external: true } : { path: basename(path), namespace: 'chunk' },
      );
      build.onLoad({ filter: /./ }, ({ path }) => ({ contents: texts.get(path) }));
    },
  };
  return bundleToText(name, { format: 'esm', plugins: [plugin] });
}
