// A TableSpec as a `table` element, on screen and on paper.
import type { ComponentChildren } from 'preact';
import { type Cell, headerGroups, type NumberCell, type TableSpec, textOf } from './spec.js';
import { CONTINUED_SUFFIX, selectColumns, splitColumns } from './split-columns.js';

const LONGEST_UNWRAPPED = 18;
/** In em. print.css scales the font so that a page is at least PRINT_WIDTH wide, and sets this padding. */
const PRINT_WIDTH = 60;
const PRINT_PADDING = 0.8;
const PRINT_WRAPPED_WIDTH = 10;
/** Of a digit in the widest common fonts, Verdana and DejaVu Sans. */
const CHARACTER_WIDTH = 0.64;

export interface TableProps {
  spec: TableSpec;
  /** Draws a cell, such as a button, in place of its text. `undefined` leaves the text. */
  renderCell?(row: number, column: number): ComponentChildren;
  /** One more column, on screen only, for each row's buttons. */
  actions?: { label: string; render(row: number): ComponentChildren };
  /** A row to pick out. */
  marked?: number;
}

interface InteractiveProps {
  captionId?: string;
  /** Draws a number as a control. `undefined` leaves the text. */
  renderNumber?(cell: NumberCell, row: number, column: number, style?: string): ComponentChildren;
}

/** The width, in digits, from the decimal point on. */
function fractionWidth(cell: Cell): number {
  const fraction = typeof cell === 'string' ? null : /^<?-?\d+([.e].*)?$/.exec(cell.text);
  if (!fraction) return Number.NaN;
  // A point or a hyphen is about half as wide as a digit.
  return [...(fraction[1] ?? '')].reduce((width, mark) => width + ('.-'.includes(mark) ? 0.5 : 1), 0);
}

/** For each cell, the padding that lines its decimal point up with the others in its column. */
function decimalPadding({ columns, rows }: TableSpec): number[][] {
  const widths = rows.map((cells) => cells.map(fractionWidth));
  const widest = columns.map((_, column) => widths.reduce((most, row) => Math.max(most, row[column] || 0), 0));
  return widths.map((row) => row.map((width, column) => widest[column] - width || 0));
}

const wrapped = (text: string) => (text.length > LONGEST_UNWRAPPED ? <span class="long">{text}</span> : text);

function Head({ spec: { columns }, actions }: TableProps) {
  const groups = headerGroups(columns);
  return (
    <thead>
      {groups.length > 0 && (
        <tr class="groups">
          {groups.map(({ label, span }) =>
            label ? (
              <th scope="col" colSpan={span}>
                <span>{label}</span>
              </th>
            ) : (
              <td colSpan={span} />
            ),
          )}
          {actions && <td class="screen-only" />}
        </tr>
      )}
      <tr>
        {columns.map(({ label, text }) => (
          <th scope="col" class={text ? 'text' : undefined}>
            {wrapped(label)}
          </th>
        ))}
        {actions && (
          <th scope="col" class="screen-only">
            <span class="visually-hidden">{actions.label}</span>
          </th>
        )}
      </tr>
    </thead>
  );
}

export function Table(props: TableProps & InteractiveProps) {
  const { spec, renderCell, renderNumber, actions, marked, captionId } = props;
  const { caption, columns, rows, rowHeaders = true, indented = [] } = spec;
  const padding = decimalPadding(spec);

  function renderContent(cell: Cell, row: number, column: number) {
    if (typeof cell === 'string') return wrapped(cell);
    const style = padding[row][column] ? `--pad:${padding[row][column]}ch` : undefined;
    return (
      renderNumber?.(cell, row, column, style) ?? (
        <span class="number" style={style}>
          {cell.text}
        </span>
      )
    );
  }

  return (
    <table>
      <caption>
        <h3 id={captionId}>{caption}</h3>
      </caption>
      <Head {...props} />
      <tbody>
        {rows.map((cells, row) => (
          <tr class={row === marked ? 'marked' : indented.includes(row) ? 'indented' : undefined}>
            {cells.map((cell, column) => {
              const Tag = rowHeaders && column === 0 ? 'th' : 'td';
              return (
                <Tag scope={Tag === 'th' ? 'row' : undefined} class={columns[column].text ? 'text' : undefined}>
                  {renderCell?.(row, column) ?? renderContent(cell, row, column)}
                </Tag>
              );
            })}
            {actions && <td class="actions screen-only">{actions.render(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function estimateTextWidth(text: string): number {
  if (text.length > LONGEST_UNWRAPPED) return PRINT_WRAPPED_WIDTH;
  // Capitals and characters of other scripts may be a whole em wide.
  return [...text].reduce((sum, character) => sum + (/[^ -?[-ln-vx-~]/.test(character) ? 1 : CHARACTER_WIDTH), 0);
}

/** Paper cannot scroll, so a wide table becomes several. The page's width is unknown to scripts, hence the estimates. */
export function PrintedTable({ spec, marked }: TableProps) {
  const padding = decimalPadding(spec);
  const estimateCellWidth = (cell: Cell, row: number, column: number) =>
    typeof cell === 'string'
      ? estimateTextWidth(cell) + (column === 0 && spec.indented?.includes(row) ? 1 : 0)
      : (textOf(cell).length + padding[row][column]) * CHARACTER_WIDTH;
  const widths = spec.columns.map(({ label }, column) => {
    const labelWidths = (label.length > LONGEST_UNWRAPPED ? [label] : label.split(' ')).map(estimateTextWidth);
    const cellWidths = spec.rows.map((cells, row) => estimateCellWidth(cells[column], row, column));
    return PRINT_PADDING + Math.max(...labelWidths, ...cellWidths);
  });
  return splitColumns(spec, widths, PRINT_WIDTH).map((indexes, part) => (
    <div class="table-scroll printed-table print-only">
      <Table
        spec={{ ...selectColumns(spec, indexes), caption: spec.caption + (part > 0 ? CONTINUED_SUFFIX : '') }}
        marked={marked}
      />
    </div>
  ));
}
