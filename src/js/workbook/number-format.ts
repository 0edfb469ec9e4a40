// Classifies number formats (ECMA-376 Part 1, 18.8.30 and 18.8.31) by what they say that the stored number means.

export const HOUR = 3600;
export const MINUTE = 60;
export const SECOND = 1;

export interface TimeFormat {
  kind: 'time';
  /** The units of the largest and the smallest field, in seconds. */
  largestUnit: number;
  smallestUnit: number;
  /** Digits after the decimal mark of the seconds. */
  decimalCount: number;
  /** Whether a field is in brackets, as in `[h]:mm`, and so does not wrap around. */
  isElapsed: boolean;
}

/** A `literal` section has no placeholder, and so does not display the number. */
export type ValueFormat = { kind: 'number' | 'percent' | 'date' | 'literal' } | TimeFormat;

interface Section {
  format: ValueFormat;
  condition?: (value: number) => boolean;
}

/** The sections of a format code that apply to numbers. */
export type NumberFormat = Section[];

const NUMBER: ValueFormat = { kind: 'number' };
const DATE: ValueFormat = { kind: 'date' };

/** Ids that a file uses without defining them. One code stands for all the ids that classify alike. */
const BUILT_IN_IDS: Record<string, number[]> = {
  '0%': [9, 10, 67, 68],
  // 34, 35, 52, 53, 55 and 56 are times in some East Asian locales; a serial below 1 is written as a time anyway.
  'yyyy-mm-dd': [
    14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 77, 81,
  ],
  'h:mm': [18, 20, 32, 75],
  'h:mm:ss': [19, 21, 33, 76],
  'mm:ss': [45, 78],
  '[h]:mm:ss': [46, 79],
  'mm:ss.0': [47, 80],
};

export function getBuiltInFormatCode(id: number): string {
  return Object.keys(BUILT_IN_IDS).find((code) => BUILT_IN_IDS[code].includes(id)) ?? 'General';
}

/** Quoted text, an escape or pad, a bracket, a keyword, an exponent, a run of one field letter, or one character. */
const TOKEN =
  /"[^"]*"?|[\\_*!].?|\[[^\]]*\]?|general|g\/\p{L}+|standard|am\/pm|a\/p|e[+-](?=[0#?])|\.0+|([a-z])\1*|./gsu;
const TIME_UNITS: Partial<Record<string, number>> = { h: HOUR, m: MINUTE, s: SECOND };

function parseCondition(token: string): Section['condition'] {
  const [, operator, operand] = /^\[([<>=]{1,2})([^\]]+)\]$/.exec(token) ?? [];
  if (!operator) return undefined;
  const bound = Number(operand);
  return (value) => operator.includes(value < bound ? '<' : value > bound ? '>' : '=');
}

function classifySection(tokens: string[]): ValueFormat {
  const hasToken = (pattern: RegExp): boolean => tokens.some((token) => pattern.test(token));
  // The system's long date and time formats replace whatever follows the bracket.
  if (hasToken(/^\[\$-(f800|x-sysdate)\]/)) return DATE;
  if (hasToken(/^\[\$-(f400|x-systime)\]/)) return classifySection(['h', 'mm', 'ss']);

  // Besides y, m and d: e and b are years of other calendars, g is an era, and aaa is a weekday.
  const fields = tokens.filter((token) => /^(([ymdhsebg])\2*|a{3,}|\[(h+|m+|s+)\])$/.test(token));
  const letters = fields.map((field) => field.replace('[', '')[0]);
  const isElapsed = fields.some((field) => field[0] === '[');
  const fraction = tokens.find((token, index) => token.startsWith('.0') && /^\[?s+\]?$/.test(tokens[index - 1] ?? ''));
  // Digit placeholders do not combine with date fields, so the letters of `0.0 m` or `#,##0 USD` are a label.
  const hasDigits = tokens.some((token) => token !== fraction && /^([0#?]|\.0|general|g\/|standard)/.test(token));
  const hasDatePair = letters.includes('m') && hasToken(/^(yy+|dd|hh|ss)$/);
  if (fields.length === 0 || (hasDigits && !isElapsed && !hasDatePair)) {
    if (tokens.includes('%')) return { kind: 'percent' };
    return hasDigits || tokens.includes('@') ? NUMBER : { kind: 'literal' };
  }

  const units = fields.map((field, index) => {
    const isMonth =
      field[0] === 'm' && (field.length > 2 || (letters[index - 1] !== 'h' && letters[index + 1] !== 's'));
    // A day count beside a time, as in `d "days" h:mm`, is part of a duration.
    const isDayCount = /^dd?$/.test(field) && letters.includes('h');
    return isMonth ? undefined : isDayCount ? HOUR : TIME_UNITS[letters[index]];
  });
  const timeUnits = [...new Set(units)].filter((unit) => unit !== undefined);
  if (units.includes(undefined) && !isElapsed) return DATE;
  return {
    kind: 'time',
    largestUnit: Math.max(...timeUnits),
    smallestUnit: Math.min(...timeUnits),
    decimalCount: fraction ? Math.min(fraction.length - 1, 9) : 0,
    isElapsed,
  };
}

export function parseNumberFormat(code: string): NumberFormat {
  const sections: string[][] = [[]];
  // The decimal mark of seconds may be escaped, or be a comma.
  const normalized = code.toLowerCase().replace(/(s\]?)\\?[.,](?=0)/g, '$1.');
  for (const [token] of normalized.matchAll(TOKEN)) {
    if (token === ';') sections.push([]);
    else sections[sections.length - 1].push(token);
  }
  // A fourth section, or a last one with `@`, formats text.
  if (sections.length > 1 && sections[sections.length - 1].includes('@')) sections.pop();
  return sections.slice(0, 3).map((tokens) => ({
    format: classifySection(tokens),
    condition: tokens.map(parseCondition).find(Boolean),
  }));
}

/** Returns the first section's format that is a percent, date or time; undefined if every value is a plain number. */
export function findPrimaryFormat(sections: NumberFormat): ValueFormat | undefined {
  return sections.find(({ format }) => format.kind !== 'number' && format.kind !== 'literal')?.format;
}

function selectSection(sections: NumberFormat, value: number): Section | undefined {
  const [first, second, third] = sections;
  if (first.condition ? first.condition(value) : !second || value > 0 || (value === 0 && !third)) return first;
  if (second?.condition ? second.condition(value) : !third || value < 0) return second;
  return third;
}

/** Returns how to write `value`. The result is `literal` only for a zero that a date format hides. */
export function resolveFormat(sections: NumberFormat, value: number): ValueFormat {
  const primary = findPrimaryFormat(sections) ?? NUMBER;
  const selected = selectSection(sections, value)?.format ?? primary;
  if (selected.kind === 'date' || selected.kind === 'time') return selected;
  // The dash of `0%;-0%;"-"` or `[h]:mm;;"-"` must have the same unit as the other values.
  if (primary.kind === 'percent' || (primary.kind === 'time' && value === 0)) return primary;
  if (selected.kind !== 'literal') return selected;
  return primary.kind === 'date' && value === 0 ? selected : primary;
}
