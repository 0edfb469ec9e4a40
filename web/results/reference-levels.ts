// Which categories have a reference level. One that has a coefficient for every level, as in `0 + g`, has none.
import type { Model, ModelDescription } from 'betahat';
import { plainLabel } from './styles.js';

/** The indexes of the terms that compare the levels of `variable` with its first level. */
export function listContrastTerms({ terms, levels, coefficients }: ModelDescription, variable: number): number[] {
  const firstLevel = levels[variable]?.[0];
  if (firstLevel === undefined) return [];
  const fullyCodedTerms = new Set(
    coefficients
      .filter(({ parts }) => parts.some((part) => part.variable === variable && part.level === firstLevel))
      .map(({ term }) => term),
  );
  return [...terms.keys()].filter((term) => terms[term].variables.includes(variable) && !fullyCodedTerms.has(term));
}

/** Such as `sex = F`, for each variable that has one reference level. */
export function describeReferenceLevels({ notes }: Model, description: ModelDescription): string[] {
  const { variables, terms, levels } = description;
  return variables.flatMap((variable, index) => {
    const contrastTerms = listContrastTerms(description, index);
    // This note gives the rule by which each group has its own reference level.
    const variesByGroup = notes.some(
      ({ code, message }) => code === 'nested-reference' && message.startsWith(`${variable.label} `),
    );
    if (contrastTerms.length === 0 || variesByGroup) return [];
    const mainTerm = terms.findIndex((term) => term.variables.length === 1 && term.variables[0] === index);
    const scope = mainTerm < 0 || contrastTerms.includes(mainTerm) ? '' : ' (in interactions only)';
    return [`${plainLabel(variable)} = ${levels[index]?.[0]}${scope}`];
  });
}
