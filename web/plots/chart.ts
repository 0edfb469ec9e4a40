// A plot as plain data: made beside the table, drawn on the page.

export interface Axis {
  label: string;
  /** A date is in days since 1970, and a level is an index into `levels`. */
  kind: 'numeric' | 'date' | 'categorical';
  levels?: string[];
}

export interface Point {
  row: number;
  name: string;
  x: number;
  y: number;
  group: number;
  /** How many rows fall on this spot, where the rows were thinned. */
  count: number;
  labelled?: boolean;
}

export interface CurvePoint {
  x: number;
  fitted: number;
  confidenceLower: number;
  confidenceUpper: number;
  predictionLower: number;
  predictionUpper: number;
}

/** A line to judge the points against. It does not widen the axes. */
export interface Guide {
  points: [x: number, y: number][];
  label?: string;
}

export interface Chart {
  x: Axis;
  y: Axis;
  points: Point[];
  /** The number of rows that the points stand for. */
  rowCount: number;
  guides: Guide[];
  /** The names of the groups that `Point.group` and `curves` index. Empty for one group. */
  groups?: string[];
  curves?: CurvePoint[][];
  excluded?: Point[];
  /** Rows of leverage 1, where the plot needs their standardized residual, which is undefined. */
  omitted?: { names: string[]; count: number };
  /** A vertical line, which widens the x axis. */
  marker?: { x: number; label: string };
  /** The predictors that the curves hold at one value. */
  held?: { name: string; kind: Axis['kind']; value: number | string }[];
  /** The weight of the row that the prediction band is for. */
  weight?: number;
  /** Whether the points were moved to the held values. */
  adjusted?: boolean;
}

/** More colours than this cannot be told apart. */
export const MOST_GROUPS = 8;
