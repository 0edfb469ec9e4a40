// Decimal arithmetic for checking displayed numbers. Doubles would lose the digits whose loss is being measured.

/** `mantissa` × 10^`exponent`. */
export interface Decimal {
  mantissa: bigint;
  exponent: number;
}

/** Sums and products are exact. A quotient has at least this many digits. */
const QUOTIENT_DIGITS = 60;
const EXP_HALVING_COUNT = 10;
const EXP_TERM_COUNT = 30;

/** `source` must be finite. A number is read as its shortest decimal text. */
export function parseDecimal(source: string | number): Decimal {
  const [digits, exponent = 0] = String(source).split('e');
  const [whole, fraction = ''] = digits.split('.');
  return { mantissa: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

export const ZERO = parseDecimal(0);
export const ONE = parseDecimal(1);
export const PI = parseDecimal('3.14159265358979323846264338328');

export const toNumber = ({ mantissa, exponent }: Decimal) => Number(`${mantissa}e${exponent}`);

export function add(a: Decimal, b: Decimal): Decimal {
  if (a.exponent < b.exponent) return add(b, a);
  return { mantissa: a.mantissa * 10n ** BigInt(a.exponent - b.exponent) + b.mantissa, exponent: b.exponent };
}

export const subtract = (a: Decimal, b: Decimal) => add(a, { ...b, mantissa: -b.mantissa });

export const multiply = (a: Decimal, b: Decimal): Decimal => ({
  mantissa: a.mantissa * b.mantissa,
  exponent: a.exponent + b.exponent,
});

/** Throws a RangeError if `b` is 0. */
export function divide(a: Decimal, b: Decimal): Decimal {
  const shift = QUOTIENT_DIGITS + 2 + String(b.mantissa).length - String(a.mantissa).length;
  const scale = 10n ** BigInt(Math.abs(shift));
  const mantissa = shift < 0 ? a.mantissa / (b.mantissa * scale) : (a.mantissa * scale) / b.mantissa;
  return { mantissa, exponent: mantissa === 0n ? 0 : a.exponent - b.exponent - shift };
}

/** The double-precision `estimate` that starts a Newton step. Throws a RangeError if it is not finite. */
function parseEstimate(estimate: number): Decimal {
  if (!Number.isFinite(estimate)) throw new RangeError(`estimate must be finite, but is ${estimate}.`);
  return parseDecimal(estimate);
}

/** To about 30 digits, as are `exp` and `log`. */
export function sqrt(x: Decimal): Decimal {
  if (x.mantissa === 0n) return ZERO;
  const estimate = parseEstimate(Math.sqrt(toNumber(x)));
  return multiply(parseDecimal(0.5), add(estimate, divide(x, estimate)));
}

export function exp(x: Decimal): Decimal {
  const reduced = divide(x, parseDecimal(2 ** EXP_HALVING_COUNT));
  let total = ONE;
  for (let order = EXP_TERM_COUNT; order > 0; order--) {
    total = add(ONE, divide(multiply(total, reduced), parseDecimal(order)));
  }
  // Division by 1 truncates the mantissa.
  for (let count = 0; count < EXP_HALVING_COUNT; count++) total = divide(multiply(total, total), ONE);
  return total;
}

export function log(x: Decimal): Decimal {
  const estimate = parseEstimate(Math.log(toNumber(x)));
  return add(estimate, subtract(divide(x, exp(estimate)), ONE));
}
