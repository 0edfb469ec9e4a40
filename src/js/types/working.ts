/** One operand of a formula, such as `time`, `log(dose)` or `factor(cyl)`. */
export interface Variable {
  /** As it is written in a formula, with any backticks. */
  label: string;
  /** The names of the data columns that it reads. */
  columns: string[];
  /** The function applied to one bare column. `column` is none; `other` is anything more involved. */
  form: 'column' | 'log' | 'log2' | 'log10' | 'log1p' | 'sqrt' | 'power' | 'factor' | 'scale' | 'poly' | 'other';
  /** The exponent of a `power`, or the degree of a `poly`. */
  degree: number | null;
}

/** A product of variables. */
export interface Term {
  label: string;
  /** Indexes into `variables`. */
  variables: number[];
}

/** A formula with `.`, `*`, `/`, `^` and `-` worked out. */
export interface FormulaStructure {
  response: Variable;
  intercept: boolean;
  variables: Variable[];
  terms: Term[];
  /** Each `offset(...)`, as written. */
  offsets: string[];
}

export interface ParseFormulaOptions {
  /** The column of weights, which `.` leaves out. */
  weights?: string | null;
  /** `1` reads a formula that was stored by release 0.1.0, where `x:x` is `x` and `/` nests numbers too. Default `2`. */
  formulaVersion?: 1 | 2;
}

/** What one coefficient multiplies. */
export interface CoefficientMeaning {
  /** An index into `terms`; `null` for the intercept. */
  term: number | null;
  /** One per variable of the term: the level of a categorical one, or which column (from 1) of a `poly`. */
  parts: { variable: number; level: string | null; polyColumn: number | null }[];
  /** The change in the left side per step: a doubling if the one numeric part is a logarithm, else one unit. */
  change: number | null;
  /** Under a logged response, `change` as a percentage of the response's geometric mean. */
  percentChange: number | null;
}

/** The fitted equation within one combination of levels. */
export interface GroupEquation {
  levels: { variable: string; level: string }[];
  /** `(Intercept)` and the numeric parts; `null` where the group's value is not estimable. */
  coefficients: { term: string; estimate: number | null }[];
}

export interface ModelDescription extends FormulaStructure {
  /** For each of `variables`: its levels, reference first, or `null` if it is numeric. */
  levels: (string[] | null)[];
  /** In the order of the model's coefficients. */
  coefficients: CoefficientMeaning[];
  /** The correlation of the estimates. */
  correlation: (number | null)[][];
  /** Empty without categorical variables, or with more than 64 combinations of levels. */
  groups: GroupEquation[];
  /** Indexes into `variables` of the nested factors that lack some combinations of levels. Absent if there are none. */
  nestedVariables?: number[];
}

export interface DesignMatrixOptions {
  /** Indexes of the data rows wanted. Default: all. */
  rows?: ArrayLike<number>;
}

/** The arrays have one entry per row asked for. A row with a gap or an unseen level is `NaN`. */
export interface DesignMatrix {
  terms: string[];
  /** The columns of X, one per coefficient, unweighted. */
  columns: Float64Array[];
  /** The left side of the formula; `null` if the data lacks its columns. */
  response: Float64Array | null;
  /** The sum of the offsets, which `response` still includes; `null` if there are none. */
  offset: Float64Array | null;
  /** `null` in an unweighted model, or if the data lacks the column. */
  weights: Float64Array | null;
  /** x'(X'X)⁻¹x for each row x, with X'WX in a weighted model. */
  quadraticForm: Float64Array;
}

/** With weights these are X'WX and X'Wy. An offset is taken from y. */
export interface CrossProducts {
  terms: string[];
  xtx: number[][];
  /** `null` in the rows and columns of coefficients that are not estimated. */
  xtxInverse: (number | null)[][];
  xty: number[];
  /** The M of a robust covariance (X'X)⁻¹ M (X'X)⁻¹; `null` for a classical one. */
  meat: (number | null)[][] | null;
  /** The mean that the total sum of squares is taken about; 0 in a model through the origin. */
  responseMean: number;
  /** With `columnSd`, what `standardizedEstimate` is scaled by. */
  responseSd: number | null;
  columnSd: (number | null)[];
  /** The R² of each design column on the others, so that its VIF is 1 / (1 − R²). */
  columnRSquared: (number | null)[];
  /** The term that weights add to twice the log-likelihood. */
  sumLogWeights: number;
}

/** The response and one design column, each less its fit on the other columns. One entry per input row. */
export interface AddedVariable {
  term: string;
  x: Float64Array;
  y: Float64Array;
  /** The coefficient, which is the slope of y on x. */
  slope: number;
}
