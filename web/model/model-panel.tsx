// The model by clicking. It reads the formula through the engine and writes it back, so the two cannot drift apart.
import type { Variable } from 'betahat';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import type { ColumnOutline, TableOutline } from '../data/jobs.js';
import { listContrastTerms } from '../results/reference-levels.js';
import { plainLabel } from '../results/styles.js';
import type { Store } from '../state/store.js';
import { count } from '../tables/format.js';
import { Checkbox, Select } from '../ui/controls.js';
import { LockedMark } from '../ui/locked.js';
import * as edit from './draft.js';
import { Options } from './options.js';

const MOST_COLUMNS_LISTED = 30;
/** With more predictors, their pairs are too many to offer as buttons. */
const MOST_PAIRED = 4;

interface Props {
  draft: edit.Draft;
  table: TableOutline;
  apply(draft: edit.Draft): void;
}

/** The formula as the engine last understood it, or as the controls have written it since. */
function useDraft(store: Store): [edit.Draft, Props['apply']] {
  const held = useRef({ draft: edit.EMPTY_DRAFT, structure: undefined as unknown });
  const { structure, table } = store.analysis;
  if (structure && !store.refitting && structure !== held.current.structure) {
    held.current = { draft: edit.draftOf(structure), structure };
  }
  const { draft } = held.current;
  const variables = [...draft.terms.flat(), ...(draft.response ? [draft.response] : [])];
  const names = new Set(table?.columns.map(({ name }) => name));
  const usable = variables.every(({ columns }) => columns.every((name) => names.has(name)));
  const apply = (next: edit.Draft) => {
    held.current.draft = next;
    store.setFormula(edit.writeFormula(next));
  };
  return [usable ? draft : edit.EMPTY_DRAFT, apply];
}

function Chip({
  on,
  label,
  onClick,
  children,
}: {
  on: boolean;
  label: string;
  onClick(): void;
  children: ComponentChildren;
}) {
  return (
    <button type="button" class="chip" aria-pressed={on} aria-label={label} onClick={onClick}>
      {children}
    </button>
  );
}

function Response({ draft, table, apply }: Props) {
  const { response } = draft;
  const column = table.columns.find(({ name }) => name === response?.columns[0]);
  const offered = table.columns.filter((each) => each.kind !== 'categorical' || each === column);
  const simple = column && response && ['column', 'log', 'sqrt'].includes(response.form);
  const options = offered.map((each): [ColumnOutline | undefined, string] => [each, each.name]);
  return (
    <div class="controls response">
      <Select
        label="Response"
        value={simple ? column : undefined}
        options={simple ? options : [[undefined, response?.label ?? 'Choose a column'], ...options]}
        onChange={(chosen) => chosen && apply(edit.chooseResponse(draft, chosen, column))}
      />
      {simple &&
        (['log', 'sqrt'] as const).map((form) => (
          <Chip
            on={response.form === form}
            label={`${form} of the response`}
            onClick={() => apply({ ...draft, response: edit.shaped(column, response.form === form ? 'column' : form) })}
          >
            {form}
          </Chip>
        ))}
    </div>
  );
}

function Reference({ column }: { column: ColumnOutline }) {
  const store = useStore();
  const { reference } = store.state.options;
  const { description } = store.analysis;
  const variable = description?.variables.findIndex(
    ({ columns, form }, index) =>
      columns[0] === column.name &&
      ['column', 'factor'].includes(form) &&
      listContrastTerms(description, index).length > 0,
  );
  if (variable === -1) return null;
  const fitted = description?.levels[variable ?? -1];
  const levels = fitted ?? column.levels;
  if (!levels.length || levels.length > 200) return null;
  return (
    <Select
      bare
      label={`Reference level of ${column.name}`}
      value={Object.hasOwn(reference, column.name) ? reference[column.name] : levels[0]}
      options={levels
        .toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))
        .map((level) => [level, `reference: ${level}`] as const)}
      onChange={(level) => store.setOptions({ reference: { ...reference, [column.name]: level } })}
    />
  );
}

function Predictor({ draft, apply, column }: Omit<Props, 'table'> & { column: ColumnOutline }) {
  const { name, kind } = column;
  const used = edit.usesColumn(draft, name);
  const main = edit.mainVariable(draft, name);
  const shapeChip = (from: Variable, form: edit.Shape, text: string) => (
    <Chip
      on={from.form === form}
      label={`${name}: ${text}`}
      onClick={() => apply(edit.reshape(draft, from, edit.shaped(column, from.form === form ? 'column' : form)))}
    >
      {text}
    </Chip>
  );
  return (
    <li>
      <Checkbox checked={used} onChange={() => apply(edit.toggleColumn(draft, column))}>
        {name}
      </Checkbox>
      <span class="controls">
        {main && kind === 'numeric' && main.form !== 'factor' && (
          <Chip
            on={edit.hasTerm(draft, [edit.squareOf(main)])}
            label={`${name}: square`}
            onClick={() => apply(edit.toggleTerm(draft, [edit.squareOf(main)]))}
          >
            square
          </Chip>
        )}
        {main && kind === 'numeric' && main.form !== 'factor' && shapeChip(main, 'log', 'log')}
        {used && (kind === 'categorical' || main?.form === 'factor') && <Reference column={column} />}
        {main && kind === 'numeric' && shapeChip(main, 'factor', 'category')}
        {!used && kind === 'categorical' && <span class="hint">{count(column.levelCount)} categories</span>}
      </span>
    </li>
  );
}

