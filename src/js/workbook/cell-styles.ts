// Scans a worksheet's XML for the style of each cell. hucre's `readStyles` allocates objects for every styled cell,
// empty ones included, and does not report the id of a built-in format.
import { PREFIX_PATTERN, UNPARSED_PATTERN } from './xml.js';

const CELL_TAG = `<${PREFIX_PATTERN}c(?=[\\s/>])`;
const ROW_TAG = `<${PREFIX_PATTERN}row(?=[\\s/>])`;
const REFERENCE = `[^<>]*?\\sr\\s*=\\s*["']([A-Za-z]*)(\\d+)`;
const STYLE = `[^<>]*?\\ss\\s*=\\s*["']`;
const MAX_STYLES_IN_PATTERN = 100;

function parseColumnIndex(letters: string): number {
  let position = 0;
  for (let index = 0; index < letters.length; index++) position = 26 * position + (letters.charCodeAt(index) & 31);
  return position - 1;
}

/** Captures a row's marker, the letters and digits of a reference, and a cell's style index. */
function createTagPattern(xml: string, styles: number[]): RegExp {
  // Other cells can be skipped only if no cell has an implicit position, and style 0 need not be written.
  const canSkipCells =
    styles.length <= MAX_STYLES_IN_PATTERN &&
    !styles.includes(0) &&
    !new RegExp(`${CELL_TAG}(?!${REFERENCE})`).test(xml);
  const tag = canSkipCells ? `()${CELL_TAG}(?=${STYLE}(?:${styles.join('|')})["'])` : `(?:(${ROW_TAG})|${CELL_TAG})`;
  return new RegExp(`${UNPARSED_PATTERN}|${tag}(?=${REFERENCE}|)(?=${STYLE}(\\d+)|)`, 'g');
}

/**
 * Calls `visit` for each cell that has one of `styles`, with indexes from 0. A row or cell with no reference follows
 * the previous one.
 */
export function forEachStyledCell(
  xml: string,
  styles: number[],
  visit: (row: number, column: number, style: number) => void,
): void {
  const styleSet = new Set(styles);
  let row = -1;
  let column = -1;
  for (const { 0: markup, 1: rowTag, 2: letters, 3: digits, 4: style = 0 } of xml.matchAll(
    createTagPattern(xml, styles),
  )) {
    if (rowTag) {
      row = digits ? Number(digits) - 1 : row + 1;
      column = -1;
    } else if (markup[1] !== '!') {
      column = letters ? parseColumnIndex(letters) : column + 1;
      if (styleSet.has(Number(style))) visit(letters ? Number(digits) - 1 : row, column, Number(style));
    }
  }
}
