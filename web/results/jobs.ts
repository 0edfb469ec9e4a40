import {
  type Anova,
  anova,
  criticalValue,
  type Diagnostics,
  type FormulaStructure,
  type Model,
  type ModelDescription,
  parseFormula,
} from 'betahat';
import { outline, type TableOutline } from '../data/jobs.js';
import type { Failure } from '../engine/protocol.js';
import { type JobContext, toFailure } from '../engine/session.js';
import type { WorkingTarget } from '../working/target.js';
import type { TypedRows } from './new-rows.js';
import { type PredictionDetails, predictNewRows } from './predict-rows.js';
import { createRowsCsv } from './rows-csv.js';

const CRITICAL_LEVELS = [0.9, 0.95, 0.99, 0.999];

export type TermSums = Extract<WorkingTarget, { table: 'terms' }>['type'];

/** What the tables on show need besides the model. */
export interface Wanted {
  termSums: TermSums | null;
  diagnostics: boolean;
  predictions: TypedRows;
}

export interface Details extends PredictionDetails {
  terms?: Anova & { type: TermSums };
  diagnostics?: Pick<Diagnostics, 'predictedRSquared' | 'lackOfFit'>;
  critical: { level: number; t: number | null; z: number }[];
}

/** As far as the work got: a table may be read though the formula is wrong, and a formula parsed though it cannot be fitted. */
export interface Analysis {
  table?: TableOutline;
  structure?: FormulaStructure;
  model?: Model;
  description?: ModelDescription;
  details?: Details;
  error?: Failure;
}

function detail(context: JobContext, { termSums: type, diagnostics, predictions }: Wanted): Details {
  const { model } = context;
  const { dfResidual, options } = model;
  const levels = [...new Set([...CRITICAL_LEVELS, options.confidenceLevel])].sort((a, b) => a - b);
  const examined = diagnostics ? context.diagnostics() : undefined;
  return {
    terms: type ? { ...anova(model, { type }), type } : undefined,
    diagnostics: examined && { predictedRSquared: examined.predictedRSquared, lackOfFit: examined.lackOfFit },
    critical: levels.map((level) => ({
      level,
      t: dfResidual > 0 ? criticalValue(level, dfResidual) : null,
      z: criticalValue(level),
    })),
    ...predictNewRows(context, predictions),
  };
}

export const resultJobs = {
  analyse(context: JobContext, wanted: Wanted): Analysis {
    const analysis: Analysis = {};
    try {
      analysis.table = outline(context.table);
      analysis.structure = parseFormula(context.formula, context.table, { weights: context.options.weights });
      const { model, description } = context;
      return { ...analysis, model, description, details: detail(context, wanted) };
    } catch (error) {
      return { ...analysis, error: toFailure(error) };
    }
  },
  rowsCsv: createRowsCsv,
};
