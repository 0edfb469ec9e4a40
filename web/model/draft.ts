// The edits that the model's controls make. Each takes a draft and gives another, which is then written as a formula.
import type { FormulaStructure, Variable } from 'betahat';
import type { ColumnOutline } from '../data/jobs.js';

export interface Draft {
  response?: Variable;
  intercept: boolean;
  /** Each is a product of variables. */
  terms: Variable[][];
  offsets: string[];
}

export type Shape = 'column' | 'log' | 'sqrt' | 'factor';
type Named = Pick<ColumnOutline, 'name' | 'quoted'>;

export const EMPTY_DRAFT: Draft = { intercept: true, terms: [], offsets: [] };

export const draftOf = ({ response, intercept, terms, variables, offsets }: FormulaStructure): Draft => ({
  response,
  intercept,
  offsets,
  terms: terms.map((term) => term.variables.map((index) => variables[index])),
});

export const termLabel = (term: Variable[]) => term.map(({ label }) => label).join(':');

export function writeFormula({ response, intercept, terms, offsets }: Draft): string {
  const ordered = terms.toSorted((a, b) => a.length - b.length).map(termLabel);
  const right = [...(intercept ? [] : ['0']), ...ordered, ...offsets];
  return `${response?.label ?? ''} ~ ${right.join(' + ') || '1'}`;
}

export const shaped = ({ name, quoted }: Named, form: Shape): Variable => ({
  label: form === 'column' ? quoted : `${form}(${quoted})`,
  columns: [name],
  form,
  degree: null,
});

export function squareOf({ label, columns, form }: Variable): Variable {
  const plain = form === 'column';
  return { label: `I(${label}^2)`, columns, form: plain ? 'power' : 'other', degree: plain ? 2 : null };
}

const key = (term: Variable[]) => [...new Set(term.map(({ label }) => label))].sort().join(':');
const reads = (term: Variable[], name: string) => term.some(({ columns }) => columns.includes(name));

export const hasTerm = ({ terms }: Draft, term: Variable[]) => terms.some((other) => key(other) === key(term));
export const usesColumn = ({ terms }: Draft, name: string) => terms.some((term) => reads(term, name));

/** The variable that stands for a column by itself, if the model has one that the controls can express. */
export function mainVariable({ terms }: Draft, name: string): Variable | undefined {
  const shapes: string[] = ['column', 'log', 'factor'];
  return terms.find(([first, second]) => !second && first.columns[0] === name && shapes.includes(first.form))?.[0];
}

export function toggleTerm(draft: Draft, term: Variable[]): Draft {
  const others = draft.terms.filter((other) => key(other) !== key(term));
  return { ...draft, terms: others.length < draft.terms.length ? others : [...others, term] };
}

const without = (draft: Draft, name: string): Draft => ({
  ...draft,
  terms: draft.terms.filter((term) => !reads(term, name)),
});

export const toggleColumn = (draft: Draft, column: Named): Draft =>
  usesColumn(draft, column.name) ? without(draft, column.name) : toggleTerm(draft, [shaped(column, 'column')]);

/** Puts `to` wherever `from` was, in its square and its interactions too. A category has no square. */
export function reshape(draft: Draft, from: Variable, to: Variable): Draft {
  const square = squareOf(from).label;
  const swap = (variable: Variable) =>
    variable.label === from.label ? to : variable.label === square ? squareOf(to) : variable;
  const kept = draft.terms.filter((term) => to.form !== 'factor' || term.every(({ label }) => label !== square));
  // `x:log(x)` must not become `log(x):log(x)`, which is a square.
  const swapped = kept.map((term) => [
    ...new Map(term.map(swap).map((variable) => [variable.label, variable])).values(),
  ]);
  return { ...draft, terms: [...new Map(swapped.map((term) => [key(term), term])).values()] };
}

/** A predictor that becomes the response changes places with the old one. */
export function chooseResponse(draft: Draft, column: Named, old?: Named): Draft {
  const rest = without(draft, column.name);
  const swaps = old && usesColumn(draft, column.name) && !usesColumn(rest, old.name);
  return { ...(swaps ? toggleColumn(rest, old) : rest), response: shaped(column, 'column') };
}
