// The oldest supported browsers. Every build targets them, and the messages for older ones name them.

const MIN_VERSIONS = {
  // Earlier versions refuse to compile over 4 KB of WebAssembly synchronously on the main thread.
  Chrome: '115',
  Edge: '115',
  // Array.prototype.toSorted.
  Firefox: '115',
  // WebAssembly SIMD, CompressionStream, constructed style sheets and lookbehind assertions.
  Safari: '16.4',
};

const entries = Object.entries(MIN_VERSIONS);

/** esbuild's `target`. It lowers newer syntax, nested CSS included, but adds no missing API. */
export const BROWSER_TARGET = entries.map(([name, version]) => `${name.toLowerCase()}${version}`);

/** Completes "It needs …". */
export const SUPPORTED_BROWSERS = `${entries.map((entry) => entry.join(' ')).join(', ')} or later`;

/** esbuild's `define`. */
export const BROWSER_DEFINES = { SUPPORTED_BROWSERS: JSON.stringify(SUPPORTED_BROWSERS) };
