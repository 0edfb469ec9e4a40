// Modules and globals that scripts/bundle-web.mjs makes.

/** From scripts/supported-browsers.mjs. */
declare const SUPPORTED_BROWSERS: string;

/** esbuild bundles the module, and evaluates it on the first call. */
declare function require<Module>(path: string): Module;

/** web/embed/browser-check.ts as an ES5 script. */
declare module 'betahat-browser-check' {
  const script: string;
  export default script;
}

/** web/styles/index.css with all that it imports. */
declare module 'betahat-styles' {
  const css: string;
  export default css;
}

/** web/engine/serve.ts with all that it imports, as one function that refers to nothing outside itself. */
declare module 'betahat-server' {
  export default function serve(port: import('./engine/protocol.js').Port): void;
}

declare module '*.tsv' {
  const text: string;
  export default text;
}
