// The model for data that has arrived or changed: the present one where it applies, or else a guess.
import { parseFormula, type Table } from 'betahat';
import { unlessRefused } from '../engine/refusal.js';
import { type JobContext, toFailure } from '../engine/session.js';
import type { State } from '../state/state.js';
import { findRowOfLevel } from './follow-edit.js';
import { resolveColumn } from './rename.js';
import { suggestFormula } from './suggest.js';

type Options = State['options'];

interface ModelRequest {
  isGuess: boolean;
  dropsUnknownOptions: boolean;
  replacesUnusableFormula: boolean;
}

function isUsable(formula: string, table: Table): boolean {
  try {
    parseFormula(formula, table);
    return true;
  } catch (error) {
    return Boolean(formula.trim()) && !['unknown-column', 'formula-syntax'].includes(toFailure(error).code);
  }
}

function dropUnknownOptions({ formula, options, table }: JobContext): Options {
  const variables = unlessRefused(() => parseFormula(formula, table))?.variables ?? [];
  const references = Object.entries(options.reference).filter(([key, level]) => {
    const column = resolveColumn(table, key);
    return column ? findRowOfLevel(column, level) >= 0 : variables.some(({ label }) => label === key);
  });
  const hasWeights = options.weights !== null && resolveColumn(table, options.weights)?.kind === 'numeric';
  return { ...options, weights: hasWeights ? options.weights : null, reference: Object.fromEntries(references) };
}

/** A typo in a column of the guess is reported, not avoided by guessing another model. */
function hasColumnProblem(formula: string, table: Table): boolean {
  const structure = unlessRefused(() => parseFormula(formula, table));
  const used = new Set(structure && [structure.response, ...structure.variables].flatMap(({ columns }) => columns));
  return table.columns.some(({ name, problem }) => problem && used.has(name));
}

export const modelJobs = {
  chooseModel(context: JobContext, request: ModelRequest): { formula: string; options: Options; isGuess: boolean } {
    const { formula, options, table } = context;
    const isNewData = request.replacesUnusableFormula;
    if (request.isGuess) {
      const keepsGuess = !isNewData && hasColumnProblem(formula, table);
      return { formula: keepsGuess ? formula : suggestFormula(table), options, isGuess: true };
    }
    if (isNewData && !isUsable(formula, table)) {
      return { formula: suggestFormula(table), options: { ...options, weights: null, reference: {} }, isGuess: true };
    }
    return { formula, options: request.dropsUnknownOptions ? dropUnknownOptions(context) : options, isGuess: false };
  },
};
