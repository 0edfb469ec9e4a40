// Expressions as MathML. Everything is a node or a text child, so no name can become markup.
import { type ComponentChildren, h } from 'preact';
import type { Expression, Operator } from './expression.js';

const node = (tag: string, ...children: ComponentChildren[]) => h(tag, null, ...children);
const row = (...children: ComponentChildren[]) => node('mrow', ...children);
const operator = (sign: string) => node('mo', sign);
const kindOf = (expression: Expression) => (typeof expression === 'number' ? 'numeral' : expression.kind);

/** Empty for anything but a number. */
function getNumeral(expression: Expression): string {
  if (typeof expression === 'number') return String(expression);
  return expression.kind === 'numeral' ? expression.text : '';
}

const isNegative = (expression: Expression) => getNumeral(expression).startsWith('-');

const hasMatrix = (expression: Expression): boolean =>
  typeof expression !== 'number' &&
  (expression.kind === 'matrix' || ('operands' in expression && expression.operands.some(hasMatrix)));

/** A sum or product of one operand is that operand. */
function simplest(expression: Expression): Expression {
  if (typeof expression === 'number' || !('operands' in expression)) return expression;
  const single = expression.operands.length === 1 && ['plus', 'minus', 'times'].includes(expression.kind);
  return single ? simplest(expression.operands[0]) : expression;
}

function listFactors(given: Expression): Expression[] {
  const expression = simplest(given);
  return typeof expression === 'object' && expression.kind === 'times'
    ? expression.operands.flatMap(listFactors)
    : [expression];
}

const isTall = (expression: Expression): boolean =>
  typeof expression !== 'number' &&
  'operands' in expression &&
  (expression.kind === 'over' || expression.operands.some(isTall));

/** What is written first: the base of a power or of a subscript. */
function lead(expression: Expression): Expression {
  if (typeof expression === 'number' || (expression.kind !== 'power' && expression.kind !== 'sub')) return expression;
  return lead(expression.operands[0]);
}

/** Letters stand side by side, but a number or a word needs a sign. */
function needsTimesSign(before: Expression, after: Expression): boolean {
  const isWord = (factor: Expression) => ['text', 'call'].includes(kindOf(lead(factor)));
  return (
    kindOf(lead(after)) === 'numeral' ||
    isWord(before) ||
    isWord(after) ||
    (typeof before !== 'number' && before.kind === 'numeral')
  );
}

function drawNumber(text: string): ComponentChildren {
  const [, sign, digits, exponent] = /^(-?)([^e]*)(?:e(.*))?$/.exec(text) ?? [];
  const scale = exponent && [operator('×'), node('msup', node('mn', '10'), drawNumber(exponent))];
  return sign || scale ? row(sign && operator('−'), node('mn', digits), scale) : node('mn', digits);
}

class Painter {
  constructor(private readonly hasRadical: boolean) {}

  draw(given: Expression): ComponentChildren {
    const expression = simplest(given);
    if (typeof expression === 'number') return drawNumber(String(expression));
    switch (expression.kind) {
      case 'numeral':
        return drawNumber(expression.text);
      // Rounding has made a numeral of every value that is defined.
      case 'value':
        return node('mtext', 'undefined');
      case 'letter':
        return node('mi', expression.text);
      case 'bold':
        return h('mi', { mathvariant: 'normal', class: 'math-bold' }, expression.text);
      case 'text':
        return node('mtext', expression.text);
      case 'ellipsis':
        return node('mtext', '⋯');
      case 'matrix':
        return this.matrix(expression.rows);
      case 'quantity':
        return this.draw(expression.symbol);
      default:
        return this.operation(expression.kind, expression.operands.map(simplest));
    }
  }

  /** The terms of a sum, each with its sign, so that a long one can break between them. */
  terms(given: Expression): ComponentChildren[] {
    const expression = simplest(given);
    if (typeof expression === 'number' || (expression.kind !== 'plus' && expression.kind !== 'minus')) {
      return [this.draw(expression)];
    }
    const sign = h('mo', { form: 'infix' }, expression.kind === 'plus' ? '+' : '−');
    return expression.operands.map(simplest).flatMap((operand, at) => {
      if (at === 0) return this.terms(operand);
      const loose = isNegative(operand) || ['plus', 'minus'].includes(kindOf(operand));
      return [[sign, loose ? this.fenced(operand) : this.operandOfSum(operand)]];
    });
  }

