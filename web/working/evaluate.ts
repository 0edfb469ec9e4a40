// Evaluates an expression from the text of its numbers. The result only decides digit counts, and is never displayed.
import {
  add,
  type Decimal,
  divide,
  exp,
  log,
  multiply,
  ONE,
  PI,
  parseDecimal,
  sqrt,
  subtract,
  toNumber,
  ZERO,
} from './decimal.js';
import type { Expression, Operator } from './expression.js';

/** `null` is unknown: a symbol, an ellipsis, or anything computed from one. */
export type Entry = Decimal | null;

/** A scalar is a 1 × 1 matrix. */
export type Matrix = Entry[][];

const UNKNOWN: Matrix = [[null]];

const isScalar = (matrix: Matrix) => matrix.length === 1 && matrix[0].length === 1;
const transposeMatrix = (matrix: Matrix) => matrix[0].map((_, column) => matrix.map((row) => row[column]));

const mapEntries = (matrix: Matrix, transform: (entry: Decimal) => Entry) =>
  matrix.map((row) => row.map((entry) => entry && transform(entry)));

const combineEntries = (a: Matrix, b: Matrix, combine: (a: Decimal, b: Decimal) => Decimal) =>
  a.map((row, i) =>
    row.map((entry, j) => {
      const other = b[i]?.[j] ?? null;
      return entry && other && combine(entry, other);
    }),
  );

function multiplyEntries(a: Entry, b: Entry): Entry {
  return a?.mantissa === 0n || b?.mantissa === 0n ? ZERO : a && b && multiply(a, b);
}

function multiplyMatrices(a: Matrix, b: Matrix): Matrix {
  if (isScalar(a)) return b.map((row) => row.map((entry) => multiplyEntries(a[0][0], entry)));
  if (isScalar(b)) return multiplyMatrices(b, a);
  const columns = transposeMatrix(b);
  return a.map((row) =>
    columns.map((column) =>
      row.map((entry, index) => multiplyEntries(entry, column[index])).reduce((x, y) => x && y && add(x, y)),
    ),
  );
}

/** Gauss–Jordan elimination. A cross-product matrix is positive definite, so it needs no pivoting. */
function invertMatrix(matrix: Matrix): Matrix {
  if (matrix.flat().includes(null)) return UNKNOWN;
  let rows = (matrix as Decimal[][]).map((row, i) => [...row, ...row.map((_, j) => (i === j ? ONE : ZERO))]);
  for (const i of rows.keys()) {
    const pivotRow = rows[i].map((entry) => divide(entry, rows[i][i]));
    rows = rows.map((row, index) =>
      index === i ? pivotRow : row.map((entry, j) => subtract(entry, multiply(row[i], pivotRow[j]))),
    );
  }
  return rows.map((row) => row.slice(matrix.length));
}

function raiseMatrix(base: Matrix, [[exponent]]: Matrix): Matrix {
  if (!exponent) return UNKNOWN;
  if (toNumber(exponent) === -1) return invertMatrix(base);
  if (toNumber(exponent) === 2) return multiplyMatrices(base, base);
  return mapEntries(base, (entry) => exp(multiply(exponent, log(entry))));
}

/** The diagonal matrix of a vector, or the diagonal of a square matrix as a vector. */
function computeDiagonal(matrix: Matrix): Matrix {
  if (matrix[0].length > 1) return matrix.map((row, i) => [row[i]]);
  return matrix.map(([entry], i) => matrix.map((_, j) => (i === j ? entry : ZERO)));
}

const FUNCTIONS: Record<string, ((argument: Matrix) => Matrix) | undefined> = {
  ln: (argument) => mapEntries(argument, log),
  exp: (argument) => mapEntries(argument, exp),
  diag: computeDiagonal,
};

const OPERATIONS: Partial<Record<Operator, (operands: Matrix[]) => Matrix>> = {
  plus: (operands) => operands.reduce((a, b) => combineEntries(a, b, add)),
  minus: (operands) => operands.reduce((a, b) => combineEntries(a, b, subtract)),
  times: (operands) => operands.reduce(multiplyMatrices),
  over: ([a, b]) => combineEntries(a, b, divide),
  power: ([base, exponent]) => raiseMatrix(base, exponent),
  root: ([operand]) => mapEntries(operand, sqrt),
  transpose: ([operand]) => transposeMatrix(operand),
};

function evaluateNode(expression: Expression): Matrix {
  if (typeof expression === 'number') return [[parseDecimal(expression)]];
  if (expression.kind === 'numeral') return /\d/.test(expression.text) ? [[parseDecimal(expression.text)]] : UNKNOWN;
  if (expression.kind === 'letter' && expression.text === 'π') return [[PI]];
  if (expression.kind === 'matrix') return expression.rows.map((row) => row.map((entry) => evaluateNode(entry)[0][0]));
  if (!('operands' in expression)) return UNKNOWN;
  const [name, argument] = expression.operands;
  if (expression.kind === 'call' && typeof name === 'object' && name.kind === 'text') {
    return FUNCTIONS[name.text]?.(evaluateNode(argument)) ?? UNKNOWN;
  }
  return OPERATIONS[expression.kind]?.(expression.operands.map(evaluateNode)) ?? UNKNOWN;
}

/** `null` where the arithmetic is undefined, as when rounding has made a divisor 0. */
export function evaluateExpression(expression: Expression): Matrix | null {
  try {
    return evaluateNode(expression);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
