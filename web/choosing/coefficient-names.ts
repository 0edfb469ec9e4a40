// Translates coefficient names between the table styles and the package, which knows only its own.
import type { Model, ModelDescription } from 'betahat';
import { coefficientName, plainLabel } from '../results/styles.js';
import type { TableStyle } from '../state/state.js';

const STYLES: TableStyle[] = ['textbook', 'minitab', 'r'];

const NUMBER = /^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i;
/** A name cannot end before one of these. */
const NAME_CONTINUATION = /^[\p{L}\p{M}\p{N}_.:`[(^]/u;
/** Text that the package reads as one name, whether or not the model has it. */
const UNKNOWN_NAME = /^(?:[\p{L}_.]|`[^`]*`)(?:[\p{L}\p{M}\p{N}_.:]|`[^`]*`|\[[^\]]*\]|\([^)]*\))*/u;

export interface CoefficientNames {
  /** As the package names each coefficient. */
  canonical: string[];
  /** As the style shows each one or, if that would be read as something else, its canonical name. */
  displayed: string[];
  /** Every accepted spelling, with the indexes of the coefficients that it could mean. It is the same in each style. */
  spellings: Map<string, number[]>;
}

/** `time²` and `time^2` for `I(time^2)`. */
function listPowerSpellings({ coefficients, variables }: ModelDescription, index: number): string[] {
  const [part, ...others] = coefficients[index].parts;
  const variable = part && others.length === 0 ? variables[part.variable] : undefined;
  return variable?.form === 'power' ? [plainLabel(variable), `${variable.columns[0]}^${variable.degree}`] : [];
}

/** Whether `spelling` is a linear expression already, as a column named `2020` is, or `a-b` beside `a` and `b`. */
function isLinearExpression(spelling: string, canonical: Set<string>): boolean {
  const operands = spelling.split(/[-+*/=()]/).map((operand) => operand.trim().replace(NUMBER, '').trim());
  const names = operands.filter(Boolean);
  return names.every((name) => canonical.has(name)) && (names.length < 2 || !/[*/]/.test(spelling));
}

export function createCoefficientNames(
  { model, description }: { model: Model; description: ModelDescription },
  style: TableStyle,
): CoefficientNames {
  const canonical = model.coefficients.map(({ term }) => term);
  const canonicalSet = new Set(canonical);
  const spellings = new Map(canonical.map((name, index) => [name, [index]]));
  for (const [index, name] of canonical.entries()) {
    const styled = STYLES.map((each) => coefficientName(each, description, index, name));
    for (const spelling of new Set([...styled, ...listPowerSpellings(description, index)])) {
      if (canonicalSet.has(spelling) || isLinearExpression(spelling, canonicalSet)) continue;
      spellings.set(spelling, [...(spellings.get(spelling) ?? []), index]);
    }
  }
  const displayed = canonical.map((name, index) => {
    const styled = coefficientName(style, description, index, name);
    return String(spellings.get(styled)) === String(index) ? styled : name;
  });
  return { canonical, displayed, spellings };
}

/** A piece of typed text. A name has the `indexes` of the coefficients that it could mean; anything else has none. */
export interface Token {
  text: string;
  indexes: number[];
}

/** Ignores case, and spaces around `*` and `:`. */
function matchLoosely(spelling: string, text: string): string | undefined {
  if (spelling[0].toLowerCase() !== text[0].toLowerCase()) return undefined;
  const parts = spelling.split(/([*:])/).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('\\s*')}`, 'i').exec(text)?.[0];
}

/** The longest name that starts `text`. Of equally long ones, an exact match is preferred. */
function matchName(text: string, { spellings }: CoefficientNames): Token | undefined {
  const matches = [...spellings].flatMap(([spelling, indexes]) => {
    const match = text.startsWith(spelling) ? spelling : matchLoosely(spelling, text);
    return match && !NAME_CONTINUATION.test(text.slice(match.length)) ? [{ text: match, indexes }] : [];
  });
  if (matches.length === 0) return undefined;
  const longest = matches.reduce((a, b) => (b.text.length > a.text.length ? b : a)).text;
  const looseIndexes = matches.flatMap(({ text, indexes }) => (text === longest ? indexes : []));
  return { text: longest, indexes: spellings.get(longest) ?? [...new Set(looseIndexes)] };
}

/** The tokens' texts, joined, are `line`. */
export function tokenizeRestriction(line: string, names: CoefficientNames): Token[] {
  const tokens: Token[] = [];
  for (let rest = line; rest; rest = rest.slice(tokens[tokens.length - 1].text.length)) {
    const other = NUMBER.exec(rest)?.[0] ?? UNKNOWN_NAME.exec(rest)?.[0] ?? [...rest.slice(0, 2)][0];
    const name = matchName(rest, names);
    tokens.push(name && name.text.length >= other.length ? name : { text: other, indexes: [] });
  }
  return tokens;
}

/** Rewrites the canonical names in `text`, which is the package's, as the style displays them. */
export function restyleNames(text: string, { canonical, displayed }: CoefficientNames): string {
  // A full stop or a colon that ends a clause is no part of a name.
  const isBoundary = (rest: string) => /^[.:](?: |$)/.test(rest) || !NAME_CONTINUATION.test(rest);
  const longestFirst = [...canonical.entries()].sort(([, a], [, b]) => b.length - a.length);
  let result = '';
  for (let rest = text; rest; ) {
    const match = longestFirst.find(([, name]) => rest.startsWith(name) && isBoundary(rest.slice(name.length)));
    const consumed = match?.[1] ?? UNKNOWN_NAME.exec(rest)?.[0] ?? rest[0];
    result += match ? displayed[match[0]] : consumed;
    rest = rest.slice(consumed.length);
  }
  return result;
}
