// Tables as LaTeX that needs no package, and that fits the text area of `article` at 10, 11 and 12 pt.
import { addDefinitions, convertText, joinTexts, type LatexText } from './latex-text.js';
import { type Cell, headerGroups, linesUnder, type TableSpec } from './spec.js';
import { CONTINUED_SUFFIX, packInOrder, splitColumns } from './split-columns.js';

/** Widths are in em of the size. `padding` is twice `\tabcolsep`. */
const NORMAL_SIZE = { commands: [], lineWidth: 32.8, padding: 1.2 };
const SMALL_SIZE = { commands: ['\\footnotesize', '\\setlength{\\tabcolsep}{0.35em}'], lineWidth: 38.8, padding: 0.7 };
const MAX_LINES_PER_FLOAT = 30;
const MAX_HEADER_WIDTH = 12;
const MAX_WORD_WIDTH = 20;
const INDENT_WIDTH = 1;

/** The lines of a cell. Each is a row of the `tabular`, so that a cell can continue on the next page. */
type CellLines = LatexText[];

const splitWords = (characters: LatexText[]): LatexText[][] =>
  characters.reduce<LatexText[][]>((words, character, index) => {
    if (index === 0 || character.source === ' ') words.push([]);
    words[words.length - 1].push(character);
    return words;
  }, []);

const getWidth = ({ width }: LatexText) => width;
const getMaxWidth = (texts: LatexText[]) => texts.reduce((max, { width }) => Math.max(max, width), 0);
const breakWord = (word: LatexText[], maxWidth: number) => packInOrder(word, getWidth, maxWidth).map(joinTexts);

function wrapText(text: string, maxWidth: number): CellLines {
  const words = splitWords(convertText(text)).flatMap((word) => breakWord(word, maxWidth));
  return packInOrder(words, getWidth, maxWidth).map(joinTexts);
}

/** For captions and notes, which TeX wraps itself, except within a word. */
function formatParagraph(text: string): { source: string; lineCount: number } {
  const words = splitWords(convertText(text)).map((word) => breakWord(word, MAX_WORD_WIDTH));
  return {
    source: words.map((pieces) => pieces.map(({ source }) => source).join('\\hspace{0pt}')).join(''),
    lineCount: packInOrder(words.flat(), getWidth, NORMAL_SIZE.lineWidth).length,
  };
}

function convertCell(cell: Cell, maxWidth: number): CellLines {
  if (typeof cell === 'string') return wrapText(cell, maxWidth);
  const [, mantissa, exponentText] = /^(<?-?[\d.,]+)(?:e([-+]?\d+))?$/.exec(cell.text) ?? [];
  if (!mantissa || mantissa.length > 2 * maxWidth) return wrapText(cell.text, maxWidth);
  const exponent = exponentText && String(Number(exponentText));
  const measureMath = (text: string) =>
    [...text].reduce((sum, mark) => sum + ({ '<': 1.06, '-': 0.78, '.': 0.28, ',': 0.28 }[mark] ?? 0.5), 0);
  return [
    {
      source: `$${mantissa.replaceAll(',', '{,}')}${exponent ? ` \\times 10^{${exponent}}` : ''}$`,
      width: measureMath(mantissa) + (exponent ? 2.3 + 0.9 * measureMath(exponent) : 0),
    },
  ];
}

interface Layout {
  header: CellLines[];
  body: CellLines[][];
  /** The column indexes of each part. */
  parts: number[][];
  sizeCommands: string[];
}

