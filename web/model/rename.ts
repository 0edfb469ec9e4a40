// Replaces column names in a formula, and leaves the rest of it as it was typed.
import { type Column, quoteName, type Table } from 'betahat';

/** The non-ASCII characters that the engine reads as spaces or operators. */
const SYMBOLS = '\\u00a0\\u2009\\u202f−–×∗∼˜～ˆ≤≥';
const NAME = `(?:[\\w.]|[^\\0-\\x7f${SYMBOLS}])+`;
const TOKEN = new RegExp(
  [
    '`(?<quoted>(?:\\\\.|[^`\\\\])*)`',
    `"(?:\\\\.|[^"\\\\])*"|'(?:\\\\.|[^'\\\\])*'`,
    '(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?',
    // A function, or the keyword of an argument.
    `${NAME}(?=\\s*(?:\\(|=(?!=)))`,
    `(?<plain>${NAME})`,
  ].join('|'),
  'gsu',
);

/** The column that the engine takes for `name`: the exact match, or else the only one that differs in case. */
export function resolveColumn({ columns }: Table, name: string): Column | undefined {
  const exact = columns.find((column) => column.name === name);
  if (exact) return exact;
  const matches = columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  return matches.length === 1 ? matches[0] : undefined;
}

/** `getNewName` returns `undefined` for a name that stays. */
export function renameInFormula(formula: string, getNewName: (name: string) => string | undefined): string {
  return formula.replace(TOKEN, (token: string, quoted?: string, plain?: string) => {
    const name = quoted?.replace(/\\([`\\])/g, '$1') ?? plain;
    const newName = name === undefined || plain === '.' ? undefined : getNewName(name);
    return newName === undefined ? token : quoteName(newName);
  });
}
