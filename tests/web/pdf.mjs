// Compiles LaTeX and reads PDFs with the real programs.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensurePdflatex, ensurePdftotext } from '../../scripts/latex.mjs';

const [pdflatex, pdftotext] = [ensurePdflatex(), ensurePdftotext()];

export const REQUIRES_PDF_TOOLS = { skip: !(pdflatex && pdftotext) && 'pdflatex or pdftotext is not installed' };

/** The text that lies on the pages, in the order of drawing. */
export const extractText = (pdf) =>
  execFileSync(pdftotext, ['-raw', '-', '-'], { input: pdf, encoding: 'utf8', maxBuffer: 2 ** 26 });

/** The PDF of `body` in an `article` with no package. Fails on an error, an overfull box or a missing glyph. */
export function compileLatex(body, classOptions = '10pt') {
  const directory = mkdtempSync(join(tmpdir(), 'betahat-latex-'));
  try {
    const source = `\\documentclass[${classOptions}]{article}\n\\begin{document}\n${body}\n\\end{document}\n`;
    writeFileSync(join(directory, 'tables.tex'), source);
    const flags = ['-interaction=batchmode', '-halt-on-error', '-no-shell-escape'];
    const { status } = spawnSync(pdflatex, [...flags, 'tables.tex'], { cwd: directory });
    const log = readFileSync(join(directory, 'tables.log'), 'utf8');
    assert.equal(log.match(/^(!|Overfull|Missing character|LaTeX Warning: Float too large).*\n.*/gm), null);
    assert.equal(status, 0);
    return readFileSync(join(directory, 'tables.pdf'));
  } finally {
    rmSync(directory, { recursive: true });
  }
}
