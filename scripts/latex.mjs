// Finds the programs with which the tests make and read PDFs, installing them if there are none.
import { installFromDebian } from './installers.mjs';
import { findOnPath } from './shell.mjs';

function ensureProgram(name) {
  if (!findOnPath(name)) installFromDebian(['texlive-latex-base', 'poppler-utils']);
  return findOnPath(name);
}

/** The path of pdflatex: one on PATH, else Debian's when root, else `undefined`. */
export const ensurePdflatex = () => ensureProgram('pdflatex');

/** Likewise for Poppler's pdftotext. */
export const ensurePdftotext = () => ensureProgram('pdftotext');
