// How R codes a model's terms as columns.
import type { ModelDescription } from 'betahat';

const isSubset = (part: number[], whole: number[]) => part.every((variable) => whole.includes(variable));

/** Per term, its factors that have an indicator for every level, and not contrasts with the reference. */
function listIndicatorFactors({ terms, levels, intercept }: ModelDescription): number[][] {
  const factors = terms.map(({ variables }) => variables.filter((variable) => levels[variable]));
  const firstWithFactor = factors.findIndex(({ length }) => length > 0);
  return terms.map(({ variables }, term) =>
    factors[term].filter((factor, index) => {
      if (!intercept && term === firstWithFactor && index === 0) return true;
      const margin = variables.filter((other) => other !== factor);
      return margin.length > 0 && !terms.slice(0, term).some((earlier) => isSubset(margin, earlier.variables));
    }),
  );
}

/** Whether two terms span a common effect, as in `x + x:f:g`. Dropping the columns of either then keeps it. */
export function hasSharedEffect(description: ModelDescription): boolean {
  const indicators = listIndicatorFactors(description);
  const sets = description.terms.map(({ variables }) => variables);
  // A term also spans its margins over the factors that are coded by indicators.
  const required = sets.map((set, term) => set.filter((variable) => !indicators[term].includes(variable)));
  return sets.some((set, term) =>
    sets.slice(0, term).some((earlier, earlierTerm) => {
      const common = set.filter((variable) => earlier.includes(variable));
      return common.length > 0 && isSubset([...required[term], ...required[earlierTerm]], common);
    }),
  );
}

/** The factors that occur in every term of `nested`, and also without it. */
export function findParents({ terms, levels }: ModelDescription, nested: number): number[] {
  const sets = terms.map(({ variables }) => variables);
  const [own, others] = [true, false].map((expected) => sets.filter((set) => set.includes(nested) === expected));
  return own[0].filter(
    (other) => levels[other] && own.every((set) => set.includes(other)) && others.some((set) => set.includes(other)),
  );
}

/** Per term and variable, the levels or `poly()` columns that R multiplies. Any other variable has one `null`. */
function listCodedColumns(description: ModelDescription): (string | number | null)[][][] {
  const { terms, levels, coefficients } = description;
  const indicators = listIndicatorFactors(description);
  return terms.map(({ variables }, term) => {
    const own = coefficients.filter((coefficient) => coefficient.term === term);
    return variables.map(
      (variable, index) =>
        levels[variable]?.slice(indicators[term].includes(variable) ? 0 : 1) ?? [
          ...new Set(own.map(({ parts }) => parts[index].polyColumn)),
        ],
    );
  });
}

/**
 * Each coefficient's column in R's model matrix, from 1. R has a column for every combination of coded levels.
 * An index is NaN for the aliased coefficient that betahat keeps for a nested term which adds nothing, if R lacks it.
 */
export function listColumnIndexes(description: ModelDescription): number[] {
  const indexes = description.intercept ? [1] : [];
  let start = indexes.length + 1;
  for (const [term, coded] of listCodedColumns(description).entries()) {
    for (const { parts } of description.coefficients.filter((coefficient) => coefficient.term === term)) {
      const positions = parts.map(({ level, polyColumn }, index) => coded[index].indexOf(level ?? polyColumn));
      // The first variable varies fastest.
      const offset = positions.reduceRight((sum, position, index) => sum * coded[index].length + position, 0);
      indexes.push(positions.includes(-1) ? Number.NaN : start + offset);
    }
    start += coded.reduce((product, { length }) => product * length, 1);
  }
  return indexes;
}

/** R numbers variables by their first appearance, and that order sets the order of an interaction's columns. */
const listByAppearance = ({ terms }: ModelDescription) => [...new Set(terms.flatMap(({ variables }) => variables))];

/** The variables to name ahead of the terms: none, unless R would otherwise reorder an interaction's columns. */
export function listLeadingVariables(description: ModelDescription): number[] {
  const order = listByAppearance(description);
  const isReordered = listCodedColumns(description).some((coded, term) => {
    const wide = description.terms[term].variables.filter((_, index) => coded[index].length > 1);
    return wide.some((variable, index) => index > 0 && order.indexOf(variable) < order.indexOf(wide[index - 1]));
  });
  return isReordered ? order.toSorted((a, b) => a - b) : [];
}

/** Each variable's column in R's model frame, from 1. The response is the first. */
export function getFrameIndexes(description: ModelDescription): number[] {
  const order = [...listLeadingVariables(description), ...listByAppearance(description)];
  return description.variables.map((_, variable) => order.indexOf(variable) + 2);
}
