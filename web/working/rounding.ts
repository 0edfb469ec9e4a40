// Chooses the digits of a step, so that its operands as displayed give its result to one unit in the last digit.
import { significant, withoutTrailingZeros } from '../tables/format.js';
import { parseDecimal, subtract, toNumber } from './decimal.js';
import { evaluateExpression } from './evaluate.js';
import type { Expression } from './expression.js';
import type { WorkedStep } from './steps.js';

/** Enough that a calculator, given a step's result, reaches the digits of the table. */
const SPARE_DIGITS = 2;
const MIN_RESULT_DIGITS = 3;
const MAX_RESULT_DIGITS = 15;
/** A tail probability magnifies the rounding of its statistic up to 1,500 times. */
const MAX_PROBABILITY_DIGITS = 12;
/** These identify any double. */
const MAX_OPERAND_DIGITS = 17;

/** An entry this far below the largest of its matrix may be rounding noise. */
const NOISE_RATIO = 1e-12;

export interface RoundedStep {
  /** With a numeral for each value. */
  sides: Expression[];
  /** Present if the result has fewer digits than were asked for, or the arithmetic is omitted. */
  caveat?: string;
}

const getExponent = (value: number) => Number(value.toExponential().split('e')[1]);

/** Never longer than the shortest text that identifies `value`, so 8.2 is not written 8.199999999999999. */
function formatValue(value: number, digits: number): string {
  const shortestDigits = Math.abs(value).toExponential().split('e')[0].replace('.', '').length;
  return withoutTrailingZeros(significant(value, Math.min(digits, shortestDigits)));
}

/** `scope` is the outermost matrix around the value, if there is one. */
function mapValues(
  expression: Expression,
  transform: (value: number, scope?: Expression) => Expression,
  scope?: Expression,
): Expression {
  if (typeof expression === 'number') return expression;
  if (expression.kind === 'value') return expression.value === null ? expression : transform(expression.value, scope);
  if (expression.kind === 'matrix') {
    const rows = expression.rows.map((row) => row.map((entry) => mapValues(entry, transform, scope ?? expression)));
    return { kind: 'matrix', rows };
  }
  if (!('operands' in expression)) return expression;
  return { ...expression, operands: expression.operands.map((operand) => mapValues(operand, transform, scope)) };
}

function listValues(expression: Expression): { value: number; scope?: Expression }[] {
  const values: ReturnType<typeof listValues> = [];
  mapValues(expression, (value, scope) => values.push({ value, scope }));
  return values;
}

const createNumeral = (text: string): Expression => ({ kind: 'numeral', text });

const roundValues = (expression: Expression, getDigits: (scope?: Expression) => number) =>
  mapValues(expression, (value, scope) => createNumeral(formatValue(value, getDigits(scope))));

/** The entries of a result, row by row; `null` for an ellipsis or an undefined value. */
function listEntries(result: Expression): (number | null)[] {
  const entries = typeof result === 'object' && result.kind === 'matrix' ? result.rows.flat() : [result];
  return entries.map((entry) => listValues(entry).find(({ value }) => Number.isFinite(value))?.value ?? null);
}

const getLargest = (entries: (number | null)[]) => Math.max(...entries.map((entry) => Math.abs(entry ?? 0)));

/** For each entry of `result`, its distance from what `operands` give; 0 where they do not determine it. */
function computeErrors(operands: Expression, result: Expression): number[] {
  const actual = evaluateExpression(operands)?.flat();
  return (evaluateExpression(result)?.flat() ?? []).map((expected, index) => {
    if (!expected) return 0;
    if (!actual) return Number.POSITIVE_INFINITY;
    const entry = actual[index];
    return entry ? Math.abs(toNumber(subtract(entry, expected))) : 0;
  });
}

/** A result as displayed, with one unit in the last digit of each entry. */
interface RoundedResult {
  expression: Expression;
  units: number[];
}

/** `keepsWholeDigits` follows the tables, which drop no digit before the decimal point. */
function roundResult(result: Expression, digits: number, keepsWholeDigits: boolean): RoundedResult {
  const format = (value: number) =>
    !keepsWholeDigits && Math.abs(value) >= 10 ** digits
      ? withoutTrailingZeros(value.toExponential(digits - 1).replace('e+', 'e'))
      : formatValue(value, digits);
  const entries = listEntries(result);
  // 0 has no significant digit, so it takes the decimal places of the largest entry, or of 1.
  const zeroExponent = Math.min(0, getExponent(getLargest(entries)));
  const units = entries.map((entry) => {
    const unit = 10 ** ((entry ? getExponent(entry) : zeroExponent) - digits + 1);
    return entry && !format(entry).includes('e') ? Math.min(unit, 1) : unit;
  });
  return { expression: mapValues(result, (value) => createNumeral(format(value))), units };
}

