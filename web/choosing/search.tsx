import type { Selection } from 'betahat';
import { useEffect, useReducer } from 'preact/hooks';
import { useChoice, useFit, useFormat, useStore } from '../app/hooks.js';
import type { Outcome } from '../engine/protocol.js';
import type { State } from '../state/state.js';
import { isSameData } from '../state/step.js';
import type { Store } from '../state/store.js';
import type { Format } from '../tables/format.js';
import { numberCell, type TableSpec } from '../tables/spec.js';
import { TableView } from '../tables/table-view.js';
import { Select } from '../ui/controls.js';
import { useAdoption } from './adopt.js';
import { DraftBox, useDraft } from './draft.js';
import { FreshNotes } from './fresh-notes.js';
import type { SearchRequest } from './jobs.js';

const METHODS = [
  ['exhaustive', 'Best subsets'],
  ['forward', 'Forward'],
  ['backward', 'Backward'],
  ['stepwise', 'Stepwise'],
] as const;
const CRITERIA = [
  ['aic', 'AIC'],
  ['bic', 'BIC'],
] as const;

/** The best of all may not have the lowest SSE of its size, since a category costs several coefficients. */
function listOf({ best, candidates }: Selection) {
  return candidates.some(({ formula }) => formula === best.formula) ? candidates : [best, ...candidates];
}

function candidateTable(selection: Selection, method: SearchRequest['method'], format: Format): TableSpec {
  return {
    caption: method === 'exhaustive' ? 'The best model of each size' : 'The model at each step',
    columns: [
      { label: 'Model', text: true },
      ...['Terms', 'R²', 'Adj. R²', 'Cp', 'AIC', 'BIC'].map((label) => ({ label })),
    ],
    rows: listOf(selection).map(({ formula, terms, rSquared, adjRSquared, cp, aic, bic }) => [
      formula,
      numberCell(terms.length, format.brief),
      ...[rSquared, adjRSquared, cp, aic, bic].map((value) => numberCell(value, format.number)),
    ]),
  };
}

interface SearchRun {
  key: string;
  data: State['data'];
  completion: Promise<unknown>;
  /** Absent while the search runs. */
  outcome?: Outcome<Selection>;
}

/** Each calculator's last search, which outlives this component when another tab is shown. */
const lastRuns = new WeakMap<Store, SearchRun>();

function useSearch(request: SearchRequest): { run?: SearchRun; start(): void } {
  const store = useStore();
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const { data, read, options } = store.state;
  const key = JSON.stringify([request, read, options.weights, options.reference, options.exclude]);
  const last = lastRuns.get(store);
  const run = last?.key === key && isSameData(last.data, data) ? last : undefined;
  useEffect(() => void run?.completion.then(() => render()), [run]);
  function start() {
    if (run && !run.outcome) return;
    const completion = store.run('selectModels', request).then((outcome) => Object.assign(started, { outcome }));
    const started: SearchRun = { key, data, completion };
    lastRuns.set(store, started);
    render();
  }
  return { run, start };
}

/** A search can be long, so it waits to be asked, and adopting one of its models does not start it again. */
export function Search() {
  const store = useStore();
  const { description } = useFit();
  const format = useFormat();
  const [draft, setDraft] = useDraft('choosing.search');
  const [chosenMethod, setMethod] = useChoice('choosing.method', '');
  const [chosenCriterion, setCriterion] = useChoice('choosing.criterion', '');
  const [method] = METHODS.find(([name]) => name === chosenMethod) ?? METHODS[0];
  const [criterion] = CRITERIA.find(([name]) => name === chosenCriterion) ?? CRITERIA[0];
  const formula = draft ?? store.state.formula;
  const { run, start } = useSearch({ formula, method, criterion });
  const { value, error }: Partial<Outcome<Selection>> = run?.outcome ?? {};
  const formulas = value ? listOf(value).map((candidate) => candidate.formula) : [];
  const adoptable = useAdoption(formulas, () => setDraft(formula));

  return (
    <div class="choosing-part">
      <h3>Search for a model</h3>
      <DraftBox label="The largest model to consider" text={formula} onInput={setDraft}>
        <p class="hint choosing-examples">
          Take:
          <button type="button" class="link" onClick={() => setDraft(null)}>
            the current model
          </button>
          <button type="button" class="link" onClick={() => setDraft(`${description.response.label} ~ .`)}>
            every column
          </button>
        </p>
      </DraftBox>
      <div class="controls screen-only">
        <Select label="Method" value={method} options={METHODS} onChange={setMethod} />
        <Select label="Judge by" value={criterion} options={CRITERIA} onChange={setCriterion} />
        <button type="button" class="primary" onClick={start}>
          Search
        </button>
      </div>
      <div aria-busy={Boolean(run && !run.outcome)}>
        <div role="status">
          {error && <p class="notice error">{error.message}</p>}
          {value && (
            <p class="choosing-answer">
              The lowest {criterion.toUpperCase()} found: <code>{value.best.formula}</code>
            </p>
          )}
        </div>
        {value && (
          <TableView
            spec={candidateTable(value, method, format)}
            marked={formulas.indexOf(value.best.formula)}
            renderCell={adoptable}
          >
            {adoptable && <p class="hint screen-only">Choose a model to make it the current one.</p>}
            <FreshNotes notes={value.notes} n={value.n} />
          </TableView>
        )}
      </div>
    </div>
  );
}
