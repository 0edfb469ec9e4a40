// Charts as SVG, by Observable Plot. Colours are CSS properties, so a change of theme needs no redrawing.
import * as Plot from '@observablehq/plot';
import type { Coefficient } from 'betahat';
import { counted, type Format } from '../tables/format.js';
import type { Axis, Chart, CurvePoint, Point } from './chart.js';
import { toDate, valueText } from './describe.js';
import { extent, getXExtent } from './thin.js';

export type Drawing = SVGSVGElement & { value?: Spot | null };

/** What the pointer can land on. */
export type Spot = Point & { excluded: boolean };

export interface Look {
  width: number;
  height: number;
  format: Format;
  bands: { confidence: boolean; prediction: boolean };
  /** What a click on a point does, for its tooltip. */
  hint(spot: Spot): string | null;
}

const FONT_SIZE = 12;
const CHARACTER_WIDTH = 6.8;
const LINE_HEIGHT = 18;
const SYMBOLS = ['circle', 'triangle', 'square', 'diamond', 'star', 'cross', 'wye', 'hexagon'] as const;
const SHADES = 20;
const GOLDEN_RATIO = 0.618034;

const colour = (group: number) => `var(--series-${group})`;
const clipped = (text: string, most: number) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function plot(options: Plot.PlotOptions): Drawing {
  const drawing = Plot.plot({ ...options, className: 'drawing' }) as Drawing;
  // The page's own sheet styles it, which also suits a policy that forbids inline styles.
  drawing.querySelector('style')?.remove();
  drawing.setAttribute('font-size', String(FONT_SIZE));
  drawing.setAttribute('aria-hidden', 'true');
  return drawing;
}

/** As a tick shows it: years keep no comma, and very large or small numbers stay short. */
function tickText(value: number): string {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(12));
  const short = size >= 1e7 || (size > 0 && size < 1e-4) ? rounded.toExponential().replace('e+', 'e') : String(rounded);
  return short.replace(/^-/, '−');
}

function padded([low, high]: [number, number]): [number, number] {
  const margin = (high - low) * 0.05 || Math.abs(low) * 0.05 || 1;
  return [low - margin, high + margin];
}

/** The key is drawn inside the picture, so that a download carries it. */
function legend(names: string[], width: number, left: number) {
  let [x, line] = [0, 0];
  const entries = names.map((full, group) => {
    const name = clipped(full, 36);
    const room = name.length * CHARACTER_WIDTH + 30;
    if (x > 0 && x + room > width - left) [x, line] = [0, line + 1];
    x += room;
    return { name, group, x: x - room, line };
  });
  const height = names.length ? (line + 1) * LINE_HEIGHT + 4 : 0;
  const marks = entries.flatMap(({ name, group, x, line }) => {
    const place = { frameAnchor: 'top-left', dy: line * LINE_HEIGHT - height + 4 } as const;
    return [
      Plot.dot([0], { ...place, dx: x + 6, r: 4, fill: colour(group), symbol: SYMBOLS[group] }),
      Plot.text([name], { ...place, dx: x + 16, lineAnchor: 'middle' }),
    ];
  });
  return { height, marks };
}

function xScale(axis: Axis, dataExtent: [number, number], room: number): Plot.ScaleOptions {
  const domain = padded(dataExtent);
  const common = {
    label: clipped(axis.label, 44),
    labelAnchor: 'center',
    labelArrow: 'none',
    labelOffset: 36,
  } as const;
  if (axis.kind === 'date') {
    // Ticks of days and weeks name no year.
    const years = new Set(dataExtent.map((end) => toDate(end).getUTCFullYear()));
    return {
      ...common,
      label: `${common.label} (${[...years].join('–')})`,
      type: 'utc',
      domain: domain.map(toDate),
      labelOffset: 46,
    };
  }
  const { levels } = axis;
  if (!levels) return { ...common, domain, tickFormat: tickText, tickSpacing: 70 };
  const every = Math.ceil(levels.length / (room / 40));
  const letters = Math.max(4, Math.floor((room * every) / levels.length / CHARACTER_WIDTH));
  const ticks = levels.map((_, place) => place).filter((place) => place % every === 0);
  return {
    ...common,
    domain: [-0.5, levels.length - 0.5],
    ticks,
    tickFormat: (place) => clipped(levels[place], letters),
  };
}

type Place = (datum: { x: number; group?: number; row?: number }) => number | Date;

/** On an axis of levels, groups stand side by side, and rows are scattered a little so that none hides another. */
function placer({ x, groups }: Chart): Place {
  if (x.kind === 'date') return (datum) => toDate(datum.x);
  if (x.kind === 'numeric') return (datum) => datum.x;
  const slots = groups?.length ?? 1;
  return ({ x, group = 0, row }) => {
    const scatter = row === undefined ? 0 : (((row * GOLDEN_RATIO) % 1) - 0.5) * 0.5;
    return x + ((group + 0.5 + scatter) / slots - 0.5) * 0.8;
  };
}

