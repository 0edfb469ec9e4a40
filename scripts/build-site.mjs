// Builds the static site. Every path in it is relative, so it works from any folder of any host.
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, LEGACY_SCRIPT_OPTIONS } from './bundle-web.mjs';
import { makeChunksRetryable } from './retryable-chunks.mjs';
import { root } from './shell.mjs';

export const siteFolder = join(root, 'dist', 'site');

export async function buildSite() {
  rmSync(siteFolder, { recursive: true, force: true });
  const [scripts] = await Promise.all([
    // One build, so that the page and the worker share the chunks that both need.
    bundle({
      entryPoints: { main: 'web/site/main.ts', worker: 'web/engine/worker.ts' },
      outdir: siteFolder,
      format: 'esm',
      splitting: true,
      metafile: true,
      write: false,
    }),
    bundle({ entryPoints: { fallback: 'web/embed/fallback.ts' }, outdir: siteFolder, ...LEGACY_SCRIPT_OPTIONS }),
    bundle({ entryPoints: { styles: 'web/styles/index.css' }, outdir: siteFolder }),
  ]);
  for (const [name, text] of await makeChunksRetryable(scripts, ['main.js', 'worker.js'])) {
    writeFileSync(join(siteFolder, name), text);
  }
  for (const name of ['index.html', 'icon.svg']) copyFileSync(join(root, 'web', 'site', name), join(siteFolder, name));
}
