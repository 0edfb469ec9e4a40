// Starts the engine from the site's own files.
import type { Launcher } from './protocol.js';

export const urlLauncher: Launcher = {
  startWorker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
  serveHere: async (port) => (await import('./serve.js')).serve(port),
};
