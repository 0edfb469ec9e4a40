import type { ModelDescription } from 'betahat';

const LOGICAL_LEVELS = ['FALSE', 'TRUE'];

/**
 * The levels of a factor that reads the column, so that the model predicts only at values that it has seen. A comparison
 * such as `I(hp > 120)` is not one: it takes any number. `isComputed` marks levels that are not the column's own values.
 */
export function findFactorLevels({ variables, levels }: ModelDescription, columnName: string) {
  const factors = variables.flatMap(({ columns, form }, index) => {
    const own = levels[index];
    const isFactor = own && columns.includes(columnName) && !own.every((level) => LOGICAL_LEVELS.includes(level));
    return isFactor ? [{ levels: own, isComputed: form !== 'factor' }] : [];
  });
  return factors.find(({ isComputed }) => !isComputed) ?? factors.at(0);
}
