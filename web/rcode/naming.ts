// How the script refers to the data's columns and levels.
import type { Column } from 'betahat';
import type { JobContext } from '../engine/session.js';
import { columnOf, valueOfLevel } from '../plots/columns.js';
import { levelsOf } from './data.js';
import { indexOfLevel } from './new-columns.js';
import { namesInR, numeral, quoted, unused, vector } from './syntax.js';

export interface Naming {
  /** The data frame. */
  frame: string;
  columns: Map<string, string>;
  /** The levels of a variable as an R vector, or `null` if it is numeric or R orders them as the model does. */
  formatLevels(variable: number): string | null;
  hasGaps(column: string): boolean;
  /** The level of `column` that a text in the formula stands for, which may differ in letter case. */
  spelling(column: string, text: string): string;
}

const isAscending = (values: number[]) => values.every((value, index) => index === 0 || value > values[index - 1]);

export function createNaming({ table, model, description }: JobContext, columns: Column[]): Naming {
  const names = namesInR(columns.map(({ name }) => name));
  const withGaps = new Set(columns.filter(({ values }) => values.includes(Number.NaN)).map(({ name }) => name));
  return {
    frame: unused('d', names.values()),
    columns: names,
    hasGaps: (name) => withGaps.has(name),
    spelling(name, text) {
      const { levels = [] } = columnOf(table, name);
      return levels[indexOfLevel(levels, text)] ?? text;
    },
    formatLevels(variable) {
      const levels = description.levels[variable];
      if (!levels) return null;
      const column = columnOf(table, description.variables[variable].columns[0]);
      const dataOrder = column.levels ? levelsOf(column, model) : [];
      if (levels.every((level) => dataOrder.includes(level))) {
        return isAscending(levels.map((level) => dataOrder.indexOf(level))) ? null : vector('', levels.map(quoted));
      }
      if (levels.includes('TRUE')) return levels[0] === 'TRUE' ? vector('', levels) : null;
      const values = levels.map((level) => (Number.isNaN(Number(level)) ? valueOfLevel(column, level) : Number(level)));
      return isAscending(values) ? null : vector('', values.map(numeral));
    },
  };
}
