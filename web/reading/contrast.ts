// Works out which comparison a coefficient is. A reading is offered only when no other coefficient enters that comparison.
import type { Model, ModelDescription, Variable } from 'betahat';

/** One multiplicand of a design column. The powers of one data column share a `base`. */
export interface Factor {
  base: string;
  variable: Variable;
  power: number;
  /** The column enters the model at several powers. */
  curved: boolean;
  /** Which column of an orthogonal polynomial this is. */
  orthogonal: number | null;
  level: string | null;
  reference: string | null;
}

export interface Contrast {
  /** What is compared: a step in each numeric factor, and each level against its reference. */
  varied: Factor[];
  /** Levels with no reference in their term, within which the comparison is made. */
  within: Factor[];
  /** What must be 0, or at its reference level, for the other coefficients to drop out. */
  atBaseline: Factor[];
  /** Columns that may have any value, so long as it does not change. */
  heldFixed: string[];
}

const isRawPolynomial = ({ form, label }: Variable) => form === 'poly' && /\braw\s*=\s*T(RUE)?\s*\)$/.test(label);

const isWholePower = (variable: Variable) =>
  variable.form === 'column' ||
  isRawPolynomial(variable) ||
  (variable.form === 'power' && Number.isInteger(variable.degree) && (variable.degree ?? 0) > 0);

const overlap = (a: Variable, b: Variable) => a.columns.some((column) => b.columns.includes(column));

/** The factors of each coefficient's design column. */
export function factorsOf(description: ModelDescription): Factor[][] {
  const used = [...new Set(description.terms.flatMap((term) => term.variables))].map((at) => description.variables[at]);
  const curves = new Set(
    used.filter((variable) => {
      const family = used.filter((other) => overlap(variable, other));
      return family.length > 0 && family.every(isWholePower) && (family.length > 1 || isRawPolynomial(variable));
    }),
  );
  return description.coefficients.map(({ parts }) =>
    parts.map(({ variable: at, level, polyColumn }) => {
      const variable = description.variables[at];
      const curved = curves.has(variable);
      return {
        base: curved ? `powers of ${variable.columns[0]}` : variable.label,
        variable,
        power: curved ? (polyColumn ?? variable.degree ?? 1) : 1,
        curved,
        orthogonal: variable.form === 'poly' && !curved ? (polyColumn ?? 1) : null,
        level,
        reference: description.levels[at]?.[0] ?? null,
      };
    }),
  );
}

/** Whether the design column `other` changes in the comparison, before anything is put at its baseline. */
function enters(other: Factor[], { varied, within }: Pick<Contrast, 'varied' | 'within'>): boolean {
  const match = (factor: Factor) => other.find(({ base }) => base === factor.base);
  const changes = (factor: Factor) => {
    const found = match(factor);
    if (!found) return false;
    if (factor.level !== null) return found.level === factor.level || found.level === factor.reference;
    return found.power >= factor.power && found.orthogonal === factor.orthogonal;
  };
  return varied.every(changes) && within.every((factor) => (match(factor)?.level ?? factor.level) === factor.level);
}

function canVanish({ level, reference, variable }: Factor): boolean {
  return level !== null ? level !== reference : variable.form !== 'power' || (variable.degree ?? 0) > 0;
}

const repeatsBase = (factors: Factor[]) => new Set(factors.map(({ base }) => base)).size < factors.length;

/** Two different functions of one column cannot be set, or moved, apart from each other. */
const tied = (a: Factor, b: Factor) => a.base !== b.base && overlap(a.variable, b.variable);

/** Whether a level at the baseline may contradict another condition, as `I(x < 5)` being FALSE does `x` being 0. */
export const hasDependentConditions = ({ atBaseline }: Contrast) =>
  atBaseline.some((a) => a.level !== null && atBaseline.some((b) => tied(a, b)));

/** `null` where the coefficient has no meaning apart from the others. */
export function contrastOf(
  index: number,
  model: Model,
  description: ModelDescription,
  all: Factor[][],
): Contrast | null {
  const own = all[index];
  const isEstimated = (at: number) => model.coefficients[at].estimate !== null;
  const related = (factors: Factor[]) => factors.some((factor) => own.some(({ base }) => base === factor.base));
  // With an empty cell, which level absorbs which is an accident of the column order.
  if (all.some((factors, at) => !isEstimated(at) && factors.length > 1 && related(factors))) return null;
  // A nested factor has no one reference level, and its parents are compared at different levels of it.
  const nested = description.nestedVariables?.map((at) => description.variables[at]) ?? [];
  const hasNested = (factors: Factor[]) => factors.some(({ variable }) => nested.includes(variable));
  if (all.some((factors) => hasNested(factors) && (own.length === 0 || related(factors)))) return null;
  if (all.some((factors) => repeatsBase(factors) && related(factors))) return null;

  const sameTerm = all.filter((_, at) => description.coefficients[at].term === description.coefficients[index].term);
  const within = own.filter(
    (factor, at) => factor.level !== null && sameTerm.some((factors) => factors[at].level === factor.reference),
  );
  const varied = own.filter((factor) => !within.includes(factor));
  const others = all.filter((_, at) => at !== index && isEstimated(at)).sort((a, b) => a.length - b.length);
  if (own.some((factor) => [own, ...others].some((factors) => factors.some((other) => tied(factor, other)))))
    return null;

  const atBaseline: Factor[] = [];
  for (const other of others.filter((factors) => enters(factors, { varied, within }))) {
    const spare = other.filter(
      (factor) => canVanish(factor) && !own.some(({ base, power }) => base === factor.base && power >= factor.power),
    );
    if (spare.length === 0) return null;
    if (!spare.some((factor) => atBaseline.some(({ base }) => base === factor.base))) atBaseline.push(spare[0]);
  }
  const isOpaque = ({ variable }: Factor) => variable.form === 'other';
  if (atBaseline.some((a) => atBaseline.some((b) => tied(a, b) && !isOpaque(a) && !isOpaque(b)))) return null;

  const named = new Set([...own, ...atBaseline].flatMap(({ variable }) => variable.columns));
  const columns = new Set(others.flat().flatMap(({ variable }) => variable.columns));
  return { varied, within, atBaseline, heldFixed: [...columns].filter((column) => !named.has(column)) };
}
