import type { Coefficient } from 'betahat';
import { counted, levelText, significant } from '../tables/format.js';
import { type Cell, type ColumnSpec, numberCell, type TableSpec } from '../tables/spec.js';
import type { CoefficientField } from '../working/target.js';
import { describeReferenceLevels } from './reference-levels.js';
import { notesOn, type Report } from './report.js';
import type { Style } from './styles.js';

export const MORE_COLUMNS = 'coefficients.more';

const STARS = [
  [0.001, '***'],
  [0.01, '**'],
  [0.05, '*'],
  [0.1, '.'],
] as const;

export const stars = (p: number | null) => (p === null ? '' : (STARS.find(([level]) => p <= level)?.[1] ?? ''));
export const STARS_COLUMN: ColumnSpec = { label: 'Signif.', text: true };
export const STARS_KEY = `Signif. codes: ${STARS.map(([level, mark]) => `‘${mark}’ ${level}`).join(', ')}.`;

/** Minitab gives a standard error three digits, and its coefficient as many decimals. */
export function besideError(style: Style, stdError: number | null): (value: number | null) => string {
  if (style.name !== 'minitab' || !stdError) return style.number;
  const decimals = /^\d+(?:\.(\d+))?$/.exec(significant(stdError, Math.max(3, style.digits - 2)));
  return decimals ? (value) => value?.toFixed(decimals[1]?.length ?? 0) ?? style.number(value) : style.number;
}

function chooseColumns({ model, style, choices }: Report): [CoefficientField, ColumnSpec][] {
  const { distribution: t, confidenceLevel } = model.options;
  const [estimate, stdError, statistic, pValue] = {
    textbook: ['Estimate', 'Std. error', t, 'p-value'],
    minitab: ['Coef', 'SE Coef', `${t.toUpperCase()}-Value`, 'P-Value'],
    r: ['Estimate', 'Std. Error', `${t} value`, `Pr(>|${t}|)`],
  }[style.name];
  const more = choices[MORE_COLUMNS] === 'on';
  const group = `${levelText(confidenceLevel)} CI`;
  const columns: [CoefficientField, ColumnSpec, shown: boolean][] = [
    ['estimate', { label: estimate }, true],
    ['stdError', { label: stdError }, true],
    ['statistic', { label: statistic }, true],
    ['pValue', { label: pValue }, true],
    ['lower', { label: 'Lower', group }, more || style.name === 'textbook'],
    ['upper', { label: 'Upper', group }, more || style.name === 'textbook'],
    ['vif', { label: 'VIF' }, more || style.name === 'minitab'],
    ['standardizedEstimate', { label: 'Standardized' }, more],
  ];
  return columns.filter(([, , shown]) => shown).map(([field, column]) => [field, column]);
}

function footnotes({ model, description, style }: Report): string[] {
  const { options } = model;
  const references = describeReferenceLevels(model, description);
  return [
    references.length > 0 && `Reference ${references.length > 1 ? 'levels' : 'level'}: ${references.join('; ')}.`,
    options.standardErrors !== 'classical' && `Standard errors are robust (${options.standardErrors}).`,
    options.exclude.length > 0 && `The fit omits ${counted(options.exclude.length, 'row')} by choice.`,
    options.weights !== null && `Rows are weighted by ${options.weights}.`,
    style.name === 'r' && STARS_KEY,
  ].filter((line) => line !== false);
}

export function coefficientsTable(report: Report): TableSpec {
  const { model, description, style, names } = report;
  const chosen = chooseColumns(report);
  const columns = [{ label: 'Term', text: true }, ...chosen.map(([, column]) => column)];
  const afterP = chosen.findIndex(([field]) => field === 'pValue') + 2;
  if (style.name === 'r') columns.splice(afterP, 0, STARS_COLUMN);

  function cells(coefficient: Coefficient, row: number): Cell[] {
    const shows: Partial<Record<CoefficientField, Style['p']>> = {
      statistic: style.statistic,
      pValue: style.p,
      vif: style.statistic,
      standardizedEstimate: style.number,
    };
    const numbers = chosen.map(([field]) => {
      const ofSlopesAlone = field === 'vif' || field === 'standardizedEstimate';
      if (ofSlopesAlone && description.coefficients[row].term === null) return '';
      const show = shows[field] ?? besideError(style, coefficient.stdError);
      return numberCell(coefficient[field], show, { table: 'coefficients', row, field });
    });
    const line = [names[row], ...numbers];
    if (style.name === 'r') line.splice(afterP, 0, stars(coefficient.pValue));
    return line;
  }

  return {
    caption: 'Coefficients',
    columns,
    rows: model.coefficients.map(cells),
    notes: notesOn('coefficients', model.notes),
    footnotes: footnotes(report),
  };
}
