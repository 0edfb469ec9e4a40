import type { Note } from './common.js';
import type { FitOptions } from './model.js';

/** The options of `fit` that decide the rows, their weights and the coding. */
export type SharedRowOptions = Pick<FitOptions, 'weights' | 'reference' | 'exclude'>;

export interface CompareOptions extends SharedRowOptions {
  /** Whose MSE each F is over: the largest listed model that contains the pair (default), or the larger of the two. */
  denominator?: 'largest' | 'pairwise';
}

/** How well one of several models fits their shared rows. */
export interface FitMeasures {
  dfResidual: number;
  sse: number;
  rSquared: number | null;
  adjRSquared: number | null;
  aic: number | null;
  bic: number | null;
}

/** `df`, `sumSq`, `statistic` and `pValue` test a model against the one before it; `null` if there is none or they are not nested. */
export interface ComparedModel extends FitMeasures {
  formula: string;
  /** Negative, as is `sumSq`, if this model is the smaller of the two. */
  df: number | null;
  sumSq: number | null;
  statistic: number | null;
  pValue: number | null;
  /** `rSquared` less that of the model before; `null` unless they are nested and have the same total sum of squares. */
  rSquaredChange: number | null;
}

export interface Comparison {
  models: ComparedModel[];
  /** The rows that every model was fitted to. */
  n: number;
  notes: Note[];
}

/** A restriction's left side less its right. */
export interface Restriction {
  restriction: string;
  estimate: number;
  stdError: number | null;
  /** The t or z of this restriction alone. */
  statistic: number | null;
  pValue: number | null;
  lower: number | null;
  upper: number | null;
}

/** The joint F test of all the restrictions. */
export interface HypothesisTest {
  statistic: number | null;
  df: number;
  dfResidual: number;
  pValue: number | null;
  rows: Restriction[];
  notes: Note[];
}

export interface SelectOptions extends SharedRowOptions {
  /** Default `'exhaustive'`. */
  method?: 'exhaustive' | 'forward' | 'backward' | 'stepwise';
  /** Default `'aic'`. */
  criterion?: 'aic' | 'bic';
}

export interface Candidate extends FitMeasures {
  formula: string;
  /** In formula order. */
  terms: string[];
  /** Mallows' Cp. */
  cp: number | null;
}

export interface Selection {
  best: Candidate;
  /** The lowest SSE for each number of terms or, for the other methods, each model on the path. */
  candidates: Candidate[];
  /** The rows that every model was fitted to. */
  n: number;
  notes: Note[];
}
