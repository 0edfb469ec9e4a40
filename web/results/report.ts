// What every table is described from.
import type { Note } from 'betahat';
import type { Fit } from '../app/hooks.js';
import type { View } from '../state/state.js';
import type { Details } from './jobs.js';
import { coefficientName, createStyle, type Style } from './styles.js';

export interface Report extends Fit {
  details: Details;
  style: Style;
  choices: View['choices'];
  /** The coefficients' names in this style. */
  names: string[];
}

export function createReport(fit: Fit & { details: Details }, { style, digits, choices }: View): Report {
  const names = fit.model.coefficients.map(({ term }, index) => coefficientName(style, fit.description, index, term));
  return { ...fit, style: createStyle(style, digits), choices, names };
}

const PLACES: Record<string, 'coefficients' | 'summary' | 'exclusions'> = {
  aliased: 'coefficients',
  'exact-fit': 'coefficients',
  'leverage-one': 'coefficients',
  'near-collinear': 'coefficients',
  'nested-reference': 'coefficients',
  'no-residual-df': 'coefficients',
  'excluded-rows': 'exclusions',
  uncentered: 'summary',
  'constant-response': 'summary',
};

/** The model's notes that belong beside one table, or that concern the whole model. */
export const notesOn = (place: 'coefficients' | 'summary' | 'model', notes: Note[]) =>
  notes.filter(({ code }) => (PLACES[code] ?? 'model') === place);
