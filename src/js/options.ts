// Checks of what callers pass. A misspelled option is an error, never ignored.
import { BetahatError } from './errors.js';
import type { ErrorCode } from './types/common.js';

export interface Rule {
  /** Completes "must be …". */
  expected: string;
  accepts(value: unknown): boolean;
}

export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** An array of strings that is not empty. */
export function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 0 && Array.from(value).every((text) => typeof text === 'string');
}

export function oneOf(...choices: readonly unknown[]): Rule {
  return { expected: `one of ${choices.map(shown).join(', ')}`, accepts: (value) => choices.includes(value) };
}

export const confidenceLevelRule: Rule = {
  expected: 'between 0 and 1, such as 0.95',
  accepts: (value) => typeof value === 'number' && value > 0 && value < 1,
};

export const rowIndexesRule: Rule = {
  expected: 'an array of row indexes, counted from 0',
  accepts: (value) =>
    isList(value) &&
    Array.from(value).every((row) => Number.isInteger(row) && (row as number) >= 0 && (row as number) < 2 ** 31),
};

export function check(name: string, value: unknown, rule: Rule, code: ErrorCode = 'bad-option'): void {
  if (!rule.accepts(value)) {
    throw new BetahatError(code, `${name} must be ${rule.expected}, but it is ${shown(value)}.`);
  }
}

/** A gap becomes `NaN`. */
export function copyOfNumbers(values: ArrayLike<number | null>): Float64Array {
  if (values instanceof Float64Array) return values.slice();
  const accepts = (list: unknown): boolean =>
    isList(list) && Array.from(list).every((value) => value == null || typeof value === 'number');
  check('values', values, { expected: 'an array of numbers', accepts }, 'bad-value');
  return Float64Array.from(values, (value) => value ?? Number.NaN);
}

/**
 * The named values of an object as own enumerable properties, with those that it inherits or has getters for. Throws
 * for an object whose content is not in properties, such as a `Map`, since it would read as empty.
 */
function toPlainRecord(name: string, value: object): Record<string, unknown> {
  const source = value as Record<string, unknown>;
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) return source;

  const keys: string[] = [];
  for (const key in source) keys.push(key);
  // The last prototype is an Object.prototype, which may be another realm's.
  for (let owner = prototype; Object.getPrototypeOf(owner) !== null; owner = Object.getPrototypeOf(owner)) {
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) if (get) keys.push(key);
  }
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (tag === 'Object' && (keys.length > 0 || Object.getPrototypeOf(prototype) === null)) {
    return Object.fromEntries(keys.map((key) => [key, source[key]]));
  }
  const actual = tag === 'Object' ? 'an object with no readable properties' : `an instance of ${tag}`;
  const advice = tag === 'Map' ? ' Convert it with Object.fromEntries().' : '';
  throw new BetahatError('bad-option', `${name} must be a plain object, but it is ${actual}.${advice}`);
}

export function checkOptions<Options extends object>(
  caller: string,
  options: Options | undefined,
  rules: Record<keyof Options, Rule>,
): Partial<Options> {
  if (options == null) return {};
  check(`The options of ${caller}`, options, { expected: 'an object', accepts: isRecord });
  const checked = { ...toPlainRecord(`The options of ${caller}`, options) };
  for (const [name, value] of Object.entries(checked)) {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(', ') || 'none';
      throw new BetahatError('bad-option', `${caller} has no option ${shown(name)}. Its options are: ${known}.`);
    }
    if (value === undefined) continue;
    const rule = rules[name as keyof Options];
    check(name, value, rule);
    if (!isRecord(value) || (isList(value) && rule.accepts([]))) continue;
    // The rule saw only own enumerable properties.
    checked[name] = toPlainRecord(name, value);
    if (checked[name] !== value) check(name, checked[name], rule);
  }
  return checked as Partial<Options>;
}