/** Sets to 0 the negligible entries that `operands` contradict, provided that they confirm every other entry. */
function removeNoise(result: Expression, operands: Expression): Expression {
  const entries = listEntries(result);
  const exactResult = roundValues(result, () => MAX_OPERAND_DIGITS);
  const errors = computeErrors(operands, exactResult);
  const threshold = NOISE_RATIO * getLargest(entries);
  const noise = new Set<number>();
  for (const [index, entry] of entries.entries()) {
    if (!entry) continue;
    const relativeError = errors[index] / Math.abs(entry);
    if (relativeError > 1e-3 && Math.abs(entry) < threshold) noise.add(entry);
    else if (relativeError > 1e-6) return result;
  }
  return mapValues(result, (value) => ({ kind: 'value', value: noise.has(value) ? 0 : value }));
}

/** The fewest digits, from `minDigits` up, at which `isEnough` holds: first for all operands, then for each matrix. */
function roundOperands(operands: Expression, minDigits: number, isEnough: (rounded: Expression) => boolean) {
  // Equal matrices share a key, so that one matrix does not appear with two roundings. Scalars share one too.
  const scopes = new Set(listValues(operands).map(({ scope }) => scope));
  const keys = new Map([...scopes].map((scope) => [scope, JSON.stringify(scope ?? null)]));
  const digitsByKey = new Map<string | undefined, number>();
  const round = () => roundValues(operands, (scope) => digitsByKey.get(keys.get(scope)) ?? MAX_OPERAND_DIGITS);
  const minimize = (group: string[]) => {
    const maxDigits = digitsByKey.get(group[0]) ?? MAX_OPERAND_DIGITS;
    for (let digits = minDigits; digits <= maxDigits; digits++) {
      for (const key of group) digitsByKey.set(key, digits);
      if (digits === maxDigits || isEnough(round())) return;
    }
  };
  const distinctKeys = [...new Set(keys.values())];
  minimize(distinctKeys);
  if (distinctKeys.length > 1) for (const key of distinctKeys) minimize([key]);
  return round();
}

/** A tail probability is not arithmetic, so its error is bounded through the step's `maxElasticity`. */
function roundStatistic(operands: Expression, result: Expression, digits: number, maxElasticity: number): Expression {
  const [probability] = listEntries(result);
  const maxRelativeError = probability ? 10 ** (getExponent(probability) - digits + 1) / 2 / probability : 1;
  return mapValues(operands, (value) => {
    const isEnough = (text: string) =>
      Math.abs(toNumber(subtract(parseDecimal(text), parseDecimal(value))) * maxElasticity) <=
      Math.abs(value) * maxRelativeError;
    let operandDigits = digits;
    while (Number.isFinite(value) && operandDigits < MAX_OPERAND_DIGITS && !isEnough(formatValue(value, operandDigits)))
      operandDigits++;
    return createNumeral(formatValue(value, operandDigits));
  });
}

const describeShortening = (digits: number) =>
  `These numbers, even in full, fix only ${digits} digits of the result, so no more are shown here. The tables are computed in a way that loses fewer.`;

const OMISSION_CAVEAT =
  'The numbers are not put in, because even with 17 digits they would not give this result: their leading digits cancel. That happens when a result is 0 but for rounding, or when predictors are large or nearly collinear. For a year or a time, subtract a round number first, as in I(year - 2000).';

/** `tableDigits` is the Digits setting. */
export function roundStep({ sides, maxElasticity }: WorkedStep, tableDigits: number): RoundedStep {
  const digits = Math.min(tableDigits + SPARE_DIGITS, maxElasticity ? MAX_PROBABILITY_DIGITS : MAX_RESULT_DIGITS);
  const rounded = sides.map((side) => roundValues(side, () => digits));
  if (sides.length < 2) return { sides: rounded };
  const [operands, result] = sides.slice(-2);
  if (maxElasticity) return { sides: rounded.with(-2, roundStatistic(operands, result, digits, maxElasticity)) };
  if (listValues(operands).length === 0) return { sides: rounded };

  const symbolic = rounded.slice(0, -2);
  const fullOperands = roundValues(operands, () => MAX_OPERAND_DIGITS);
  const cleanResult = removeNoise(result, fullOperands);
  // The first attempt keeps every digit before the decimal point.
  for (let attempt = 0; attempt <= digits - MIN_RESULT_DIGITS + 1; attempt++) {
    const resultDigits = Math.min(digits, digits + 1 - attempt);
    const { expression, units } = roundResult(cleanResult, resultDigits, attempt === 0);
    const isEnough = (candidate: Expression) =>
      computeErrors(candidate, expression).every((error, index) => error <= units[index]);
    if (!isEnough(fullOperands)) continue;
    return {
      sides: [...symbolic, roundOperands(operands, resultDigits, isEnough), expression],
      caveat: attempt === 0 ? undefined : describeShortening(resultDigits),
    };
  }
  return { sides: [...symbolic, ...rounded.slice(-1)], caveat: OMISSION_CAVEAT };
}
