// Tables as HTML and Markdown. Whatever a user's text holds, it stays text.
import { type Cell, fullLabel, headerGroups, linesUnder, type TableSpec, textOf } from './spec.js';

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

/** Returns printable ASCII, which reads the same in a page of any encoding. */
export const escapeHtml = (text: string) =>
  text
    // A reference to a C1 control would be read as a Windows-1252 character.
    .replace(/[\x80-\x9f]/g, '\ufffd')
    .replace(/[&<>"'\\~]|[^\t\n\r -~]/gu, (character) => `&#${character.codePointAt(0)};`);

const RULE = '1px solid #888';

/** Styled inline, since word processors and course platforms drop style sheets. */
export function toHtml(spec: TableSpec): string {
  const { caption, columns, rows, rowHeaders = true, indented = [] } = spec;
  // The number format keeps a spreadsheet from reading text as a formula or a date.
  const align = (column: number, content: Cell) =>
    columns[column].text
      ? `text-align:left${typeof content === 'string' ? ";mso-number-format:'\\@'" : ''}`
      : 'text-align:right';
  const cell = (tag: string, attributes: string, style: string, text: string) =>
    `<${tag}${attributes} style="padding:3px 10px;${style}">${escapeHtml(text)}</${tag}>`;

  const groups = headerGroups(columns).map(({ label, span }) =>
    label ? cell('th', ` scope="col" colspan="${span}"`, 'text-align:center', label) : `<td colspan="${span}"></td>`,
  );
  const labels = columns.map(({ label }, column) =>
    cell('th', ' scope="col"', `${align(column, label)};border-bottom:${RULE}`, label),
  );
  const body = rows.map((cells, row) =>
    cells.map((content, column) => {
      if (column > 0 || !rowHeaders) return cell('td', '', align(column, content), textOf(content));
      const indent = indented.includes(row) ? ';padding-left:26px' : '';
      return cell('th', ' scope="row"', `${align(column, content)};font-weight:normal${indent}`, textOf(content));
    }),
  );
  const section = (lines: string[][]) => lines.map((cells) => `<tr>${cells.join('')}</tr>`).join('\n');
  return [
    `<table style="border-collapse:collapse;border-top:${RULE};border-bottom:${RULE};margin:16px 0 6px">`,
    `<caption style="text-align:left;font-weight:bold;padding:4px 0">${escapeHtml(caption)}</caption>`,
    `<thead>${section(groups.length ? [groups, labels] : [labels])}</thead>`,
    `<tbody>${section(body)}</tbody>`,
    '</table>',
    ...linesUnder(spec).map((line) => `<p style="font-size:90%;margin:4px 0">${escapeHtml(line)}</p>`),
  ].join('\n');
}

const escapeMarkdown = (text: string) =>
  oneLine(text).replace(/[\\`*_[\]{}<>|~^$&#@!"']|:(?=\S)|(?<=www)\.|-(?=-)/g, '\\$&');

export function toMarkdown(spec: TableSpec): string {
  const { caption, columns, rows } = spec;
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const table = [
    line(columns.map((column) => escapeMarkdown(fullLabel(column)))),
    line(columns.map(({ text }) => (text ? ':--' : '--:'))),
    ...rows.map((cells) => line(cells.map((cell) => escapeMarkdown(textOf(cell))))),
  ];
  return `${[`**${escapeMarkdown(caption)}**`, table.join('\n'), ...linesUnder(spec).map(escapeMarkdown)].join('\n\n')}\n`;
}
