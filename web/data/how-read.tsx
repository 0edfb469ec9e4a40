// One line that says how the text was read, in which every inference can be changed.
import type { ColumnProblem, ReadOptions } from 'betahat';
import type { ComponentChildren } from 'preact';
import { useStore } from '../app/hooks.js';
import type { State } from '../state/state.js';
import type { Store } from '../state/store.js';
import { counted } from '../tables/format.js';
import { Notes, Select } from '../ui/controls.js';
import { openSheet } from './incoming.js';
import type { ColumnOutline, TableOutline } from './jobs.js';

const MOST_PROBLEMS_LISTED = 3;
const MOST_NOTES_LISTED = 5;

const CHOICES = {
  delimiter: {
    label: 'Separator',
    options: [
      ['\t', 'tabs'],
      [',', 'commas'],
      [';', 'semicolons'],
      ['|', 'bars'],
      [' ', 'spaces'],
    ],
  },
  decimal: {
    label: 'Decimal mark',
    options: [
      ['.', 'decimal point'],
      [',', 'decimal comma'],
    ],
  },
  header: {
    label: 'First row',
    options: [
      [true, 'names in the first row'],
      [false, 'no row of names'],
    ],
  },
  dateOrder: {
    label: 'Date order',
    options: [
      ['dmy', 'day/month/year'],
      ['mdy', 'month/day/year'],
      ['ymd', 'year/month/day'],
    ],
  },
} as const;

export const setRead = (store: Store, change: Partial<State['read']>) =>
  store.editData({ read: { ...store.state.read, ...change } });

function Inference({ option }: { option: keyof typeof CHOICES }) {
  const store = useStore();
  const { label, options } = CHOICES[option];
  const value = store.state.read[option] ?? store.analysis.table?.format[option];
  const known = options.some(([candidate]) => candidate === value);
  return (
    <Select<unknown>
      bare
      label={label}
      value={value}
      options={known ? options : [[value, value ? `“${value}”` : `${label.toLowerCase()}?`], ...options]}
      disabled={!store.state.view.editData}
      onChange={(chosen) => setRead(store, { [option]: chosen ?? undefined })}
    />
  );
}

export function HowRead() {
  const store = useStore();
  const { table } = store.analysis;
  const { data, read, view } = store.state;
  const missing = table?.format.missing.map(({ mark, count }) => (
    <span>
      {counted(count, mark ? 'cell' : 'empty cell')} {mark && <code>{mark}</code>} read as missing
    </span>
  ));
  const parts: ComponentChildren[] = [
    table && `${counted(table.rowCount, 'row')}, ${counted(table.columns.length, 'column')}`,
    table && table.sheets.length > 1 && (
      <Select
        label="sheet"
        value={data.sheet ?? table.sheet}
        options={table.sheets.map((sheet) => [sheet, sheet] as const)}
        disabled={!view.editData}
        onChange={(sheet) => openSheet(store, sheet ?? null)}
      />
    ),
    table?.format.delimiter !== null && <Inference option="delimiter" />,
    <Inference option="decimal" />,
    <Inference option="header" />,
    (table?.format.dateOrder || read.dateOrder) && <Inference option="dateOrder" />,
    ...(missing ?? []),
  ].filter(Boolean);
  const overridden = view.editData && Object.values(read).some((value) => value !== undefined);

  return (
    <p class="how-read">
      {parts.map((part, index) => (
        <>
          <span class="part">
            {part}
            {index < parts.length - 1 ? ',' : '.'}
          </span>{' '}
        </>
      ))}
      {overridden && (
        <button type="button" class="link" onClick={() => store.editData({ read: {} })}>
          Read it automatically
        </button>
      )}{' '}
      {view.editData && !table && data.sheet && (
        <button type="button" class="link" onClick={() => openSheet(store, null)}>
          Leave this sheet
        </button>
      )}
    </p>
  );
}

type Remedy = [label: string, change: State['read']];