function Predictors(props: Props) {
  const { draft, table } = props;
  const [search, setSearch] = useState('');
  const offered = table.columns.filter(
    ({ name }) => !draft.response?.columns.includes(name) || edit.usesColumn(draft, name),
  );
  const long = offered.length > MOST_COLUMNS_LISTED;
  const found = long ? offered.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase())) : offered;
  return (
    <fieldset>
      <legend>Predictors</legend>
      {long && (
        <input
          type="search"
          aria-label="Find a column"
          placeholder={`Find among ${count(offered.length)} columns`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul class="predictors">
        {found.slice(0, MOST_COLUMNS_LISTED).map((column) => (
          <Predictor key={column.name} {...props} column={column} />
        ))}
      </ul>
      {found.length > MOST_COLUMNS_LISTED && (
        <p class="hint">And {count(found.length - MOST_COLUMNS_LISTED)} more: search for them.</p>
      )}
    </fieldset>
  );
}

function PairChooser({ mains, draft, apply }: Omit<Props, 'table'> & { mains: Variable[] }) {
  const [labels, setLabels] = useState(['', '']);
  const pair = labels.map((label, side) => mains.find((main) => main.label === label) ?? mains[side]);
  return (
    <div class="controls">
      {['First', 'Second'].map((side, at) => (
        <Select
          bare
          label={`${side} of the pair`}
          value={pair[at].label}
          options={mains.map((main) => [main.label, plainLabel(main)] as const)}
          onChange={(label) => setLabels(labels.with(at, label))}
        />
      ))}
      <button
        type="button"
        disabled={pair[0] === pair[1] || edit.hasTerm(draft, pair)}
        onClick={() => apply(edit.toggleTerm(draft, pair))}
      >
        Add interaction
      </button>
    </div>
  );
}

/** Interactions, and any term that only the Formula box can write, such as `poly(x, 3)`. */
function FurtherTerms({ draft, table, apply }: Props) {
  const used = new Set(draft.terms.flat().flatMap(({ columns }) => columns));
  const mains = table.columns.flatMap(({ name }) => (used.has(name) && edit.mainVariable(draft, name)) || []);
  const pairs =
    mains.length > MOST_PAIRED
      ? []
      : mains.flatMap((first, at) => mains.slice(at + 1).map((second) => [first, second]));
  const shownElsewhere = { ...draft, terms: [...pairs, ...mains.flatMap((main) => [[main], [edit.squareOf(main)]])] };
  const others = draft.terms.slice(0, 100).filter((term) => !edit.hasTerm(shownElsewhere, term));
  if (mains.length < 2 && !others.length) return null;
  return (
    <fieldset class="stack">
      <legend>{others.some((term) => term.length === 1) ? 'Interactions and other terms' : 'Interactions'}</legend>
      <div class="controls">
        {[...pairs, ...others].map((term) => {
          const text = term.map(plainLabel).join(' × ');
          return (
            <Chip
              key={text}
              on={edit.hasTerm(draft, term)}
              label={text}
              onClick={() => apply(edit.toggleTerm(draft, term))}
            >
              {text}
            </Chip>
          );
        })}
      </div>
      {mains.length > MOST_PAIRED && <PairChooser mains={mains} draft={draft} apply={apply} />}
    </fieldset>
  );
}

export function ModelPanel() {
  const store = useStore();
  const [draft, apply] = useDraft(store);
  const { table } = store.analysis;
  if (!table) return null;
  const props = { draft, table, apply };
  return (
    <section class="panel">
      <div class="heading-row">
        <h2>Model</h2>
        {!store.state.view.editModel && <LockedMark />}
      </div>
      <fieldset class="stack" disabled={!store.state.view.editModel}>
        <Response {...props} />
        {store.step.isGuess && draft.response && (
          <p class="hint">This first model is a guess. Check that the response is the column you want to explain.</p>
        )}
        {draft.response && <Predictors {...props} />}
        {draft.response && <FurtherTerms {...props} />}
        <Options
          table={table}
          intercept={draft.intercept}
          onIntercept={draft.response && ((intercept) => apply({ ...draft, intercept }))}
        />
      </fieldset>
    </section>
  );
}
