import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type JobState, useFormat, useStore } from '../app/hooks.js';
import type { Chart } from './chart.js';
import { describeChart, describeOmittedRows } from './describe.js';
import { drawChart, type Look, type Spot } from './draw.js';
import { Figure, type FigureProps } from './figure.js';

type Props = Pick<FigureProps, 'title' | 'advice' | 'controls' | 'wide'> & {
  job: JobState<Chart>;
  bands?: Look['bands'];
};

const NO_BANDS = { confidence: false, prediction: false };

/** A plot of rows. A mouse click excludes or restores one. A finger has no hover, so a tap names it and offers a button. */
export function ChartFigure({ job: { value: chart, error, stale }, bands = NO_BANDS, ...figure }: Props) {
  const store = useStore();
  const format = useFormat();
  const { editModel } = store.state.view;
  const [tapped, setTapped] = useState<Spot | null>(null);
  const current = useRef<Chart>(undefined);
  current.current = stale ? undefined : chart;
  useEffect(() => setTapped(null), [chart]);

  // The list of excluded rows may be scrolled out of sight, so the plot says what a click on it did.
  const [struck, setStruck] = useState<Spot | null>(null);
  function toggle(spot: Spot) {
    setStruck(spot.excluded ? null : spot);
    if (spot.excluded) store.restore(spot.row);
    else store.exclude(spot.row);
  }
  const verb = ({ excluded }: Spot) => (excluded ? 'Put back' : 'Exclude');

  function draw(drawn: Chart, width: number) {
    let byMouse = true;
    const hint = (spot: Spot) => (editModel && byMouse ? `Click to ${verb(spot).toLowerCase()}` : null);
    const height = Math.round(figure.wide ? Math.min(400, Math.max(270, width * 0.55)) : 260);
    const drawing = drawChart(drawn, { width, height, format, bands, hint });
    drawing.addEventListener('pointerover', ({ pointerType }) => {
      byMouse = pointerType === 'mouse';
    });
    drawing.addEventListener('input', () => drawing.classList.toggle('on-point', editModel && Boolean(drawing.value)));
    drawing.addEventListener('click', () => {
      // A plot of an earlier fit, or of other data, may not mean the same rows.
      if (!editModel || current.current !== drawn) return;
      if (!byMouse) setTapped(drawing.value ?? null);
      else if (drawing.value) toggle(drawing.value);
    });
    return drawing;
  }

  const empty =
    chart?.points.length === 0 ? 'No row has a value for this plot, as the fit leaves no residuals.' : undefined;
  const description = useMemo(() => (chart ? describeChart(chart, format) : ''), [chart, format.digits]);
  return (
    <Figure
      {...figure}
      stale={stale}
      message={error?.message ?? empty}
      picture={
        chart && {
          draw: (width) => draw(chart, width),
          inputs: [chart, format.digits, bands.confidence, bands.prediction, editModel],
          description,
        }
      }
    >
      {chart?.omitted && <p class="notice">{describeOmittedRows(chart)}</p>}
      {struck && store.state.options.exclude.includes(struck.row) && (
        <p class="notice warning screen-only">
          Refitted without row {struck.name}.{' '}
          <button type="button" class="link" onClick={() => store.restore(struck.row)}>
            Put it back
          </button>
        </p>
      )}
      {tapped && !stale && (
        <button type="button" onClick={() => toggle(tapped)}>
          {verb(tapped)} row {tapped.name}
        </button>
      )}
    </Figure>
  );
}
