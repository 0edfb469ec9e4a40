import { compare, type SelectOptions, selectModels } from 'betahat';
import type { JobContext } from '../engine/session.js';
import type { Denominator } from './comparison-table.js';
import { testStyledHypothesis } from './styled-hypothesis.js';

const rowsAndCoding = ({ options: { weights, reference, exclude } }: JobContext) => ({ weights, reference, exclude });

export type SearchRequest = { formula: string } & Required<Pick<SelectOptions, 'method' | 'criterion'>>;

export const choosingJobs = {
  compare(context: JobContext, { formulas, denominator }: { formulas: string[]; denominator: Denominator }) {
    context.progress('Comparing the models');
    return { ...compare(context.table, formulas, { ...rowsAndCoding(context), denominator }), denominator };
  },
  testHypothesis: testStyledHypothesis,
  selectModels(context: JobContext, { formula, ...search }: SearchRequest) {
    context.progress('Searching among the models');
    return selectModels(context.table, formula, { ...rowsAndCoding(context), ...search });
  },
};
