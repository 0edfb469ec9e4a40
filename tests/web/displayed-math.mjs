// Evaluates the MathML of a step as a reader would, sharing no code with the page. Numbers are BigInt fixed point with
// enough decimal places that sums and products of displayed numbers are exact.
import assert from 'node:assert/strict';

const DECIMAL_PLACES = 160;
const ONE = 10n ** BigInt(DECIMAL_PLACES);
const abs = (x) => (x < 0n ? -x : x);
const multiply = (a, b) => (a * b) / ONE;
const divide = (a, b) => (a * ONE) / b;
const powerOfTen = (exponent) => 10n ** BigInt(DECIMAL_PLACES + exponent);
export const toNumber = (x) => Number(`${x}e-${DECIMAL_PLACES}`);

function parseDigits(text) {
  const [whole, fraction = ''] = text.split('.');
  return BigInt(whole + fraction) * powerOfTen(-fraction.length);
}

const PI = parseDigits('3.1415926535897932384626433832795028841971');

function sqrt(x) {
  let root = x + ONE;
  for (let next = (root + divide(x, root)) / 2n; next < root && next > 0n; next = (root + divide(x, root)) / 2n) {
    root = next;
  }
  return root;
}

function exp(x) {
  let total = 0n;
  for (let term = ONE, order = 1n; term !== 0n; term = multiply(term, x) / order++) total += term;
  return total;
}

function ln(x) {
  if (abs(x - ONE) > ONE / 4n) return 2n * ln(sqrt(x));
  let total = 0n;
  for (let term = x - ONE, order = 1n; term !== 0n; term = multiply(term, ONE - x)) total += term / order++;
  return total;
}

// A value is a matrix, whose entries are `undefined` for a symbol or an ellipsis.
const UNKNOWN = [[undefined]];
const lift =
  (operation) =>
  (...entries) =>
    entries.includes(undefined) ? undefined : operation(...entries);
const entrywise = (operation) => (a, b) => a.map((row, i) => row.map((x, j) => lift(operation)(x, b[i]?.[j])));
const add = entrywise((x, y) => x + y);
const subtract = entrywise((x, y) => x - y);
const applyToScalar = (operation, [[x]]) => [[lift(operation)(x)]];
const multiplyEntries = (x, y) => (x === 0n || y === 0n ? 0n : lift(multiply)(x, y));

function multiplyMatrices(a, b) {
  if (a.flat().length === 1) return b.map((row) => row.map((x) => multiplyEntries(a[0][0], x)));
  if (b.flat().length === 1) return multiplyMatrices(b, a);
  assert.equal(a[0].length, b.length, 'matrix dimensions do not conform');
  const sumEntries = (entries) => entries.reduce((total, x) => lift((p, q) => p + q)(total, x));
  return a.map((row) => b[0].map((_, j) => sumEntries(row.map((x, k) => multiplyEntries(x, b[k][j])))));
}

/** By the sweep operator. */
function invert(matrix) {
  if (matrix.flat().includes(undefined)) return UNKNOWN;
  const sweep = (m, k) =>
    m.map((row, i) =>
      row.map((x, j) => {
        if (i === k) return divide(j === k ? ONE : x, m[k][k]);
        return j === k ? -divide(x, m[k][k]) : x - (row[k] * m[k][j]) / m[k][k];
      }),
    );
  return [...matrix.keys()].reduce(sweep, matrix);
}

function raise(base, [[exponent]]) {
  if (exponent === undefined) return UNKNOWN;
  if (exponent === -ONE) return invert(base);
  if (exponent % ONE !== 0n) return applyToScalar((x) => exp(multiply(exponent, ln(x))), base);
  const count = abs(exponent / ONE);
  const raiseWhole = (x) => (x ** count * ONE) / ONE ** count;
  return applyToScalar((x) => (exponent < 0n ? divide(ONE, raiseWhole(x)) : raiseWhole(x)), base);
}

const FUNCTIONS = {
  ln: (x) => applyToScalar(ln, x),
  exp: (x) => applyToScalar(exp, x),
  diag: (m) => m.map((row, i) => (row.length > 1 ? [row[i]] : m.map((_, j) => (i === j ? row[0] : 0n)))),
};

function parseMarkup(markup) {
  const stack = [{ children: [] }];
  for (const [, closing, tag, text] of markup.matchAll(/<(\/?)(\w+)[^>]*>|([^<]+)/g)) {
    if (text) stack.at(-1).text = text;
    else if (closing) stack.pop();
    else {
      const element = { tag, children: [] };
      stack.at(-1).children.push(element);
      stack.push(element);
    }
  }
  return stack[0].children;
}

