// The whole page as one classic script: the program of dist/betahat.html and of each lesson.
import { inlineLauncher } from '../engine/launch-inline.js';
import { TABLES_ID } from '../share/lesson.js';
import { isBrowserSupported } from './browser-support.js';
import { openPage } from './open-page.js';
import { adoptStyles } from './styles.js';

/** The function that scripts/build-embed.mjs wraps this script in, by which a lesson gets a copy of it. */
declare function wholePage(): void;

async function start(): Promise<void> {
  const onSite = document.currentScript?.hasAttribute('src') ?? false;
  adoptStyles(document);
  const store = await openPage({ launcher: inlineLauncher, onSite, program: async () => `(${wholePage})()` });
  const tables = document.getElementById(TABLES_ID);
  if (!tables) return;
  tables.remove();
  await store.settled();
  // Where WebAssembly is blocked, the saved tables are of more use than a calculator that cannot start.
  if (store.analysis.error?.code !== 'engine-failure') return;
  tables.append(Object.assign(document.createElement('p'), { textContent: store.analysis.error.message }));
  document.getElementById('betahat')?.replaceWith(tables);
}

if (isBrowserSupported()) start();
