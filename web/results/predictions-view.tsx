import type { TargetedClipboardEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { MOST_NEW_ROWS } from '../state/state.js';
import { counted } from '../tables/format.js';
import { TableView } from '../tables/table-view.js';
import { Select } from '../ui/controls.js';
import { useMeasure } from '../ui/use-measure.js';
import { atLeastOne, getCellText, type TypedRows } from './new-rows.js';
import { applyPaste } from './paste-rows.js';
import type { RowError } from './predict-rows.js';
import { predictionTables } from './predictions.js';
import type { Report } from './report.js';

const MOST_LEVELS_IN_MENU = 200;
const NARROW_PIXELS = 560;

export function PredictionsView({ report }: { report: Report }) {
  const store = useStore();
  const adder = useRef<HTMLButtonElement>(null);
  const [pasteNotice, setPasteNotice] = useState<{ message: string; isError: boolean }>();
  const notice = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void notice.current?.scrollIntoView({ block: 'nearest' }), [pasteNotice]);
  const [area, narrow] = useMeasure(({ clientWidth }) => clientWidth < NARROW_PIXELS);
  const tables = predictionTables(report, narrow);
  const { inputs, defaults, defaultsSource, rowErrors } = report.details;
  const errorsByRow = new Map<number, RowError[]>();
  for (const error of rowErrors) errorsByRow.set(error.row, [...(errorsByRow.get(error.row) ?? []), error]);
  const rows = atLeastOne(store.state.predictions);
  const setRows = (predictions: TypedRows) => {
    setPasteNotice(undefined);
    store.update({ predictions });
  };

  function paste(event: TargetedClipboardEvent<HTMLElement>, row: number, column: number) {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!/[\t\r\n]/.test(text.trim())) return;
    event.preventDefault();
    const result = applyPaste(text, rows, inputs, { row, column });
    if ('error' in result) return setPasteNotice({ message: `Nothing was pasted. ${result.error}`, isError: true });
    setRows(result.rows);
    if (result.warning) setPasteNotice({ message: result.warning, isError: false });
    store.announce(`Pasted ${counted(result.rowCount, 'row')}.`);
  }

  function editor(row: number, column: number) {
    const input = inputs[column - 1];
    if (!input || !rows[row]) return undefined;
    const label = `${input.name}, new row ${row + 1}`;
    const value = getCellText(rows[row], input, defaults);
    const error = errorsByRow.get(row)?.find(({ names }) => names.includes(input.name))?.reason;
    const set = (text: string) => setRows(rows.with(row, { ...rows[row], [input.name]: text }));
    const onPaste = (event: TargetedClipboardEvent<HTMLElement>) => paste(event, row, column - 1);
    if (input.levels && input.levels.length <= MOST_LEVELS_IN_MENU) {
      const options = [...new Set([...input.levels, value])].map((level) => [level, level] as const);
      return (
        <span onPaste={onPaste} title={error}>
          <Select bare label={label} value={value} options={options} invalid={Boolean(error)} onChange={set} />
        </span>
      );
    }
    return (
      <input
        type="text"
        aria-label={label}
        aria-invalid={error ? true : undefined}
        title={error}
        autocomplete="off"
        data-history
        style={{ width: `calc(${Math.max(5, value.length)}ch + 1.6em)` }}
        value={value}
        onInput={(event) => set(event.currentTarget.value)}
        onPaste={onPaste}
      />
    );
  }

  const remover = (row: number) => (
    <button
      type="button"
      class="quiet"
      aria-label={`Remove new row ${row + 1}`}
      onClick={() => {
        setRows(rows.filter((_, other) => other !== row));
        adder.current?.focus();
      }}
    >
      ×
    </button>
  );

  return (
    <div ref={area} class="tables">
      {pasteNotice && (
        <p ref={notice} class={`notice screen-only ${pasteNotice.isError ? 'error' : 'warning'}`} role="alert">
          {pasteNotice.message}
        </p>
      )}
      <TableView
        spec={tables[0]}
        renderCell={editor}
        actions={rows.length > 1 ? { label: 'Remove', render: remover } : undefined}
      >
        {inputs.length > 0 && (
          <div class="controls screen-only">
            <button
              ref={adder}
              type="button"
              disabled={rows.length >= MOST_NEW_ROWS}
              onClick={() => setRows([...rows, {}])}
            >
              Add a row
            </button>
            {store.state.predictions.length > 0 && (
              <button
                type="button"
                onClick={() => {
                  setRows([]);
                  adder.current?.focus();
                }}
              >
                Reset
              </button>
            )}
            <span class="hint">Rows start at {defaultsSource}. Type over a value, or paste rows into a cell.</span>
          </div>
        )}
      </TableView>
      {tables.slice(1).map((spec) => (
        <TableView spec={spec} />
      ))}
    </div>
  );
}
