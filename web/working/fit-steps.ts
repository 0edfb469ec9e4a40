// From the data to the estimates and the residuals.
import {
  bold,
  diag,
  type Expression,
  hat,
  letter,
  matrix,
  minus,
  plus,
  power,
  type Quantity,
  quantity,
  series,
  sub,
  sum,
  text,
  times,
  transpose,
  value,
  vector,
} from './expression.js';
import type { Facts } from './facts.js';

export const isWeighted = ({ model }: Facts) => model.options.weights !== null;
export const hasOffset = ({ sample }: Facts) => sample.design.offset !== null;
export const isRobust = ({ model }: Facts) => model.options.standardErrors !== 'classical';

export const ofRow = (name: string) => sub(letter(name), letter('i'));

/** A row's weight, as a factor of a product; nothing in an unweighted model. */
export const rowWeight = (facts: Facts, row?: number): Expression[] =>
  isWeighted(facts) ? [row === undefined ? ofRow('w') : value(facts.sample.design.weights?.[row])] : [];

/** Coefficients are numbered from 0 where the first is the intercept, as in textbooks. */
export const numberOf = ({ intercept }: Facts, index: number) => (intercept ? index : index + 1);

export const gramName = (facts: Facts) => (isWeighted(facts) ? 'X′WX' : 'X′X');

function rowsShown({ rows, sample, model }: Facts): string {
  const numbers = rows.map((row) => (row === null ? '…' : sample.rowNumbers[row])).join(', ');
  return rows.includes(null) ? `Of the ${model.n} rows used, these are rows ${numbers}.` : `These are rows ${numbers}.`;
}

function columnsShown({ columns, model }: Facts): string {
  const names = columns.map((column) => (column === null ? '…' : model.coefficients[column].term)).join(', ');
  const dropped = model.coefficients.some(({ estimate }) => estimate === null);
  return `${names}${dropped ? ' (terms that could not be estimated are left out)' : ''}`;
}

export function design(facts: Facts): Quantity {
  const { rows, columns, sample } = facts;
  const entries = matrix(rows, columns, (row, column) => value(sample.design.columns[column][row]));
  return quantity(bold('X'), entries, () => ({
    title: 'The design matrix X',
    explanation: `One row for each observation, and one column for each coefficient: ${columnsShown(facts)}. An intercept is a column of ones, and a level is 1 in its own rows and 0 elsewhere. ${rowsShown(facts)}`,
  }));
}

function perRow(facts: Facts, symbol: string, values: ArrayLike<number> | null, title: string, meaning: string) {
  const entries = vector(facts.rows, (row) => value(values?.[row]));
  return quantity(bold(symbol), entries, () => ({ title, explanation: `${meaning} ${rowsShown(facts)}` }));
}

export const response = (facts: Facts) =>
  perRow(facts, 'y', facts.sample.design.response, 'The response y', `The observed values of ${facts.model.response}.`);

const offset = (facts: Facts) =>
  perRow(facts, 'o', facts.sample.design.offset, 'The offset o', 'A part of the fit that is given, not estimated.');

function weights(facts: Facts): Quantity {
  const { rows, sample, model } = facts;
  const entries = matrix(rows, rows, (row, column) => value(row === column ? sample.design.weights?.[row] : 0));
  return quantity(bold('W'), entries, () => ({
    title: 'The weights W',
    explanation: `The values of ${model.options.weights} down the diagonal. ${rowsShown(facts)}`,
  }));
}

/** X′ times `right`, with the weights between them. */
const crossed = (facts: Facts, right: Expression) =>
  times(transpose(design(facts)), ...(isWeighted(facts) ? [weights(facts)] : []), right);

/** `crossed` with numbers, where every row is shown. W is written by its diagonal, which is far narrower. */
export function crossRows(facts: Facts, right: Expression, getWeight = (row: number) => rowWeight(facts, row)) {
  const { rows } = facts;
  if (rows.includes(null)) return null;
  const middle = getWeight(0).length > 0 ? [diag(vector(rows, (row) => times(...getWeight(row))))] : [];
  return times(transpose(design(facts)), ...middle, right);
}

