// Tests a hypothesis that is typed with any style's names, and reports in the current style's.
import { BetahatError, type HypothesisTest, type Note, testHypothesis } from 'betahat';
import type { JobContext } from '../engine/session.js';
import { coefficientName } from '../results/styles.js';
import type { TableStyle } from '../state/state.js';
import {
  type CoefficientNames,
  createCoefficientNames,
  restyleNames,
  type Token,
  tokenizeRestriction,
} from './coefficient-names.js';

export interface HypothesisRequest {
  restrictions: string[];
  style: TableStyle;
}

interface TranslatedToken extends Token {
  canonicalText: string;
}

function translateLine(line: string, names: CoefficientNames): TranslatedToken[] {
  return tokenizeRestriction(line, names).map(({ text, indexes }) => {
    const candidates = indexes.map((index) => names.canonical[index]);
    if (candidates.length < 2) return { text, indexes, canonicalText: candidates[0] ?? text };
    throw new BetahatError('unknown-column', `"${text}" is ambiguous. Write ${candidates.join(' or ')}.`);
  });
}

const joinTokens = (tokens: TranslatedToken[], field: 'text' | 'canonicalText') =>
  tokens.map((token) => token[field]).join('');

/** Positions count characters from 1, as the package's messages do. */
function getTypedPosition(tokens: TranslatedToken[], canonicalPosition: number): number {
  let [typedStart, canonicalStart] = [1, 1];
  for (const { text, canonicalText } of tokens) {
    canonicalStart += [...canonicalText].length;
    if (canonicalStart > canonicalPosition) break;
    typedStart += [...text].length;
  }
  return typedStart;
}

/** The package's `message`, with the style's names, and with any position counted in the line as it was typed. */
function restyleMessage(message: string, lines: TranslatedToken[][], names: CoefficientNames): string {
  const [, before, position, after] = /^(.*?)position (\d+) of "(.*)$/s.exec(message) ?? [];
  for (const tokens of after ? lines : []) {
    const line = joinTokens(tokens, 'canonicalText');
    // A long line is quoted only in part.
    const quoted = [`${line}"`, `${after.split('…"')[0]}…"`].find(
      (text) => after.startsWith(text) && `${line}"`.startsWith(text.replace(/…"$/, '')),
    );
    if (!quoted) continue;
    const location = `position ${getTypedPosition(tokens, Number(position))} of "${joinTokens(tokens, 'text')}"`;
    return before + location + restyleNames(after.slice(quoted.length), names);
  }
  return restyleNames(message, names);
}

/** A style may show one name for two coefficients, such as Minitab's for an intercept and a column named Constant. */
function listCollisionNotes(context: JobContext, style: TableStyle, tokens: Token[], names: CoefficientNames): Note[] {
  const typedNames = new Map(tokens.flatMap(({ text, indexes }) => indexes.map((index) => [text, index] as const)));
  return names.canonical.flatMap((name, index) => {
    const styled = coefficientName(style, context.description, index, name);
    if ((typedNames.get(styled) ?? index) === index) return [];
    const message = `${styled} is read as the column of that name. For the other coefficient that is shown as ${styled}, write ${name}.`;
    return [{ code: 'ambiguous-name', message }];
  });
}

export function testStyledHypothesis(context: JobContext, { restrictions, style }: HypothesisRequest): HypothesisTest {
  const names = createCoefficientNames(context, style);
  const lines = restrictions.map((line) => translateLine(line, names));
  try {
    const test = testHypothesis(
      context.model,
      lines.map((tokens) => joinTokens(tokens, 'canonicalText')),
    );
    return {
      ...test,
      rows: test.rows.map((row) => ({ ...row, restriction: restyleNames(row.restriction, names) })),
      notes: [
        ...listCollisionNotes(context, style, lines.flat(), names),
        ...test.notes.map((note) => ({ ...note, message: restyleNames(note.message, names) })),
      ],
    };
  } catch (error) {
    if (!(error instanceof BetahatError)) throw error;
    const message = restyleMessage(error.message, lines, names);
    // Minitab writes an interaction with an asterisk.
    const advice = style === 'minitab' ? / An interaction's name has a colon: a:b\.$/ : '';
    throw new BetahatError(error.code, message.replace(advice, ''), { cause: error });
  }
}
