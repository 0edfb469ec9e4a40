// Users' names and text as R source. Whatever they hold, they stay a name or a string.

const RESERVED =
  /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_(integer|real|character|complex)_)$/;

/** Names that formulas, `data.frame()` or `anova()` read as something else, even in backticks, and names that need escapes. */
const UNUSABLE =
  /^(\.|\.\.\.|\.\.\d+|row\.names|check\.rows|check\.names|fix\.empty\.names|stringsAsFactors|Residuals|\((weights|offset|Intercept)\))$|[`\\\p{C}\p{Zl}\p{Zp}]|.{80}/u;

const WIDTH = 100;

export function quoted(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&').replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    // R's strings can hold neither a NUL nor half of a surrogate pair.
    return `\\U{${(code === 0 || /\p{Cs}/u.test(character) ? 0xfffd : code).toString(16)}}`;
  });
  return `"${escaped}"`;
}

export const symbol = (name: string) => (/^[A-Za-z][\w.]*$/.test(name) && !RESERVED.test(name) ? name : `\`${name}\``);

export const numeral = (value: number) => (Number.isNaN(value) ? 'NA' : String(value).replace('Infinity', 'Inf'));

export function unused(wanted: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let count = 2; names.has(name); count++) name = `${wanted}${count}`;
  return name;
}

/** Each column's name in R: its own where R can bear it. */
export function namesInR(columns: string[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const column of columns) {
    // R would confuse a column named `log(x)` with the term.
    const usable = !UNUSABLE.test(column) && !/^[\w.]+\(.*\)$/.test(column);
    const plain = column
      .replace(/[^A-Za-z0-9]+/g, '_')
      .replace(/^(?![A-Za-z])/, 'x')
      .slice(0, 40);
    names.set(column, usable ? column : unused(`${plain.replace(/_$/, '')}_`, [...columns, ...names.values()]));
  }
  return names;
}

/** Joins items, breaking lines between them: R's console cuts a pasted line at 4,096 bytes. */
export function wrapped(opening: string, items: string[], separator: string, indent: string): string {
  const lines = [opening];
  items.forEach((item, at) => {
    const piece = at < items.length - 1 ? item + separator : item;
    if (at > 0 && lines[lines.length - 1].length + piece.length > WIDTH) lines.push(indent);
    lines[lines.length - 1] += piece;
  });
  return lines.map((line) => line.trimEnd()).join('\n');
}

export const vector = (opening: string, items: string[], indent = '    ') =>
  items.length === 1 ? opening + items[0] : `${wrapped(`${opening}c(`, items, ', ', indent)})`;