function gram(facts: Facts): Quantity {
  const { columns, cross } = facts;
  const formula = crossed(facts, design(facts));
  const entries = matrix(columns, columns, (row, column) => value(cross.xtx[row][column]));
  return quantity(formula, entries, () => ({
    title: `The cross-products ${gramName(facts)}`,
    explanation: `Each entry multiplies two columns of X, row by row${isWeighted(facts) ? ' and by the row’s weight' : ''}, and adds up. Rows and columns are in the order ${columnsShown(facts)}.`,
    formula,
    worked: crossRows(facts, design(facts)),
  }));
}

export function inverse(facts: Facts): Quantity {
  const { columns, cross } = facts;
  const formula = power(gram(facts), -1);
  const entries = matrix(columns, columns, (row, column) => value(cross.xtxInverse[row][column]));
  return quantity(formula, entries, () => ({
    title: `The inverse of ${gramName(facts)}`,
    explanation:
      'It depends on the predictors, not on the response. Its diagonal is large where a column varies little, or is nearly a combination of the others.',
    formula,
  }));
}

function moments(facts: Facts): Quantity {
  const adjusted = hasOffset(facts) ? minus(response(facts), offset(facts)) : response(facts);
  const formula = crossed(facts, adjusted);
  const entries = vector(facts.columns, (row) => value(facts.cross.xty[row]));
  return quantity(formula, entries, () => ({
    title: 'The cross-products with the response',
    explanation: `Each entry multiplies one column of X by the response${hasOffset(facts) ? ' less the offset' : ''}, row by row${isWeighted(facts) ? ' and by the row’s weight' : ''}, and adds up.`,
    formula,
    worked: crossRows(facts, adjusted),
  }));
}

export function estimates(facts: Facts): Quantity {
  const entries = vector(facts.columns, (row) => value(facts.model.coefficients[row].estimate));
  return quantity(hat(bold('β')), entries, () => ({
    title: 'All the estimates',
    explanation: `These values make the ${isWeighted(facts) ? 'weighted ' : ''}sum of squared residuals as small as it can be. They are in the order ${columnsShown(facts)}.`,
    formula: times(inverse(facts), moments(facts)),
  }));
}

export function estimate(facts: Facts, index: number): Quantity {
  const { columns, cross, model } = facts;
  const { term, estimate } = model.coefficients[index];
  const number = numberOf(facts, index);
  const entry = sub(letter('c'), text(`${number},j`));
  return quantity(sub(hat(letter('β')), number), estimate, () => ({
    title: `The estimate for ${term}`,
    explanation: `Go along this term’s row of the inverse of ${gramName(facts)}, whose entries are the c’s. Multiply each by the matching cross-product with the response, and add up.`,
    formula: sum(times(entry, sub(moments(facts), letter('j')))),
    worked: series(columns, (at) => times(value(cross.xtxInverse[index][at]), value(cross.xty[at]))),
    uses: [estimates(facts)],
  }));
}

function fitted(facts: Facts): Quantity {
  const product = times(design(facts), estimates(facts));
  const entries = vector(facts.rows, (row) => value(facts.sample.fitted[row]));
  return quantity(hat(bold('y')), entries, () => ({
    title: 'The fitted values',
    explanation: `The equation, worked out for each row. ${rowsShown(facts)}`,
    formula: hasOffset(facts) ? plus(product, offset(facts)) : product,
  }));
}

export function residuals(facts: Facts): Quantity {
  const entries = vector(facts.rows, (row) => value(facts.sample.residual[row]));
  return quantity(bold('e'), entries, () => ({
    title: 'The residuals',
    explanation: `What was observed, less what the equation gives. ${rowsShown(facts)}`,
    formula: minus(response(facts), fitted(facts)),
  }));
}

export function leverages(facts: Facts): Quantity {
  const row = sub(bold('x'), letter('i'));
  const entries = vector(facts.rows, (at) => value(facts.sample.leverage[at]));
  const weighting = isWeighted(facts) ? [diag(vector(facts.rows, (index) => times(...rowWeight(facts, index))))] : [];
  const allRows = times(...weighting, diag(times(design(facts), inverse(facts), transpose(design(facts)))));
  return quantity(ofRow('h'), entries, () => ({
    title: 'The leverages',
    explanation: `How far each row’s predictors are from the rest, on a scale of 0 to 1. ${rowsShown(facts)}`,
    formula: times(...rowWeight(facts), transpose(row), inverse(facts), row),
    worked: facts.columns.includes(null) ? null : allRows,
  }));
}