function curveMarks(chart: Chart, { bands }: Look, place: Place): Plot.Markish[] {
  return (chart.curves ?? []).flatMap((curve, group) => {
    const x = (stop: CurvePoint) => place({ x: stop.x, group });
    const stroke = colour(group);
    const confidence = { x, y1: 'confidenceLower', y2: 'confidenceUpper', className: 'confidence-band' };
    const dashed = { x, stroke, strokeWidth: 1, strokeDasharray: '4 4', className: 'prediction-band' };
    if (chart.x.levels) {
      return [
        bands.prediction
          ? Plot.ruleX(curve, { ...dashed, y1: 'predictionLower', y2: 'predictionUpper', marker: 'tick' })
          : null,
        bands.confidence ? Plot.ruleX(curve, { ...confidence, stroke, strokeWidth: 7, strokeOpacity: 0.4 }) : null,
        Plot.dot(curve, {
          x,
          y: 'fitted',
          r: 5,
          stroke,
          strokeWidth: 2,
          fill: 'var(--background)',
          className: 'fitted',
        }),
      ];
    }
    return [
      bands.confidence ? Plot.areaY(curve, { ...confidence, fill: stroke, fillOpacity: 0.17 }) : null,
      ...(bands.prediction ? ['predictionLower', 'predictionUpper'] : []).map((y) =>
        Plot.line(curve, { ...dashed, y }),
      ),
      Plot.line(curve, { x, y: 'fitted', stroke, strokeWidth: 2, className: 'fitted' }),
    ];
  });
}

/** Circles as one path for each shade: an element for each of thousands would freeze the page. */
function cloudMark(points: Point[], place: Place, shade: (point: Point) => number, style: Plot.GeoOptions) {
  const shades = Array.from({ length: SHADES + 1 }, () => ({ type: 'MultiPoint', coordinates: [] as number[][] }));
  for (const point of points)
    shades[Math.round(shade(point) * SHADES)].coordinates.push([Number(place(point)), point.y]);
  return Plot.geo(shades, { ...style, fillOpacity: (_, at) => at / SHADES });
}

function pointMarks({ points, groups, rowCount }: Chart, place: Place): Plot.Markish[] {
  const thinned = points.length < rowCount;
  const fullest = Math.log(Math.max(2, ...points.map(({ count }) => count)));
  const shade = ({ count }: Point) => (thinned ? 0.5 + (0.5 * Math.log(count)) / fullest : 0.8);
  return (groups ?? ['']).map((_, group) => {
    const own = points.filter((point) => point.group === group);
    const style = { r: rowCount > 300 ? 2.2 : 3.4, fill: colour(group), className: 'points' };
    if (thinned && SYMBOLS[group] === 'circle') return cloudMark(own, place, shade, style);
    return Plot.dot(own, { ...style, x: place, y: 'y', symbol: SYMBOLS[group], fillOpacity: shade });
  });
}

/** A label goes on the side of its point that is nearer the middle, where there is room. */
function labelMark(text: string, point: { x: number; y: number }, place: Place, [low, high]: number[], fill: string) {
  const side =
    point.x < (low + high) / 2 ? ({ dx: 8, textAnchor: 'start' } as const) : ({ dx: -8, textAnchor: 'end' } as const);
  return Plot.text([point], { ...side, x: place, y: 'y', text: () => text, fill, stroke: 'var(--background)' });
}

function guideMarks({ guides }: Chart, place: Place, xDomain: number[], yDomain: number[]): Plot.Markish[] {
  const position = { x: ([x]: number[]) => place({ x }), y: ([, y]: number[]) => y };
  return guides.flatMap(({ points, label }) => {
    const visible = points.filter(([x, y]) => x > xDomain[0] && x < xDomain[1] && y > yDomain[0] && y < yDomain[1]);
    const stroke = label ? 'var(--warning)' : 'var(--muted)';
    return [
      Plot.line(points, {
        ...position,
        stroke,
        strokeWidth: 1,
        strokeDasharray: label ? '4 4' : undefined,
        clip: true,
      }),
      label && visible.length ? labelMark(label, { x: visible[0][0], y: visible[0][1] }, place, xDomain, stroke) : null,
    ];
  });
}

function createMarkerMarks({ marker }: Chart): Plot.Markish[] {
  if (!marker) return [];
  const { x, label } = marker;
  return [
    Plot.ruleX([x], { stroke: colour(0), strokeWidth: 2, className: 'marker' }),
    Plot.text([label], {
      x,
      frameAnchor: 'top',
      dx: -6,
      textAnchor: 'end',
      fill: 'currentColor',
      stroke: 'var(--background)',
    }),
  ];
}

