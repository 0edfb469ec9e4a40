import type { HypothesisTest } from 'betahat';
import { useMemo } from 'preact/hooks';
import { useFit, useFormat, useJob, useStore } from '../app/hooks.js';
import { type Format, levelText } from '../tables/format.js';
import { TableView } from '../tables/table-view.js';
import { createCoefficientNames } from './coefficient-names.js';
import { DraftBox, linesOf, useDraft } from './draft.js';
import { createHypothesisTable } from './hypothesis-table.js';

function conclusion(
  { statistic, df, dfResidual, pValue, rows }: HypothesisTest,
  level: number,
  format: Format,
): string {
  if (pValue === null) return 'This model leaves nothing to test it against.';
  const claim = rows.length > 1 ? 'the claim that these all hold' : 'it';
  const verdict =
    pValue < 1 - level ? `the data reject ${claim}.` : `the data do not reject ${claim}, which is not proof.`;
  return `F = ${format.number(statistic)} on ${df} and ${dfResidual} df, p-value ${format.p(pValue)}. At the ${levelText(1 - level)} level, ${verdict}`;
}

export function Hypothesis() {
  const { model, description } = useFit();
  const { style } = useStore().state.view;
  const format = useFormat();
  const [draft, setDraft] = useDraft('choosing.hypothesis');
  const restrictions = linesOf(draft ?? '');
  const enabled = restrictions.length > 0;
  const { value, error, stale } = useJob('testHypothesis', { restrictions, style }, { enabled });
  const level = model.options.confidenceLevel;

  const { displayed } = useMemo(() => createCoefficientNames({ model, description }, style), [model, style]);
  const estimated = [...displayed.keys()].filter((index) => model.coefficients[index].estimate !== null);
  const [last, other] = estimated
    .filter((index) => description.coefficients[index].term !== null || estimated.length === 1)
    .map((index) => displayed[index])
    .reverse();
  const examples = [[`${last} = 1`], ...(other ? [[`${other} = ${last}`], [`${other} = 0`, `${last} = 0`]] : [])];
  return (
    <div class="choosing-part">
      <h3>Test a hypothesis</h3>
      <DraftBox label="Equations among the coefficients, one on each line" text={draft ?? ''} onInput={setDraft}>
        <p class="hint choosing-examples">
          Try:
          {examples.map((lines) => (
            <button type="button" class="link" onClick={() => setDraft(lines.join('\n'))}>
              {lines.join(' and ')}
            </button>
          ))}
        </p>
      </DraftBox>
      <div aria-busy={enabled && stale}>
        <div role="status">
          {enabled && error && <p class="notice error">{error.message}</p>}
          {enabled && value && <p class="choosing-answer">{conclusion(value, level, format)}</p>}
        </div>
        {enabled && value && <TableView spec={createHypothesisTable(value, level, format)} />}
      </div>
    </div>
  );
}
