// What every build of web/ shares: esbuild's settings, and the modules of web/built-modules.d.ts.
import { root } from './shell.mjs';
import { BROWSER_DEFINES, BROWSER_TARGET } from './supported-browsers.mjs';

/** For a script that tells any browser that it is unsupported. esbuild cannot lower `const`, which IE 11 has. */
export const LEGACY_SCRIPT_OPTIONS = { format: 'iife', target: 'es5', supported: { 'const-and-let': true } };

export async function bundle(options) {
  // Imported late: on a fresh clone, esbuild is installed after this script has started.
  const { build } = await import('esbuild');
  return build({
    absWorkingDir: root,
    bundle: true,
    minify: true,
    target: BROWSER_TARGET,
    charset: 'utf8',
    loader: { '.tsv': 'text' },
    plugins: [builtModules],
    // Only a lower `target` raises it, and its `BigInt()` calls run only in supported browsers.
    logOverride: { bigint: 'silent' },
    ...options,
    define: { ...BROWSER_DEFINES, ...options.define },
  });
}

export async function bundleToText(entry, options) {
  const { outputFiles } = await bundle({ entryPoints: [entry], write: false, ...options });
  return outputFiles[0].text;
}

const makers = {
  'betahat-styles': async () => ({ contents: await bundleToText('web/styles/index.css'), loader: 'text' }),
  'betahat-browser-check': async () => ({
    contents: await bundleToText('web/embed/browser-check.ts', LEGACY_SCRIPT_OPTIONS),
    loader: 'text',
  }),
  'betahat-server': async ({ target }) => {
    const code = await bundleToText('web/engine/serve.ts', {
      format: 'iife',
      globalName: 'server',
      // Lowering it later would put esbuild's helpers outside the function, where a worker lacks them.
      target,
      // Emscripten reads it to find files beside the script, of which there are none.
      define: { 'import.meta.url': '"about:blank"' },
    });
    return { contents: `export default function (port) { ${code}; server.serve(port); }` };
  },
};

const builtModules = {
  name: 'built-modules',
  setup(build) {
    build.onResolve({ filter: /^betahat-(styles|browser-check|server)$/ }, ({ path }) => ({
      path,
      namespace: 'built',
    }));
    build.onLoad({ filter: /./, namespace: 'built' }, ({ path }) => makers[path](build.initialOptions));
  },
};
