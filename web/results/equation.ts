// The fitted equation, for the whole model and within each group.
import type { CoefficientMeaning, ModelDescription } from 'betahat';
import type { TableSpec } from '../tables/spec.js';
import { besideError } from './coefficients.js';
import type { Report } from './report.js';
import { plainLabel } from './styles.js';

export interface Summand {
  /** Empty for a first summand that is positive. */
  sign: '' | '+' | '−';
  size: string;
  factors: string;
}

export interface Equation {
  /** Empty for the whole model. */
  group: string;
  /** `null` where the group's line cannot be estimated. */
  summands: Summand[] | null;
}

function formatFactors({ variables }: ModelDescription, parts: CoefficientMeaning['parts']): string {
  const names = parts.map(({ variable, level, polyColumn }) => {
    const label = plainLabel(variables[variable]);
    if (level !== null) return `[${label} = ${level}]`;
    return polyColumn === null ? label : `${label}[${polyColumn}]`;
  });
  return names.join(' × ');
}

/** From the package's names for the groups' variables and coefficients, to the equation's. */
function mapGroupNames(description: ModelDescription): Map<string, string> {
  const { coefficients, variables } = description;
  const products = coefficients.map(({ parts }): [string, string] => {
    const numericParts = parts.filter(({ level }) => level === null);
    const labels = numericParts.map(({ variable, polyColumn }) => {
      const { label, degree } = variables[variable];
      return polyColumn === null || degree === 1 ? label : `${label}[${polyColumn}]`;
    });
    return [labels.join(':') || '(Intercept)', formatFactors(description, numericParts)];
  });
  return new Map([...variables.map((variable) => [variable.label, plainLabel(variable)] as const), ...products]);
}

export function equations({ model, description, style, names }: Report): Equation[] {
  const summand = (value: number, factors: string, show: (value: number) => string = style.number): Summand => ({
    sign: value < 0 ? '−' : '+',
    size: show(Math.abs(value)),
    factors,
  });
  const complete = (summands: Summand[]) =>
    [...summands, ...description.offsets.map((factors): Summand => ({ sign: '+', size: '', factors }))].map(
      (each, index): Summand => (index === 0 && each.sign === '+' ? { ...each, sign: '' } : each),
    );

  const whole = model.coefficients.flatMap(({ estimate, stdError }, index) => {
    if (estimate === null) return [];
    const factors = formatFactors(description, description.coefficients[index].parts);
    const named = style.name === 'minitab' && factors && !factors.includes('[') ? names[index] : factors;
    return [summand(estimate, named, besideError(style, stdError))];
  });
  const groupNames = mapGroupNames(description);
  const groups = description.groups.map(({ levels, coefficients }): Equation => {
    const summands = coefficients.flatMap(({ term, estimate }) =>
      estimate === null ? [] : [summand(estimate, groupNames.get(term) ?? term)],
    );
    return {
      group: levels.map(({ variable, level }) => `${groupNames.get(variable)} = ${level}`).join(', '),
      summands: summands.length === coefficients.length ? complete(summands) : null,
    };
  });
  return [{ group: '', summands: complete(whole) }, ...groups];
}

export const NOT_ESTIMABLE = 'cannot be estimated from these rows';
export const BRACKETS_KEY = 'A condition in square brackets counts 1 where it holds, and 0 elsewhere.';
export const hasIndicators = ({ description }: Report) => description.levels.some(Boolean);
export const equationCaption = ({ style }: Report) =>
  style.name === 'minitab' ? 'Regression Equation' : 'Fitted equation';

export function equationTable(report: Report): TableSpec {
  const left = plainLabel(report.description.response);
  const text = ({ summands }: Equation) => {
    const right = summands?.flatMap(({ sign, size, factors }) => [sign, size, factors]).filter(Boolean);
    return right ? `${left} = ${right.join(' ') || 0}` : NOT_ESTIMABLE;
  };
  return {
    caption: equationCaption(report),
    columns: [
      { label: 'Rows', text: true },
      { label: 'Equation', text: true },
    ],
    rows: equations(report).map((equation) => [equation.group || 'All', text(equation)]),
    footnotes: hasIndicators(report) ? [BRACKETS_KEY] : [],
  };
}
