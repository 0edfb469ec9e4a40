// Each plot in words, for those who cannot see it.
import type { Coefficient } from 'betahat';
import { counted, type Format } from '../tables/format.js';
import type { Axis, Chart, Point } from './chart.js';
import { extent, getXExtent } from './thin.js';

const MS_PER_DAY = 86_400_000;
const MOST_LISTED = 12;

export const toDate = (days: number) => new Date(Math.round(days * MS_PER_DAY));

export function valueText({ kind, levels }: Pick<Axis, 'kind' | 'levels'>, value: number, format: Format): string {
  if (kind === 'date') return toDate(value).toISOString().slice(0, 10);
  return levels?.[value] ?? format.brief(value);
}

const rangeOf = (points: Point[], key: 'x' | 'y') =>
  extent(
    points.map((point) => point[key]),
    () => true,
  );

/** The range of y in each part of the plot, which is how a bend or a funnel shows. */
function profile({ x, points, marker }: Chart, format: Format): string {
  const [low, high] = getXExtent({ points, marker });
  const third = (point: Point) => (high > low ? Math.min(2, Math.floor((3 * (point.x - low)) / (high - low))) : 1);
  const parts = x.levels?.slice(0, MOST_LISTED).map((level) => `at ${level}`) ?? [
    'in the left third',
    'in the middle',
    'in the right third',
  ];
  const spans = parts.flatMap((where, part) => {
    const inside = points.filter((point) => (x.levels ? point.x : third(point)) === part);
    return inside.length ? [`${rangeOf(inside, 'y').map(format.brief).join(' to ')} ${where}`] : [];
  });
  return `The points span ${spans.join('; ')}.`;
}

function courses({ x, curves = [], groups }: Chart, format: Format): string[] {
  return curves.flatMap((curve, group) => {
    const known = curve.filter(({ fitted }) => Number.isFinite(fitted));
    if (known.length === 0) return [];
    const stops = x.levels
      ? known.slice(0, MOST_LISTED)
      : [known[0], known[known.length >> 1], known[known.length - 1]];
    const course = stops.map((stop) => `${format.brief(stop.fitted)} at ${valueText(x, stop.x, format)}`).join(', ');
    return [`The fit${groups ? ` for ${groups[group]}` : ''} is ${course}.`];
  });
}

/** Empty if every row in use is drawn. */
export function describeOmittedRows({ omitted, marker }: Chart): string {
  if (!omitted) return '';
  const { names, count } = omitted;
  const items = count > names.length ? [...names, `${count - names.length} more`] : names;
  const subject =
    count === 1 ? `Row ${items[0]} has` : `Rows ${items.slice(0, -1).join(', ')} and ${items.at(-1)} have`;
  const pronoun = count === 1 ? 'it' : 'them';
  const drawing = marker ? `A line marks ${pronoun}.` : `No dot is drawn for ${pronoun}.`;
  return `${subject} leverage 1, and so no standardized residual: the fit must pass through ${pronoun}. ${drawing}`;
}

export function describeChart(chart: Chart, format: Format): string {
  const { x, y, points, rowCount } = chart;
  if (points.length === 0) return 'No row has a value to plot.';
  const span = x.levels
    ? ''
    : ` from ${rangeOf(points, 'x')
        .map((end) => valueText(x, end, format))
        .join(' to ')}`;
  const place = (point: Point) => `row ${point.name}, at ${format.brief(point.y)}`;
  const ordered = points.toSorted((a, b) => a.y - b.y);
  const labelled = points.filter((point) => point.labelled).map((point) => `row ${point.name}`);
  return [
    `${y.label} against ${x.label}${span}, for ${counted(rowCount, 'row')}.`,
    ...courses(chart, format),
    profile(chart, format),
    `The lowest is ${place(ordered[0])}, and the highest is ${place(ordered[ordered.length - 1])}.`,
    ...(labelled.length ? [`Standing out: ${labelled.join(', ')}.`] : []),
    ...(chart.omitted ? [describeOmittedRows(chart)] : []),
  ].join(' ');
}

export function describeIntervals(coefficients: Coefficient[], format: Format): string {
  const listed = coefficients.slice(0, MOST_LISTED).map(({ term, estimate, lower, upper }) => {
    const interval = lower === null ? '' : `, from ${format.brief(lower)} to ${format.brief(upper)}`;
    return `${term}: ${format.brief(estimate)}${interval}.`;
  });
  return [...listed, ...(coefficients.length > MOST_LISTED ? ['The Coefficients table has the rest.'] : [])].join(' ');
}
