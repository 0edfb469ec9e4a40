import type { ComponentChildren, TargetedKeyboardEvent } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { slots } from '../app/slots.js';
import { Notes } from '../ui/controls.js';
import { OverflowHint, useOverflow } from '../ui/overflow.js';
import { usePrinting } from '../ui/use-printing.js';
import { CopyMenu } from './copy-menu.js';
import { count } from './format.js';
import type { Cell, NumberCell } from './spec.js';
import { PrintedTable, Table, type TableProps } from './table.js';

/** Drawing more at once would make each edit slow. */
const ROWS_PER_STEP = 100;
const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface TableViewProps extends TableProps {
  /** Shown under the table. */
  children?: ComponentChildren;
}

/** The numbers of a table are one stop for the Tab key, and the arrow keys move among them. */
function moveFocus(event: TargetedKeyboardEvent<HTMLButtonElement>, row: number, column: number): void {
  const step = ARROWS[event.key];
  const body = event.currentTarget.closest('tbody');
  if (!step || !body) return;
  event.preventDefault();
  for (let distance = 1; ; distance++) {
    const cell = body.rows[row + distance * step[0]]?.cells[column + distance * step[1]];
    const button = cell?.querySelector<HTMLElement>('button.number');
    button?.focus();
    if (button || !cell) return;
  }
}

export function TableView(props: TableViewProps) {
  const { spec, marked, children } = props;
  const { caption, notes = [], footnotes = [] } = spec;
  const Working = useStore().state.view.panels.includes('working') ? slots.working : undefined;
  const id = useId();
  const isPrinting = usePrinting();
  const [scroller, wide] = useOverflow();
  const [rowLimit, setRowLimit] = useState(ROWS_PER_STEP);
  // A number is known by what it is, not by where, so the choice outlasts a change of style or of model.
  const [chosen, setChosen] = useState<string>();
  const [focused, setFocused] = useState<string>();

  const rows = spec.rows.slice(0, rowLimit);
  const keyOf = (cell: Cell) => (Working && typeof cell !== 'string' ? JSON.stringify(cell.working) : undefined);
  const keys = rows.map((cells) => cells.map(keyOf));
  const allKeys = keys.flat().filter(Boolean);
  const tabStop = allKeys.includes(focused) ? focused : allKeys[0];

  function renderNumber(cell: NumberCell, row: number, column: number, style?: string) {
    const key = keys[row][column];
    if (!key) return undefined;
    return (
      <button
        type="button"
        class="number"
        style={style}
        tabIndex={key === tabStop ? 0 : -1}
        aria-expanded={key === chosen}
        onFocus={() => setFocused(key)}
        onKeyDown={(event) => moveFocus(event, row, column)}
        onClick={() => setChosen(key === chosen ? undefined : key)}
      >
        {cell.text}
      </button>
    );
  }

  function closeWorking() {
    scroller.current?.querySelector<HTMLElement>('button.number[aria-expanded="true"]')?.focus();
    setChosen(undefined);
  }

  return (
    <div class="table-block">
      <CopyMenu name={caption} spec={() => spec} />
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for controls; this lets a wide table scroll by keyboard */}
      <div
        ref={scroller}
        class={isPrinting ? 'table-scroll screen-only' : 'table-scroll'}
        role="group"
        aria-labelledby={id}
        tabIndex={wide ? 0 : undefined}
      >
        <Table {...props} spec={{ ...spec, rows }} captionId={id} renderNumber={renderNumber} />
      </div>
      {isPrinting && <PrintedTable spec={{ ...spec, rows }} marked={marked} />}
      {wide && <OverflowHint />}
      {spec.rows.length > rowLimit && (
        <p class="hint">
          The first {count(rowLimit)} of {count(spec.rows.length)} rows. A copy has them all.{' '}
          <button type="button" class="link screen-only" onClick={() => setRowLimit(rowLimit + ROWS_PER_STEP)}>
            Show more
          </button>
        </p>
      )}
      {Working && chosen && allKeys.includes(chosen) && <Working target={JSON.parse(chosen)} onClose={closeWorking} />}
      <Notes notes={notes} />
      {footnotes.length > 0 && <p class="hint">{footnotes.join(' ')}</p>}
      {children}
    </div>
  );
}
