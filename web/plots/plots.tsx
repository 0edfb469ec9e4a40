import type { Coefficient } from 'betahat';
import { useFit, useFormat, useJob, useStore } from '../app/hooks.js';
import { coefficientName } from '../results/styles.js';
import { levelText } from '../tables/format.js';
import { Select } from '../ui/controls.js';
import { ChartFigure } from './chart-figure.js';
import { describeIntervals } from './describe.js';
import { drawIntervals } from './draw.js';
import { Figure, type FigureProps } from './figure.js';
import { FitFigure, useOption } from './fit-figure.js';
import type { DiagnosticRequest } from './jobs.js';
import { MOST_POINTS } from './thin.js';

function Diagnostic({
  request,
  ...figure
}: Pick<FigureProps, 'title' | 'advice' | 'controls'> & { request: DiagnosticRequest }) {
  return <ChartFigure {...figure} job={useJob('diagnosticChart', request)} />;
}

function ResidualsByPredictor() {
  const names = useFit().model.predictors.map(({ name }) => name);
  const [name, choose] = useOption('plots.predictor', names);
  return (
    <Diagnostic
      title="Residuals against a predictor"
      request={{ kind: 'predictor', name }}
      controls={
        names.length > 1 && (
          <Select label="Predictor" value={name} options={names.map((each) => [each, each])} onChange={choose} />
        )
      }
      advice="A bend suggests a square or a logarithm of this predictor."
    />
  );
}

type Slope = Coefficient & { name: string };

function AddedVariable({ slopes }: { slopes: Slope[] }) {
  const terms = slopes.map(({ term }) => term);
  const [term, choose] = useOption('plots.term', terms);
  const options = slopes.map((slope) => [slope.term, slope.name] as const);
  return (
    <Diagnostic
      title="Added variable"
      request={{ kind: 'added', term, label: slopes[terms.indexOf(term)].name }}
      controls={terms.length > 1 && <Select label="Term" value={term} options={options} onChange={choose} />}
      advice="The response against this term, each with the other terms taken out. The line’s slope is the term’s coefficient, so you can see which rows it rests on."
    />
  );
}

export function Plots() {
  const { model, description } = useFit();
  const format = useFormat();
  const { editModel, style } = useStore().state.view;
  const slopes = model.coefficients
    .map((row, index) => ({ ...row, name: coefficientName(style, description, index, row.term) }))
    .filter(({ estimate }, index) => description.coefficients[index].term !== null && estimate !== null);
  const named = slopes.map((slope) => ({ ...slope, term: slope.name }));
  const level = levelText(model.options.confidenceLevel);
  return (
    <div class="stack">
      <p class="hint screen-only">
        Point at a dot, or tap it, to see its row.
        {editModel && ' Click it to refit without that row. By keyboard, use the table under Checks.'}
      </p>
      {model.n > MOST_POINTS && (
        <p class="hint">
          These {format.count(model.n)} rows are too many to draw. Each dot stands for all the rows on its spot, and is
          stronger where there are many. A row that stands alone is always drawn.
        </p>
      )}
      <div class="plots">
        {model.predictors.length > 0 && <FitFigure />}
        <Diagnostic
          title="Residuals against fitted values"
          request={{ kind: 'fitted' }}
          advice="Hope for a level band with no pattern. A bend means a missing curve, and a funnel means uneven scatter."
        />
        <Diagnostic
          title="Normal Q-Q"
          request={{ kind: 'normal' }}
          advice="Normal errors keep near the line. An arc means skew, and ends that swing away mean heavy tails."
        />
        <Diagnostic
          title="Residuals in row order"
          request={{ kind: 'order' }}
          advice="If the rows are in time order, a drift or a wave means that they are not independent."
        />
        <Diagnostic
          title="Leverage and Cook’s distance"
          request={{ kind: 'leverage' }}
          advice="Rows to the right have unusual predictors. One beyond a dashed curve of Cook’s distance D pulls hard on the fit. The curves show only where they cross the plot."
        />
        {model.predictors.length > 0 && <ResidualsByPredictor />}
        {slopes.length > 0 && <AddedVariable slopes={slopes} />}
        {slopes.length > 0 && (
          <Figure
            title="Coefficient intervals"
            wide
            picture={{
              draw: (width) => drawIntervals(named, width, `Estimate and ${level} CI`),
              inputs: [model, style],
              description: describeIntervals(named, format),
            }}
            advice="An interval that crosses 0 leaves the sign open. Each is in its own term’s units, so a longer reach does not mean a more important term."
          />
        )}
      </div>
    </div>
  );
}
