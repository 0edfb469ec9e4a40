// A million points cannot be drawn, or seen. Keeping one row for each spot of a grid keeps every row that stands alone.
import type { Chart, Point } from './chart.js';

export const MOST_POINTS = 1500;
const GRID_CELLS = 2025;
/** A narrower range is rounding noise, as that of the leverages in a balanced design is. */
const MIN_RELATIVE_RANGE = 1e-13;

export interface Cloud {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  group?: (row: number) => number;
  groupCount?: number;
  cooksDistance: ArrayLike<number>;
}

export function extent(values: ArrayLike<number>, wanted: (row: number) => boolean): [low: number, high: number] {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let row = 0; row < values.length; row++) {
    if (!wanted(row)) continue;
    if (values[row] < low) low = values[row];
    if (values[row] > high) high = values[row];
  }
  return [low, high];
}

/** The range that the x axis must cover. */
export function getXExtent({ points, marker }: Pick<Chart, 'points' | 'marker'>): [low: number, high: number] {
  const values = (marker ? [...points, marker] : points).map(({ x }) => x);
  const [low, high] = extent(values, (index) => Number.isFinite(values[index]));
  return high - low < MIN_RELATIVE_RANGE * Math.abs(low) ? [low, low] : [low, high];
}

/** The rows to draw, in order, and how many they stand for. */
export function thin({ x, y, group = () => 0, groupCount = 1, cooksDistance }: Cloud, nameOf: (row: number) => string) {
  const drawable = (row: number) => Number.isFinite(x[row]) && Number.isFinite(y[row]);
  let rowCount = 0;
  for (let row = 0; row < x.length; row++) if (drawable(row)) rowCount++;

  const side = Math.floor(Math.sqrt(GRID_CELLS / groupCount));
  const placer = (values: ArrayLike<number>) => {
    const [low, high] = extent(values, drawable);
    const scale = high > low ? side / (high - low) : 0;
    return (row: number) => Math.min(side - 1, Math.floor((values[row] - low) * scale));
  };
  const [across, up] = [placer(x), placer(y)];
  const thinned = rowCount > MOST_POINTS;
  const kept = new Int32Array(thinned ? side * side * groupCount : rowCount).fill(-1);
  const counts = new Int32Array(kept.length);
  // A spot keeps its most influential row, or else its first. Always keeping the farthest would leave a gap along the fit.
  const influential = 4 / rowCount;
  for (let row = 0, next = 0; row < x.length; row++) {
    if (!drawable(row)) continue;
    const spot = thinned ? (group(row) * side + up(row)) * side + across(row) : next++;
    if (counts[spot]++ === 0 || cooksDistance[row] > Math.max(influential, cooksDistance[kept[spot]])) kept[spot] = row;
  }
  const points = [...kept].flatMap((row, spot): Point[] =>
    row < 0 ? [] : [{ row, name: nameOf(row), x: x[row], y: y[row], group: group(row), count: counts[spot] }],
  );
  return { points: points.sort((a, b) => a.row - b.row), rowCount };
}
