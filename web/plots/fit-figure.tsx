import type { Predictor } from 'betahat';
import { useChoice, useFit, useFormat, useJob } from '../app/hooks.js';
import { type Format, levelText } from '../tables/format.js';
import { Checkbox, Select } from '../ui/controls.js';
import { type Chart, MOST_GROUPS } from './chart.js';
import { ChartFigure } from './chart-figure.js';
import { valueText } from './describe.js';
import { findFactorLevels } from './factor-levels.js';

const MOST_HELD_NAMED = 6;

/** The saved choice while it is among the options, else the first option. */
export function useOption(key: string, options: string[]): [string, (choice: string) => void] {
  const [choice, choose] = useChoice(key, '');
  return [options.includes(choice) ? choice : options[0], choose];
}

function useSwitch(key: string, initially: boolean): [boolean, (on: boolean) => void] {
  const [choice, choose] = useChoice(key, String(initially));
  return [choice === 'true', (on) => choose(String(on))];
}

function heldText({ held = [], adjusted }: Chart, format: Format): string {
  if (held.length === 0) return '';
  const values = held.map(
    ({ name, kind, value }) => `${name} = ${typeof value === 'string' ? value : valueText({ kind }, value, format)}`,
  );
  const where =
    held.length > MOST_HELD_NAMED ? 'the other predictors at their means or reference levels' : values.join(', ');
  return ` The fit is drawn for ${where}. ${adjusted ? 'Each point is moved to match, and keeps its residual.' : 'The points have other values, so they need not follow it.'}`;
}

const isCategory = ({ kind }: Predictor) => kind === 'categorical';
const nameOf = ({ name }: Predictor) => name;

export function FitFigure() {
  const { model, description } = useFit();
  const format = useFormat();
  const predictors = model.predictors.map((predictor): Predictor => {
    const factor = !isCategory(predictor) && findFactorLevels(description, predictor.name);
    return factor ? { name: predictor.name, kind: 'categorical', levels: factor.levels } : predictor;
  });
  const numbersFirst = predictors.toSorted((a, b) => Number(isCategory(a)) - Number(isCategory(b)));
  const [x, setX] = useOption('plots.x', numbersFirst.map(nameOf));
  const splitters = predictors
    .filter((other) => other.name !== x && (other.kind !== 'categorical' || other.levels.length <= MOST_GROUPS))
    .sort((a, b) => Number(isCategory(b)) - Number(isCategory(a)));
  // Among many numbers, splitting by one of them only clutters the plot.
  const splitAtFirst = model.predictors.length === 2 || splitters.some(isCategory);
  const splits = splitters.map(({ name }) => `by ${name}`);
  const [split, setSplit] = useOption('plots.by', splitAtFirst ? [...splits, 'none'] : ['none', ...splits]);
  const by = splitters[splits.indexOf(split)];
  const [confidence, setConfidence] = useSwitch('plots.confidence', true);
  const [prediction, setPrediction] = useSwitch('plots.prediction', true);
  const [adjusted, setAdjusted] = useSwitch('plots.adjusted', true);
  const [wantsOwnUnits, setOwnUnits] = useSwitch('plots.ownUnits', false);
  const logged = description.response.form.startsWith('log');
  const job = useJob('fitChart', { x, by: by?.name ?? null, adjusted, ownUnits: logged && wantsOwnUnits });

  const level = levelText(model.options.confidenceLevel);
  const weight = job.value?.weight === undefined ? '' : ` of weight ${format.brief(job.value.weight)}`;
  return (
    <ChartFigure
      title="The data and the fit"
      wide
      job={job}
      bands={{ confidence, prediction }}
      controls={
        <>
          {model.predictors.length > 1 && (
            <Select label="Across" value={x} options={numbersFirst.map(({ name }) => [name, name])} onChange={setX} />
          )}
          {splitters.length > 0 && (
            <Select
              label="A fit for each"
              value={split}
              options={[['none', '(no groups)'], ...splitters.map(({ name }, at) => [splits[at], name] as const)]}
              onChange={setSplit}
            />
          )}
          <Checkbox checked={confidence} onChange={setConfidence}>
            {level} CI
          </Checkbox>
          <Checkbox checked={prediction} onChange={setPrediction}>
            {level} PI
          </Checkbox>
          {model.predictors.length > (by ? 2 : 1) && (
            <Checkbox checked={adjusted} onChange={setAdjusted}>
              Adjust for the other predictors
            </Checkbox>
          )}
          {logged && (
            <Checkbox checked={wantsOwnUnits} onChange={setOwnUnits}>
              Undo the logarithm
            </Checkbox>
          )}
        </>
      }
      advice={[
        job.value?.x.levels && 'Ring: the fitted value. ',
        confidence && `Shaded: where the ${logged && wantsOwnUnits ? 'median' : 'mean'} is likely to be (CI).`,
        prediction && ` Dashed: where one new row${weight} is likely to fall (PI).`,
        by && !isCategory(by) && ` Each point takes the colour of the nearest of these values of ${by.name}.`,
        job.value && heldText(job.value, format),
        job.value?.curves?.some((curve) => curve.length === 0 || curve.some(({ fitted }) => Number.isNaN(fitted))) &&
          ' The fit is left out where the model cannot estimate it, as when one predictor determines another.',
        Boolean(job.value?.excluded?.length) && ' A × is an excluded row, drawn at the edge if it lies beyond.',
      ]}
    />
  );
}
