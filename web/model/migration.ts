// Rewrites a version 1 state to give the same models. There, `x:x` was `x`, `a/b` nested numbers, and totals above or
// among the data were rows.
import { parseFormula } from 'betahat';
import { unlessRefused } from '../engine/refusal.js';
import type { JobContext } from '../engine/session.js';
import type { View } from '../state/state.js';
import { draftOf, writeFormula } from './draft.js';

/** The entries of `view.choices` that hold formulas. */
const COMPARE_KEY = 'choosing.compare';
const SEARCH_KEY = 'choosing.search';

/** A formula whose meaning has not changed keeps its text. Throws if the formula does not parse against the table. */
function migrateFormula(formula: string, { table, options: { weights } }: JobContext): string {
  if (!formula.trim()) return formula;
  const stored = parseFormula(formula, table, { weights, formulaVersion: 1 });
  const current = unlessRefused(() => parseFormula(formula, table, { weights }));
  return JSON.stringify(current) === JSON.stringify(stored) ? formula : writeFormula(draftOf(stored));
}

function migrateExclusions({ table, options: { exclude } }: JobContext): number[] {
  const skipped = table.notes.find(({ code, rows }) => code === 'skipped-lines' && rows)?.rows ?? [];
  return exclude
    .filter((row) => !skipped.includes(row))
    .map((row) => row - skipped.filter((above) => above < row).length);
}

interface Migration {
  formula: string;
  exclude: number[];
  /** The entries of `view.choices` that hold formulas. */
  choices: View['choices'];
}

export const migrationJobs = {
  migrateState(context: JobContext, choices: View['choices']): Migration {
    const migrateDraft = (text: string): string => unlessRefused(() => migrateFormula(text, context)) ?? text;
    const migrated: View['choices'] = {};
    if (choices[COMPARE_KEY]) migrated[COMPARE_KEY] = choices[COMPARE_KEY].split('\n').map(migrateDraft).join('\n');
    if (choices[SEARCH_KEY]) migrated[SEARCH_KEY] = migrateDraft(choices[SEARCH_KEY]);
    return {
      formula: migrateFormula(context.formula, context),
      exclude: migrateExclusions(context),
      choices: migrated,
    };
  },
};