  /** The parts between which a side may wrap: the factors of a product of matrices, or else the terms of a sum. */
  splitSide(given: Expression): ComponentChildren[] {
    const side = simplest(given);
    if (typeof side === 'number' || side.kind !== 'times' || !hasMatrix(side)) return this.terms(side);
    return this.drawFactors(listFactors(side), false, true);
  }

  private fenced(inner: Expression, open = '(', close = ')'): ComponentChildren {
    const bracket = (mark: string) => h('mo', { stretchy: String(isTall(inner)) }, mark);
    return row(bracket(open), this.draw(inner), bracket(close));
  }

  private operandOfSum(operand: Expression): ComponentChildren {
    return typeof operand !== 'number' && operand.kind === 'times'
      ? this.product(operand.operands.map(simplest), true)
      : this.draw(operand);
  }

  private product(factors: Expression[], follows = false): ComponentChildren {
    if (factors[0] === -1) return row(operator('−'), this.product(factors.slice(1), true));
    return row(this.drawFactors(factors, follows));
  }

  private drawFactors(factors: Expression[], follows: boolean, showsSigns = false): ComponentChildren[] {
    return factors.map((factor, at) => {
      const loose = ['plus', 'minus'].includes(kindOf(factor)) || ((at > 0 || follows) && isNegative(factor));
      const visible = at > 0 && (showsSigns || needsTimesSign(factors[at - 1], factor));
      return [at > 0 && operator(visible ? '×' : '\u2062'), loose ? this.fenced(factor) : this.draw(factor)];
    });
  }

  /** Something that takes a power or a subscript. */
  private base(expression: Expression): ComponentChildren {
    const awkward = /[-e]/.test(getNumeral(expression));
    const compound = ['plus', 'minus', 'times', 'over'].includes(kindOf(expression));
    return awkward || compound ? this.fenced(expression) : this.draw(expression);
  }

  /** The brackets are CSS borders: a glyph stretches only where a mathematical font is installed. */
  private matrix(rows: Expression[][]): ComponentChildren {
    const cells = rows.map((entries) => node('mtr', ...entries.map((entry) => node('mtd', this.draw(entry)))));
    return h('mrow', { class: 'math-matrix' }, node('mtable', ...cells));
  }

  private operation(kind: Operator, operands: Expression[]): ComponentChildren {
    const [first, second] = operands;
    const accent = (mark: string) =>
      h('mover', { accent: 'true' }, this.draw(first), h('mo', { stretchy: 'false' }, mark));
    switch (kind) {
      case 'plus':
      case 'minus':
        return row(this.terms({ kind, operands }));
      case 'times':
        return this.product(operands);
      case 'over':
        return node('mfrac', this.draw(first), this.draw(second));
      case 'power':
        return node('msup', this.base(first), this.draw(second));
      case 'root':
        return this.hasRadical ? node('msqrt', this.draw(first)) : row(operator('√'), this.fenced(first));
      case 'abs':
        return this.fenced(first, '|', '|');
      case 'call':
        return row(this.draw(first), operator('\u2061'), this.fenced(second));
      case 'sum':
        return row(operator('∑'), this.draw(first));
      case 'sub':
        return node(
          'msub',
          this.base(first),
          row(operands.slice(1).map((part, at) => [at > 0 && operator(','), this.draw(part)])),
        );
      case 'hat':
        return accent('ˆ');
      case 'bar':
        return accent('¯');
      case 'transpose':
        if (typeof first === 'object' && first.kind === 'matrix') {
          return this.matrix(first.rows[0].map((_, column) => first.rows.map((entries) => entries[column])));
        }
        return row(this.draw(first), h('mo', { lspace: '0', rspace: '0' }, '′'));
      case 'exceeds':
        return row(this.draw(first), operator('>'), this.draw(second));
    }
  }
}

/** A chain of equal expressions. MathML does not wrap, so each side, and each part of one, is a `math` of its own. */
export function Equation({ sides, hasRadical = true }: { sides: Expression[]; hasRadical?: boolean }) {
  const painter = new Painter(hasRadical);
  return sides.map((side, at) => (
    <span class={at > 0 && at === sides.length - 1 ? 'math-side math-result' : 'math-side'}>
      {painter
        .splitSide(side)
        .map((term, place) => h('math', { displaystyle: 'true' }, at > 0 && place === 0 && operator('='), term))}
    </span>
  ));
}