export function drawChart(chart: Chart, look: Look): Drawing {
  const { width, height, format, bands } = look;
  const { points, curves = [], excluded = [] } = chart;
  const limits = (stop: CurvePoint) => [
    stop.fitted,
    ...(bands.confidence ? [stop.confidenceLower, stop.confidenceUpper] : []),
    ...(bands.prediction ? [stop.predictionLower, stop.predictionUpper] : []),
  ];
  const range = (values: number[]) => padded(extent(values, (at) => Number.isFinite(values[at])));
  const xExtent = getXExtent(chart);
  const xDomain = padded(xExtent);
  const yDomain = range([...points.map(({ y }) => y), ...curves.flat().flatMap(limits)]);

  // An excluded row does not stretch the axes. One that is off the plot is drawn at its edge.
  const within = (value: number, [low, high]: number[]) => Math.min(high, Math.max(low, value));
  const edgeX = (spot: Spot) => place(spot.excluded && !chart.x.levels ? { x: within(spot.x, xDomain) } : spot);
  const position = { x: edgeX, y: (spot: Spot) => within(spot.y, yDomain) };
  const struck = excluded.map((point) => ({ ...point, excluded: true }));
  const spots = [...points.map((point) => ({ ...point, excluded: false })), ...struck];
  const tooltip = (spot: Spot) =>
    [
      `Row ${spot.name}${spot.excluded ? ', excluded' : ''}${spot.count > 1 ? `, and ${counted(spot.count - 1, 'row')} near it` : ''}`,
      `${chart.x.label}: ${valueText(chart.x, spot.x, format)}`,
      `${chart.y.label}: ${format.brief(spot.y)}`,
      look.hint(spot) ?? [],
    ]
      .flat()
      .join('\n');

  const ticks = yDomain.map((end) => tickText(Number(end.toPrecision(digitsToTell(yDomain)))));
  const marginLeft = 32 + Math.max(...ticks.map((tick) => tick.length)) * CHARACTER_WIDTH;
  const key = legend(chart.groups ?? [], width, marginLeft);
  const place = placer(chart);
  const pointing = { ...position, maxRadius: 16 };
  return plot({
    width,
    height: height + key.height,
    marginLeft,
    marginRight: 16,
    marginTop: 14 + key.height,
    marginBottom: chart.x.kind === 'date' ? 52 : 42,
    x: xScale(chart.x, xExtent, width - marginLeft),
    y: {
      domain: yDomain,
      label: clipped(chart.y.label, 34),
      labelAnchor: 'center',
      labelArrow: 'none',
      tickFormat: tickText,
      tickSpacing: 45,
      grid: true,
    },
    opacity: { type: 'identity' },
    marks: [
      Plot.frame({ anchor: 'bottom', stroke: 'var(--border)' }),
      ...key.marks,
      ...guideMarks(chart, place, xDomain, yDomain),
      ...createMarkerMarks(chart),
      ...curveMarks(chart, look, place),
      ...pointMarks(chart, place),
      Plot.dot(struck, { ...position, symbol: 'times', r: 4, stroke: 'var(--danger)', className: 'excluded' }),
      ...points
        .filter(({ labelled }) => labelled)
        .map((point) => labelMark(String(point.row + 1), point, place, xDomain, 'currentColor')),
      Plot.dot(spots, Plot.pointer({ ...pointing, r: 7, stroke: 'currentColor', className: 'passing' })),
      Plot.tip(
        spots,
        // As a format, a tooltip is worded only when it is shown.
        Plot.pointer({
          ...pointing,
          title: (_, at) => at,
          format: { title: (at) => tooltip(spots[at]) },
          lineHeight: 1.3,
          fontSize: FONT_SIZE,
          className: 'passing',
        }),
      ),
    ],
  });
}

/** The significant digits that tell a range's ticks apart. */
function digitsToTell([low, high]: number[]): number {
  return Math.min(12, 2 + Math.max(0, Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / (high - low)))));
}

export function drawIntervals(coefficients: Coefficient[], width: number, label: string): Drawing {
  const letters = Math.floor((width * 0.4) / CHARACTER_WIDTH);
  const names = coefficients.map(({ term }) => clipped(term, letters));
  const y = (_: unknown, at: number) => at;
  return plot({
    width,
    height: 56 + 28 * coefficients.length,
    marginLeft: 14 + Math.max(...names.map((name) => name.length)) * CHARACTER_WIDTH,
    marginRight: 16,
    marginTop: 10,
    marginBottom: 42,
    x: {
      label,
      labelAnchor: 'center',
      labelArrow: 'none',
      labelOffset: 36,
      tickFormat: tickText,
      tickSpacing: 70,
      grid: true,
      inset: 10,
    },
    y: { type: 'point', label: null, tickSize: 0, tickFormat: (at) => names[at] },
    marks: [
      Plot.frame({ anchor: 'bottom', stroke: 'var(--border)' }),
      Plot.ruleX([0], { stroke: 'var(--muted)' }),
      Plot.ruleY(coefficients, { y, x1: 'lower', x2: 'upper', stroke: colour(0), strokeWidth: 2 }),
      Plot.dot(coefficients, { y, x: 'estimate', r: 4, fill: colour(0) }),
    ],
  });
}
