// Formulas as data. One formula is shown twice: in symbols, then with each quantity's value put in.

export type Operator =
  | 'plus'
  | 'minus'
  | 'times'
  | 'over'
  | 'power'
  | 'root'
  | 'abs'
  | 'call'
  | 'sum'
  | 'sub'
  | 'hat'
  | 'bar'
  | 'transpose'
  | 'exceeds';

export type Expression =
  /** A constant of the formula. */
  | number
  | { kind: 'value'; value: number | null }
  /** A value as it is displayed, such as `-1.5e-7`. */
  | { kind: 'numeral'; text: string }
  | { kind: 'letter' | 'bold' | 'text'; text: string }
  /** Stands for terms or entries that there is no room for. */
  | { kind: 'ellipsis' }
  | { kind: 'matrix'; rows: Expression[][] }
  | { kind: Operator; operands: Expression[] }
  | Quantity;

/** A number or matrix from the engine. One that has a `step` can be explained in its turn. */
export interface Quantity {
  kind: 'quantity';
  symbol: Expression;
  value: Expression;
  step?: () => Step;
}

export interface Step {
  /** Also identifies the step among those of one working. */
  title: string;
  explanation: string;
  formula?: Expression;
  /** The formula with numbers in, where that is more than putting in its quantities' values. `null` leaves it out. */
  worked?: Expression | null;
  /** Quantities that it rests on, beyond those in its formula. */
  uses?: Quantity[];
  /** For a tail probability: an upper bound on its relative change per relative change in the statistic. */
  maxElasticity?: number;
}

const operation =
  (kind: Operator) =>
  (...operands: Expression[]): Expression => ({ kind, operands });

export const plus = operation('plus');
export const minus = operation('minus');
export const times = operation('times');
export const over = operation('over');
export const power = operation('power');
export const root = operation('root');
export const abs = operation('abs');
export const sum = operation('sum');
export const sub = operation('sub');
export const hat = operation('hat');
export const bar = operation('bar');
export const transpose = operation('transpose');
export const exceeds = operation('exceeds');

export const letter = (text: string): Expression => ({ kind: 'letter', text });
export const bold = (text: string): Expression => ({ kind: 'bold', text });
export const text = (text: string): Expression => ({ kind: 'text', text });
export const call = (name: string, argument: Expression): Expression => ({
  kind: 'call',
  operands: [text(name), argument],
});
/** The diagonal matrix of a vector, or the diagonal of a square matrix. */
export const diag = (operand: Expression) => call('diag', operand);
export const squared = (base: Expression) => power(base, 2);
export const ellipsis: Expression = { kind: 'ellipsis' };

export const value = (number: number | null | undefined): Expression => ({
  kind: 'value',
  value: number === undefined || Number.isNaN(number) ? null : number,
});

export function quantity(symbol: Expression, amount: Expression | null | undefined, step?: () => Step): Quantity {
  return { kind: 'quantity', symbol, value: typeof amount === 'object' && amount ? amount : value(amount), step };
}

/** The value of a scalar quantity; `NaN` if it is undefined. */
export const getNumber = ({ value }: Quantity) =>
  (typeof value === 'object' && value.kind === 'value' ? value.value : null) ?? Number.NaN;

/** Indexes to show, with `null` for each run that is left out. */
export type Shown = (number | null)[];

export const matrix = (
  rows: Shown,
  columns: Shown,
  entry: (row: number, column: number) => Expression,
): Expression => ({
  kind: 'matrix',
  rows: rows.map((row) => columns.map((column) => (row === null || column === null ? ellipsis : entry(row, column)))),
});

export const vector = (rows: Shown, entry: (row: number) => Expression) => matrix(rows, [0], entry);

/** A sum written out term by term. */
export const series = (shown: Shown, term: (at: number) => Expression) =>
  plus(...shown.map((at) => (at === null ? ellipsis : term(at))));

export function quantitiesIn(expression: Expression): Quantity[] {
  if (typeof expression === 'number') return [];
  if (expression.kind === 'quantity') return [expression];
  return 'operands' in expression ? expression.operands.flatMap(quantitiesIn) : [];
}

/** The expression with each quantity replaced by its symbol or its value. */
export function spelled(expression: Expression, by: 'symbol' | 'value'): Expression {
  if (typeof expression === 'number') return expression;
  if (expression.kind === 'quantity') return spelled(expression[by], by);
  if (!('operands' in expression)) return expression;
  return { kind: expression.kind, operands: expression.operands.map((operand) => spelled(operand, by)) };
}
