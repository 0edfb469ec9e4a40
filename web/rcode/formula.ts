// The model's formula in R. It is built from the worked-out terms, so `.`, `x^2` and letter case need no care here.
import type { ModelDescription } from 'betahat';
import { listLeadingVariables } from './coding.js';
import type { Naming } from './naming.js';
import { quoted, symbol, wrapped } from './syntax.js';

/** A quoted name, text, a number, a name (with its bracket if it is a function's), or one other character. */
const TOKEN = /`(?:\\.|[^`\\])*`|"(?:\\.|[^"\\])*"|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\w.\u0080-\u{10ffff}]+\(?|./gisu;

type Piece = string | { call: string; parts: Argument[] };
type Argument = { keyword: string | null; pieces: Piece[] };

/** Reads arguments up to the bracket that closes them. A bare bracket is a call with no name. */
function readArguments(tokens: string[]): Argument[] {
  const parts: Argument[] = [{ keyword: null, pieces: [] }];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    const part = parts[parts.length - 1];
    if (token === ',') parts.push({ keyword: null, pieces: [] });
    else if (token === ' ' && part.pieces.length === 0) continue;
    else if (token.endsWith('(')) part.pieces.push({ call: token.slice(0, -1), parts: readArguments(tokens) });
    else if (tokens.slice(0, 3).join('') === ' = ') {
      part.keyword = token;
      tokens.splice(0, 3);
    } else part.pieces.push(token);
  }
  return parts;
}

/** The arguments in the order of `parameters`, matched by keyword and then by position. */
function matched(parts: Argument[], parameters: string[]): (Piece[] | undefined)[] {
  const unnamed = parts.filter(({ keyword }) => keyword === null);
  return parameters.map((name) => (parts.find(({ keyword }) => keyword === name) ?? unnamed.shift())?.pieces);
}

const flag = (pieces: Piece[] | undefined, usual: boolean) => (pieces ? String(pieces[0]).startsWith('T') : usual);
const unescaped = (token: string) => token.slice(1, -1).replace(/\\(.)/gs, '$1');
const nameIn = (token: string) => (token.startsWith('`') ? unescaped(token) : token);

class Translator {
  /** The columns written so far, and whether R reads each by row rather than only inside `mean()` or `sd()`. */
  readonly isReadByRow = new Map<string, boolean>();
  /** A text is compared with the column before it. */
  private lastColumn = '';

  constructor(private readonly naming: Naming) {}

  /** With `levels`, an R vector, the variable becomes a factor in that order. */
  label(label: string, levels: string | null = null): string {
    const [{ pieces }] = readArguments(label.match(TOKEN) ?? []);
    if (!levels) return this.write(pieces, false, pieces.length === 1);
    const [outer] = pieces;
    return `factor(${this.write(typeof outer === 'string' ? pieces : outer.parts[0].pieces, false)}, levels = ${levels})`;
  }

  /** With `fixed`, columns are those of the fitted rows: R would otherwise take a mean over the rows to be predicted. */
  private write(pieces: Piece[], fixed: boolean, outermost = false): string {
    return pieces
      .map((piece) => (typeof piece === 'string' ? this.token(piece, fixed) : this.call(piece, fixed, outermost)))
      .join('');
  }

  private hasGaps(pieces: Piece[]): boolean {
    return pieces.some((piece) =>
      typeof piece === 'string'
        ? this.naming.hasGaps(nameIn(piece))
        : piece.parts.some((part) => this.hasGaps(part.pieces)),
    );
  }

  private token(token: string, fixed: boolean): string {
    if (token.startsWith('"')) return quoted(this.naming.spelling(this.lastColumn, unescaped(token)));
    const isName = token.startsWith('`') || /^(?!\.?\d)[\w.\u0080-\u{10ffff}]/u.test(token);
    const column = isName ? this.naming.columns.get(nameIn(token)) : undefined;
    if (column === undefined) return token.startsWith('`') ? quoted(unescaped(token)) : token;
    this.lastColumn = nameIn(token);
    if (!fixed || !this.isReadByRow.has(this.lastColumn)) this.isReadByRow.set(this.lastColumn, !fixed);
    return `${fixed ? `${this.naming.frame}$` : ''}${symbol(column)}`;
  }

  private call({ call, parts }: Exclude<Piece, string>, fixed: boolean, outermost: boolean): string {
    const gaps = this.hasGaps(parts[0].pieces);
    const fitted = () => this.write(parts[0].pieces, true);
    const learnt = (name: string) => `${name}(${fitted()}${gaps ? ', na.rm = TRUE' : ''})`;
    if (call === 'mean' || call === 'sd') return learnt(call);
    const subject = this.write(parts[0].pieces, fixed);
    if (call === 'poly') {
      const [, degree = [], raw] = matched(parts, ['x', 'degree', 'raw']);
      const start = `poly(${subject}, ${degree.join('')}`;
      if (flag(raw, false)) return `${start}, raw = TRUE)`;
      // R's poly() refuses missing values unless it is handed its constants.
      return gaps ? `${start}, coefs = attr(poly(na.omit(${fitted()}), ${degree.join('')}), "coefs"))` : `${start})`;
    }
    if (call === 'scale' && (parts.length > 1 || !outermost)) {
      const [, centred, scaled] = matched(parts, ['x', 'center', 'scale']);
      const spread = flag(centred, true) ? learnt('sd') : `attr(scale(${fitted()}, FALSE), "scaled:scale")`;
      return `c(scale(${subject}, ${flag(centred, true) ? learnt('mean') : 'FALSE'}, ${flag(scaled, true) ? spread : 'FALSE'}))`;
    }
    const written = parts.map(({ keyword, pieces }) => `${keyword ? `${keyword} = ` : ''}${this.write(pieces, fixed)}`);
    return `${call}(${written.join(', ')})`;
  }
}

/** `uncheckedColumns` have missing values that drop a row from the model, but that R's formula does not see. */
export function formulaInR(opening: string, description: ModelDescription, naming: Naming) {
  const { response, intercept, variables, terms, offsets } = description;
  const translator = new Translator(naming);
  const formatProduct = (indexes: number[]) =>
    indexes.map((index) => translator.label(variables[index].label, naming.formatLevels(index))).join(':');
  const leading = formatProduct(listLeadingVariables(description));
  const right = [
    ...(intercept ? [] : ['0']),
    ...(leading ? [`${leading} - ${leading}`] : []),
    ...terms.map((term) => formatProduct(term.variables)),
    ...offsets.map((offset) => translator.label(offset)),
  ];
  const formula = wrapped(
    `${opening}${translator.label(response.label)} ~ `,
    right.length ? right : ['1'],
    ' + ',
    '  ',
  );
  return {
    formula,
    comments: leading ? ["# The term that is added and removed puts R's coefficients in betahat's order."] : [],
    uncheckedColumns: [...translator.isReadByRow]
      .filter(([name, isReadByRow]) => !isReadByRow && naming.hasGaps(name))
      .map(([name]) => symbol(naming.columns.get(name) ?? name)),
  };
}
