import { useMemo, useState } from 'preact/hooks';
import { useFit, useFormat, useJob, useStore } from '../app/hooks.js';
import { coefficientName } from '../results/styles.js';
import { usePrinting } from '../ui/use-printing.js';
import type { Phrase } from './phrase.js';
import { readCoefficients } from './readings.js';

/** More readings than this wait for a click, so that the tables below stay in reach. */
const FIRST_READINGS = 4;

function Sentence({ phrase }: { phrase: Phrase }) {
  return phrase.map(({ text, kind }) => (kind === 'words' ? text : <span class={`reading-${kind}`}>{text}</span>));
}

export function ReadingList() {
  const { model, description } = useFit();
  const format = useFormat();
  const [all, setAll] = useState(false);
  const isPrinting = usePrinting();
  const { style } = useStore().state.view;
  const folds = model.coefficients.length > FIRST_READINGS + 1;
  const count = folds && !all && !isPrinting ? FIRST_READINGS : model.coefficients.length;
  const undone = useJob('backTransformedEstimates', undefined, {
    enabled: description.response.form.startsWith('log'),
  });
  const backTransformed = undone.stale ? null : (undone.value ?? null);
  const readings = useMemo(
    () => readCoefficients({ model, description, backTransformed, format: format.brief }, count),
    [model, backTransformed, format.digits, count],
  );
  const absorbs = model.coefficients.some(({ estimate }) => estimate === null);
  return (
    <div class="readings">
      <h3>What the coefficients say</h3>
      <dl>
        {readings.map(({ term, meaning, evidence }, index) => (
          <div>
            <dt>{coefficientName(style, description, index, term)}</dt>
            <dd>
              <Sentence phrase={meaning} /> <span class="reading-evidence">{evidence}</span>
            </dd>
          </div>
        ))}
      </dl>
      {folds && (
        <button type="button" class="link screen-only" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Read fewer' : `Read all ${model.coefficients.length}`}
        </button>
      )}
      <p class="hint">
        These are estimates of how rows differ. The fit alone cannot show that one thing causes another.
        {absorbs && ' A term that was not estimated is not held the same in these comparisons.'}
      </p>
    </div>
  );
}
