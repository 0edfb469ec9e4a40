// Takes the place of `import()` in the site's files; see scripts/retryable-chunks.mjs.

const failureCounts = new Map<string, number>();
const modules = new Map<string, Promise<unknown>>();

/** After a failure, the next call uses a new URL, since the browser may have cached the failure under the old one. */
export function importChunk(path: string): Promise<unknown> {
  const failureCount = failureCounts.get(path) ?? 0;
  const module =
    modules.get(path) ??
    import(failureCount > 0 ? `${path}?retry=${failureCount}` : path).catch((cause) => {
      modules.delete(path);
      failureCounts.set(path, failureCount + 1);
      throw new Error('A part of the calculator could not be loaded. Check the connection.', { cause });
    });
  modules.set(path, module);
  return module;
}
