// Builds the forms that are one file each: the element, the widget and the whole page. The site serves them too.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder, packageLibraries } from './build-package.mjs';
import { siteFolder } from './build-site.mjs';
import { bundle } from './bundle-web.mjs';
import { noticesFor, packagesIn } from './notices.mjs';
import { root } from './shell.mjs';
import { BROWSER_TARGET } from './supported-browsers.mjs';

const dist = join(root, 'dist');
/** The element and the widget are one script each, which an unsupported browser must parse to show its message. */
const EMBED_TARGET = [...BROWSER_TARGET, 'es2018'];

/** pandoc and lessons put a script into HTML, where `<!--` would hide its end tag, and whose encoding may be any. */
const forHtml = (code) =>
  code.replace(
    /<(?=!--|\/script)|[\0\x80-\uffff]/gi,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

async function compile(entry, format, target = BROWSER_TARGET) {
  const { outputFiles, metafile } = await bundle({
    entryPoints: [entry],
    format,
    target,
    write: false,
    metafile: true,
    legalComments: 'none',
  });
  return { code: outputFiles[0].text, libraries: packagesIn(metafile) };
}

export async function buildEmbed() {
  const [element, widget, page, lesson, server] = await Promise.all([
    compile('web/embed/element.ts', 'iife', EMBED_TARGET),
    compile('web/embed/widget.ts', 'esm', EMBED_TARGET),
    compile('web/embed/whole-page.ts', 'iife'),
    compile('web/share/lesson.ts', 'esm'),
    compile('web/engine/serve.ts', 'esm'),
  ]);
  const libraries = [...packageLibraries(), ...[element, widget, page, server].flatMap((built) => built.libraries)];
  const notices = noticesFor(libraries, { brief: true }).replaceAll('*/', '* /');
  const signed = ({ code }) => forHtml(`${code}/*!\n${notices}*/\n`);
  // The name is how the script reads its own text, to write a lesson.
  const program = `(function wholePage() {${signed(page)}})()`;
  const { singleFile } = await import(`data:text/javascript,${encodeURIComponent(lesson.code)}`);

  const files = {
    'betahat-element.js': signed(element),
    'betahat-widget.js': signed(widget),
    'betahat.html': singleFile(program),
    'NOTICES.txt': noticesFor(libraries),
  };
  for (const [name, content] of Object.entries(files)) {
    for (const folder of [dist, siteFolder]) writeFileSync(join(folder, name), content);
  }
  writeFileSync(join(siteFolder, 'whole-page.js'), program);
  for (const name of ['element', 'widget']) {
    copyFileSync(join(root, 'web', 'embed', `${name}-types.d.ts`), join(packageFolder, 'types', `${name}.d.ts`));
  }
}