const getText = ({ text = '', children }) => text + children.map(getText).join('');
const findAll = (element, tag) =>
  element.tag === tag ? [element] : element.children.flatMap((child) => findAll(child, tag));

function evaluateRow(elements) {
  const signs = elements.map(({ tag, text }) => (tag === 'mo' ? text : null));
  if (signs[0] === '=') return evaluateRow(elements.slice(1));
  if (signs[0] === '(') return evaluateRow(elements.slice(1, -1));
  if (signs[0] === '√') return applyToScalar(sqrt, evaluateRow(elements.slice(1)));
  if (signs[1] === '\u2061') return FUNCTIONS[elements[0].text]?.(evaluate(elements[2])) ?? UNKNOWN;
  for (const operators of [
    { '+': add, '−': subtract },
    { '×': multiplyMatrices, '\u2062': multiplyMatrices },
  ]) {
    const index = signs.findLastIndex((sign) => sign in operators);
    if (index < 0) continue;
    const left = index === 0 ? [[0n]] : evaluateRow(elements.slice(0, index));
    return operators[signs[index]](left, evaluateRow(elements.slice(index + 1)));
  }
  return elements.length === 1 ? evaluate(elements[0]) : UNKNOWN;
}

function evaluate({ tag, text, children }) {
  if (tag === 'mn') return [[/^\d/.test(text) ? parseDigits(text) : undefined]];
  if (tag === 'mi' && text === 'π') return [[PI]];
  if (tag === 'mrow') return evaluateRow(children);
  if (tag === 'mfrac') return entrywise(divide)(...children.map(evaluate));
  if (tag === 'msup') return raise(...children.map(evaluate));
  if (tag === 'msqrt') return applyToScalar(sqrt, evaluateRow(children));
  if (tag === 'mtable') return children.map((row) => row.children.map((cell) => evaluateRow(cell.children)[0][0]));
  return UNKNOWN;
}

/** `markup` is what `Equation` renders. Each side is one `mrow`. */
export const parseSides = (markup) =>
  parseMarkup(markup).map(({ children }) => ({
    tag: 'mrow',
    children: children.flatMap((math) => math.children).filter(({ text }, index) => index > 0 || text !== '='),
  }));

export const listNumerals = (side) => findAll(side, 'mn').map(getText);
export const evaluateSide = (side) => evaluate(side).map((row) => row.map(lift(toNumber)));

/** Trailing zeros are not displayed, so the unit is that of `digits` digits, or of the last displayed if it is finer. */
function getUnit(cell, expected, digits) {
  if (expected === 0n) return powerOfTen(1 - digits);
  const unit = 10n ** BigInt(String(abs(expected)).length - digits);
  return getText(cell).includes('×') || unit < ONE ? unit : ONE;
}

/**
 * Asserts that the side before the result gives the result, to one unit in the last of `digits` significant digits.
 * Returns how many entries could be recomputed.
 */
export function assertMultipliesOut(sides, digits, message) {
  if (sides.length < 2) return 0;
  const [operands, result] = sides.slice(-2);
  const cells = findAll(result, 'mtd');
  const actual = evaluate(operands).flat();
  let checkedCount = 0;
  for (const [index, expected] of evaluate(result).flat().entries()) {
    if (expected === undefined || actual[index] === undefined) continue;
    assert.ok(
      abs(actual[index] - expected) <= getUnit(cells[index] ?? result, expected, digits),
      `${message}: ${getText(operands)} gives ${toNumber(actual[index])}, but ${toNumber(expected)} is displayed`,
    );
    checkedCount++;
  }
  return checkedCount;
}

/** For `P(T > |t|)`, `P(Z > |z|)` or `P(F > f)`: the distribution, its df and the statistic. Otherwise `null`. */
export function readTailProbability(side) {
  const comparison = (function find(element) {
    if (['>', '&gt;'].includes(element.children[1]?.text)) return element.children;
    return element.children.map(find).find(Boolean);
  })(side);
  if (!comparison) return null;
  const [variable, , bound] = comparison;
  const [[statistic]] = evaluateSide(bound.children[0]?.text === '|' ? bound.children[1] : bound);
  return { distribution: getText(variable)[0], df: listNumerals(variable).map(Number), statistic };
}
