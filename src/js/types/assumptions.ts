import type { Note } from './common.js';

export interface SimulationOptions {
  /** Replaces the approximate p-value by a Monte Carlo one for this design, from this many data sets, such as 1999. */
  replicates?: number;
  /** An integer from 0 to 2³² − 1. Default 1. */
  seed?: number;
}

type NoOptions = Record<string, never>;

/** The options of each test, by its name. */
export interface AssumptionOptions {
  'breusch-pagan': SimulationOptions & {
    /** Default `true`, which is Koenker's form. */
    studentize?: boolean;
  };
  white: NoOptions;
  'brown-forsythe': {
    /** The column whose values are the groups. Default: fitted values up to and above their median. */
    groupBy?: string;
  };
  reset: NoOptions;
  'durbin-watson': {
    /** The sign of the autocorrelation that is tested for. Default `'greater'`, which is positive. */
    alternative?: 'two-sided' | 'less' | 'greater';
  };
  'breusch-godfrey': {
    /** The number of lags. Default 1. */
    order?: number;
  };
  'shapiro-wilk': SimulationOptions;
  'jarque-bera': SimulationOptions;
  'anderson-darling': SimulationOptions;
  'cooks-distance': NoOptions;
}

export type AssumptionTestName = keyof AssumptionOptions;

export interface AssumptionTest {
  statistic: number | null;
  /** Of χ², or of the numerator of F; `null` for other statistics. */
  df: number | null;
  /** Of the denominator of F; `null` for other statistics. */
  dfResidual: number | null;
  /** The mean of the Durbin–Watson statistic on this design under independent errors; `null` for other tests. */
  expected: number | null;
  /** Where it is `null`, the note `undefined-test` says why. */
  pValue: number | null;
  notes: Note[];
}
