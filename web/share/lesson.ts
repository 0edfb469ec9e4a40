// The calculator as one HTML file. The build writes it empty; "Save as lesson" writes it with a state and its tables.
import browserCheck from 'betahat-browser-check';
import { NOTICE_ID } from '../embed/browser-support.js';
import type { State } from '../state/state.js';
import { escapeHtml } from '../tables/markup.js';
import { stateElement } from './lesson-state.js';

export const TABLES_ID = 'betahat-tables';
/** More than this is left to the calculator, which pages through it. */
const MOST_DATA_SHOWN = 100_000;

/** Whatever the file holds, the browser lets it load nothing and send nothing. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  'worker-src blob:',
  'img-src data: blob:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const STYLE = `#${TABLES_ID}{max-width:56em;margin:0 auto;padding:0 1em 2em;font:1rem/1.5 system-ui,sans-serif}
#${TABLES_ID} pre{tab-size:16}`;

export interface Lesson {
  title: string;
  state: State;
  /** HTML. */
  tables: string;
}

function withoutScripts({ title, state: { data, view }, tables }: Lesson): string {
  const showData = view.panels.includes('data') && data.text && data.text.length <= MOST_DATA_SHOWN;
  return `<main id="${TABLES_ID}">
<h1>${escapeHtml(title)}</h1>
<p><em id="${NOTICE_ID}">These are the saved results. To explore them, download this file and open it in a browser.</em></p>
${tables}
${showData ? `<details><summary>Data</summary><pre>\n${escapeHtml(data.text)}</pre></details>` : ''}
</main>`;
}

/** `program` is the script of web/embed/whole-page.ts, which the build has made safe to place in HTML. */
export function singleFile(program: string, lesson?: Lesson): string {
  const needsScripts = `<p id="${NOTICE_ID}"><noscript>This calculator runs in your browser, and so needs JavaScript.</noscript></p>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
${lesson ? stateElement(lesson.state) : ''}
<title>${escapeHtml(lesson?.title ?? 'betahat: multiple linear regression calculator')}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
${lesson ? withoutScripts(lesson) : ''}
<div id="betahat">${lesson ? '' : needsScripts}</div>
<script>${browserCheck}</script>
<script>${program}</script>
</body>
</html>
`;
}
