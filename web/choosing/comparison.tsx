import { useFit, useFormat, useJob, useStore } from '../app/hooks.js';
import { TableView } from '../tables/table-view.js';

import { useAdoption } from './adopt.js';
import { createComparisonTable, getDenominator } from './comparison-table.js';
import { DraftBox, linesOf, useDraft } from './draft.js';
import { FreshNotes } from './fresh-notes.js';
import { ladder } from './ladder.js';

export function Comparison() {
  const { description, model } = useFit();
  const format = useFormat();
  const [draft, setDraft] = useDraft('choosing.compare');
  const text = draft ?? ladder(description).join('\n');
  const formulas = linesOf(text);
  const enabled = formulas.length > 0;
  const denominator = getDenominator(useStore().state.view.style);
  const { value, error, stale } = useJob('compare', { formulas, denominator }, { enabled });
  const adoptable = useAdoption(value?.models.map(({ formula }) => formula) ?? [], () => setDraft(text), true);
  return (
    <div class="choosing-part">
      <h3>Compare models</h3>
      <DraftBox label="Models to compare, one on each line" text={text} onInput={setDraft}>
        <button type="button" class="link" hidden={draft === null} onClick={() => setDraft(null)}>
          Start again from the current model
        </button>
      </DraftBox>
      <div aria-busy={enabled && stale}>
        <div role="status">{enabled && error && <p class="notice error">{error.message}</p>}</div>
        {enabled && value && (
          <TableView spec={createComparisonTable(value.models, value.denominator, format)} renderCell={adoptable}>
            {adoptable && <p class="hint screen-only">Choose a model to make it the current one.</p>}
            <FreshNotes notes={value.notes} n={value.n} />
            {model.options.standardErrors !== 'classical' && (
              <p class="hint">
                These F tests are classical. For one that uses the robust errors, test a hypothesis below.
              </p>
            )}
          </TableView>
        )}
      </div>
    </div>
  );
}