function computeLayout(spec: TableSpec, { commands, lineWidth, padding }: typeof SMALL_SIZE): Layout {
  const { columns, rows, indented = [] } = spec;
  const convertColumn = (column: number, maxWidth: number) =>
    rows.map((cells, row) =>
      column === 0 && indented.includes(row)
        ? convertCell(cells[0], maxWidth - INDENT_WIDTH).map(({ source, width }) => ({
            source: `\\quad ${source}`,
            width: width + INDENT_WIDTH,
          }))
        : convertCell(cells[column], maxWidth),
    );
  const header = columns.map(({ label }) => wrapText(label, MAX_HEADER_WIDTH));
  const measureColumn = (cells: CellLines[], column: number) => {
    const { group = '' } = columns[column];
    const groupWidth =
      joinTexts(convertText(group)).width / columns.filter((other) => (other.group ?? '') === group).length;
    return Math.max(groupWidth, getMaxWidth([...header[column], ...cells.flat()])) + padding;
  };
  // Any other column must fit beside the first.
  const firstColumn = convertColumn(0, 0.45 * lineWidth);
  const remainingWidth = lineWidth - measureColumn(firstColumn, 0) - padding;
  const converted = columns.map((_, column) => (column === 0 ? firstColumn : convertColumn(column, remainingWidth)));
  return {
    header,
    body: rows.map((_, row) => converted.map((cells) => cells[row])),
    parts: splitColumns(spec, converted.map(measureColumn), lineWidth),
    sizeCommands: commands,
  };
}

const formatLine = (cells: string[]) => `    ${cells.join(' & ')} \\\\`;

function formatRow(cells: CellLines[]): string[] {
  const length = Math.max(1, ...cells.map((lines) => lines.length));
  return Array.from({ length }, (_, index) => formatLine(cells.map((lines) => lines[index]?.source ?? '')));
}

interface Block {
  lines: string[];
  /** In lines of output. */
  height: number;
}

/** One part of the table, as `tabular`s of at most `maxHeight` lines that each repeat the header. */
function formatPart(spec: TableSpec, { header, body }: Layout, indexes: number[], maxHeight: number): Block[] {
  const select = <Item>(items: Item[]) => indexes.map((index) => items[index]);
  const columns = select(spec.columns);
  const groups = headerGroups(columns).map(
    ({ label, span }) => `\\multicolumn{${span}}{c}{${joinTexts(convertText(label)).source}}`,
  );
  const headerLines = [...(groups.length ? [formatLine(groups)] : []), ...formatRow(select(header))];
  const capacity = Math.max(1, maxHeight - headerLines.length - 1);
  const rows = body.flatMap((cells) => packInOrder(formatRow(select(cells)), () => 1, capacity));
  const pages = packInOrder(rows, ({ length }) => length, capacity).map((page) => page.flat());
  return (pages.length > 0 ? pages : [[]]).map((bodyLines) => ({
    lines: [
      `  \\begin{tabular}{${columns.map(({ text }) => (text ? 'l' : 'r')).join('')}}`,
      '    \\hline',
      ...headerLines,
      '    \\hline',
      ...bodyLines,
      '    \\hline',
      '  \\end{tabular}\\par\\medskip',
    ],
    height: headerLines.length + bodyLines.length + 1,
  }));
}

export function toLatex(spec: TableSpec): string {
  const normal = computeLayout(spec, NORMAL_SIZE);
  const fitsUnwrapped = normal.parts.length === 1 && normal.body.flat().every((lines) => lines.length <= 1);
  const layout = fitsUnwrapped ? normal : computeLayout(spec, SMALL_SIZE);
  const maxHeight = MAX_LINES_PER_FLOAT - formatParagraph(spec.caption + CONTINUED_SUFFIX).lineCount;
  const notes = linesUnder(spec)
    .map(formatParagraph)
    .map(({ source, lineCount }): Block => ({ lines: [`  {\\footnotesize ${source}\\par}`], height: lineCount }));
  const blocks = [...layout.parts.flatMap((indexes) => formatPart(spec, layout, indexes, maxHeight)), ...notes];
  const floats = packInOrder(blocks, ({ height }) => height, maxHeight).map((float, index) =>
    [
      '\\begin{table}[htp]',
      '  \\centering',
      ...(index > 0 ? ['  \\addtocounter{table}{-1}'] : []),
      `  \\caption{${formatParagraph(spec.caption + (index > 0 ? CONTINUED_SUFFIX : '')).source}}`,
      // Keeps exponents clear of the rules.
      '  \\smallskip\\renewcommand{\\arraystretch}{1.15}',
      ...layout.sizeCommands.map((command) => `  ${command}`),
      ...float.flatMap(({ lines }) => lines),
      '\\end{table}\n',
    ].join('\n'),
  );
  // LaTeX stops when too many floats wait for a page.
  return addDefinitions(floats.join('\\clearpage\n'));
}
