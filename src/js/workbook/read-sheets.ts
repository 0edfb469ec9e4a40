// Reads the cells of worksheets: values and merges from hucre, and number formats from the styles.
import { type Sheet as ParsedSheet, readXlsx } from 'hucre/xlsx';
import { BetahatError } from '../errors.js';
import { shown } from '../options.js';
import { type Archive, readPart } from './archive.js';
import { forEachStyledCell } from './cell-styles.js';
import type { Manifest, SheetEntry } from './manifest.js';
import { resolveFormat } from './number-format.js';
import { type Cell, isEmptyCell, type Sheet } from './sheet.js';
import { formatDate } from './time-text.js';

const DAYS_FROM_1899_TO_1904 = 1461;
const MAX_GRID_CELLS = 20_000_000;
/** A dense grid is faster, and is used while its size is at most proportional to that of the XML. */
const MIN_XML_BYTES_PER_GRID_CELL = 4;
/** hucre parses the shared strings on every call, so sheets are read together up to this many bytes of XML. */
const BATCH_BYTES = 2 ** 20;

interface Grid {
  rows: Sheet['rows'];
  /** Maps a column index of the sheet to one of `rows`; -1 if the column was dropped. */
  mapColumn(column: number): number;
}

/** Builds rows from a sparse read. Each run of empty columns becomes one column, and empty rows are not allocated. */
function compactCells({ name, cells = new Map() }: ParsedSheet): Grid {
  const entries: [row: number, column: number, cell: Cell][] = [];
  for (const [key, { value }] of cells) {
    const [row, column] = key.split(',').map(Number);
    if (!isEmptyCell(value as Cell)) entries.push([row, column, value as Cell]);
  }
  const columnIndexes = new Map<number, number>();
  let columnCount = 0;
  for (const column of [...new Set(entries.map((entry) => entry[1]))].sort((a, b) => a - b)) {
    if (column > 0 && !columnIndexes.has(column - 1)) columnCount++;
    columnIndexes.set(column, columnCount++);
  }
  const rowCount = new Set(entries.map((entry) => entry[0])).size;
  if (rowCount * columnCount > MAX_GRID_CELLS) {
    const size = `${rowCount} rows by ${columnCount} columns, more than ${MAX_GRID_CELLS / 1e6} million cells`;
    throw new BetahatError('too-large', `The values of the sheet ${shown(name)} span ${size}. Save it as CSV.`);
  }
  const mapColumn = (column: number): number => columnIndexes.get(column) ?? -1;
  const rows: Sheet['rows'] = [];
  for (const [row, column, cell] of entries) {
    rows[row] ??= new Array(columnCount).fill(null);
    rows[row][mapColumn(column)] = cell;
  }
  return { rows, mapColumn };
}

function applyFormats({ rows, mapColumn }: Grid, xml: string, { styleFormats, isDate1904 }: Manifest): void {
  let hasIsoDates: boolean | undefined;
  forEachStyledCell(xml, [...styleFormats.keys()], (row, column, style) => {
    const cells = rows[row];
    const value = cells?.[mapColumn(column)];
    const sections = styleFormats.get(style);
    if (!sections || !cells || typeof value !== 'number') return;
    const format = resolveFormat(sections, value);
    const isBefore1900 = format.kind === 'date' && value < 1 && !isDate1904;
    if (isBefore1900) hasIsoDates ??= /\st=["']d["']/.test(xml);
    if (isBefore1900 && hasIsoDates) {
      // hucre counts ISO dates from 1899-12-31, unlike stored serials below 1. The 1904 system has no special cases.
      cells[mapColumn(column)] = formatDate(value - DAYS_FROM_1899_TO_1904, true);
    } else if (format.kind !== 'number') {
      cells[mapColumn(column)] = format.kind === 'literal' ? null : { value, format };
    }
  });
}

/** A label merged over several rows belongs to each of them, unless it is alone in its row, as a title is. */
function fillMergedRows({ rows, mapColumn }: Grid, { merges = [] }: ParsedSheet): void {
  for (const { startRow, endRow, startCol } of merges) {
    const column = mapColumn(startCol);
    const label = rows[startRow]?.[column];
    if (typeof label !== 'string') continue;
    if (rows[startRow]?.every((cell, index) => index === column || isEmptyCell(cell))) continue;
    for (const cells of rows.slice(startRow + 1, endRow + 1)) {
      if (cells && isEmptyCell(cells[column])) cells[column] = label;
    }
  }
}

async function parseSheets(bytes: Uint8Array, batch: SheetEntry[], xmlSize: number): Promise<[ParsedSheet[], boolean]> {
  const options = { sheets: batch.map(({ index }) => index), dates: 'serial' as const };
  const maxTotalCells = Math.min(MAX_GRID_CELLS, Math.max(xmlSize, BATCH_BYTES) / MIN_XML_BYTES_PER_GRID_CELL);
  try {
    return [(await readXlsx(bytes, { ...options, maxTotalCells: Math.ceil(maxTotalCells) })).sheets, false];
  } catch (error) {
    if (!/over the \d+ limit/.test(String(error))) throw error;
    return [(await readXlsx(bytes, { ...options, sparse: true })).sheets, true];
  }
}

/** Yields the sheets of `entries` in order. They are parsed on demand, and the first, the usual choice, by itself. */
export async function* readSheets(archive: Archive, manifest: Manifest, entries: SheetEntry[]): AsyncGenerator<Sheet> {
  const { styleFormats, isDate1904 } = manifest;
  let batch: SheetEntry[] = [];
  let xmlSize = 0;
  for (const [position, entry] of entries.entries()) {
    batch.push(entry);
    xmlSize += archive.partSizes.get(entry.path ?? '') ?? 0;
    if (position > 0 && position < entries.length - 1 && xmlSize < BATCH_BYTES) continue;
    const [parsedSheets, isSparse] = await parseSheets(archive.bytes, batch, xmlSize);
    for (const [index, parsed] of parsedSheets.entries()) {
      // With `dates: 'serial'`, no value is a Date.
      const grid: Grid = isSparse
        ? compactCells(parsed)
        : { rows: parsed.rows as Cell[][], mapColumn: (column) => column };
      if (styleFormats.size > 0) applyFormats(grid, readPart(archive, batch[index].path), manifest);
      fillMergedRows(grid, parsed);
      yield { name: batch[index].name, rows: grid.rows, isDate1904 };
    }
    batch = [];
    xmlSize = 0;
  }
}