const READINGS: Record<Exclude<ColumnProblem['option'], 'kinds' | undefined>, Remedy[]> = {
  decimal: [
    ['Decimal point, as in 1,234.5', { decimal: '.' }],
    ['Decimal comma, as in 1.234,5', { decimal: ',' }],
  ],
  dateOrder: [
    ['Day first', { dateOrder: 'dmy' }],
    ['Month first', { dateOrder: 'mdy' }],
    ['Year first', { dateOrder: 'ymd' }],
  ],
  ignoreCase: [
    ['They are the same', { ignoreCase: true }],
    ['They differ', { ignoreCase: false }],
  ],
  percent: [
    ['5% is 5', { percent: 'number' }],
    ['5% is 0.05', { percent: 'fraction' }],
  ],
  rowLabels: [
    ['The first column has no name', { rowLabels: true }],
    ['The last column has no name', { rowLabels: false }],
  ],
  summaryRows: [
    ['It is a summary', { summaryRows: 'skip' }],
    ['It is data', { summaryRows: 'keep' }],
  ],
};

/** The readings that would settle a column's problem. */
function remedies({ name, kind, problem }: ColumnOutline, { kinds, missing = [] }: ReadOptions): Remedy[] {
  const asCategories: Remedy = ['Read as categories', { kinds: { ...kinds, [name]: 'categorical' } }];
  const asNumbers: Remedy = ['Read as numbers', { kinds: { ...kinds, [name]: 'numeric' } }];
  if (problem?.option === 'kinds') return kind === 'numeric' ? [asNumbers, asCategories] : [asCategories];
  if (problem?.option) return READINGS[problem.option];
  if (problem?.code !== 'bad-cell') return [];
  return [['Read as missing', { missing: [...new Set([...missing, ...(problem.cells ?? [])])] }], asCategories];
}

/** One column for each problem. A factor's problem is listed only while it stops the fit. */
function listProblemColumns({ columns }: TableOutline, fitError: string | undefined): ColumnOutline[] {
  const byMessage = new Map<string, ColumnOutline>();
  for (const column of columns) {
    const problem = column.problem ?? (column.factorProblem?.message === fitError ? column.factorProblem : undefined);
    if (problem) byMessage.set(problem.message, { ...column, problem });
  }
  return [...byMessage.values()];
}

export function ColumnProblems({ table }: { table: TableOutline }) {
  const store = useStore();
  const troubled = listProblemColumns(table, store.analysis.error?.message);
  const unlisted = troubled.length - MOST_PROBLEMS_LISTED;
  const { notes } = table;
  return (
    <>
      {troubled.slice(0, MOST_PROBLEMS_LISTED).map((column) => (
        <div class="notice warning stack">
          <p>{column.problem?.message}</p>
          {store.state.view.editData && (
            <div class="controls">
              {remedies(column, store.state.read).map(([label, change]) => (
                <button type="button" onClick={() => setRead(store, change)}>
                  {label}
                </button>
              ))}
            </div>
          )}
        </div>
      ))}
      {unlisted > 0 && <p class="hint">And {counted(unlisted, 'more column')} with a problem.</p>}
      <Notes notes={notes.slice(0, MOST_NOTES_LISTED)} />
      {notes.length > MOST_NOTES_LISTED && (
        <details>
          <summary>{counted(notes.length - MOST_NOTES_LISTED, 'more note')}</summary>
          <Notes notes={notes.slice(MOST_NOTES_LISTED)} />
        </details>
      )}
    </>
  );
}

export function MissingMarks() {
  const store = useStore();
  const change = (text: string) => {
    const marks = text
      .split(';')
      .map((mark) => mark.trim())
      .filter(Boolean);
    setRead(store, { missing: marks.length ? marks : undefined });
  };
  const marks = store.state.read.missing?.join('; ') ?? '';
  return (
    <label class="field">
      Also read as missing
      <input
        key={marks}
        type="text"
        size={12}
        placeholder="-999; unknown"
        defaultValue={marks}
        onChange={(event) => change(event.currentTarget.value)}
      />
    </label>
  );
}
