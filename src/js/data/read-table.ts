import { callEngine } from '../engine/call.js';
import type { Reply, Request } from '../engine/message.js';
import { checkOptions, isRecord, isTexts, oneOf, type Rule } from '../options.js';
import type { Bytes, ColumnKind, ReadOptions, Table, TableFormat } from '../types/table.js';
import { decodeText } from './decode.js';
import { checkTextSize, composed, formatChoices, readColumn, writeFormat } from './exchange.js';
import { columnKinds } from './send.js';

const LINE_FIELDS = ['header', 'first', 'last'] as const;

const isLineNumber = (value: unknown): boolean =>
  Number.isInteger(value) && (value as number) > 0 && (value as number) < 2 ** 31;

let rules: Record<keyof ReadOptions, Rule> | undefined;

/** Made on first use, so that a bundler can drop them with `readTable`. */
export function readOptionRules(): Record<keyof ReadOptions, Rule> {
  rules ??= {
    delimiter: {
      expected: 'one punctuation mark, a tab or a space',
      accepts: (value) => typeof value === 'string' && /^[\t -!#-/:-@[-`{-~]$/.test(value),
    },
    decimal: oneOf(...formatChoices.decimal),
    header: oneOf(true, false),
    missing: {
      expected: 'an array of texts, such as ["-999"]',
      accepts: (value) => Array.isArray(value) && value.every((mark) => /string|number/.test(typeof mark)),
    },
    dateOrder: oneOf(...formatChoices.dateOrder),
    kinds: {
      expected: 'an object that gives columns the kind "numeric", "categorical" or "date"',
      accepts: (value) =>
        isRecord(value) && Object.values(value).every((kind) => columnKinds.includes(kind as ColumnKind)),
    },
    ignoreCase: oneOf(true, false),
    percent: oneOf(...formatChoices.percent),
    columns: {
      expected: 'an array of distinct names, such as ["x", "y"]',
      accepts: (value) => isTexts(value) && new Set(value).size === value.length,
    },
    lines: {
      expected: 'an object whose header, first and last are line numbers from 1, such as { header: 3, last: 40 }',
      accepts: (value) =>
        isRecord(value) &&
        Object.entries(value).every(
          ([field, line]) => LINE_FIELDS.some((known) => known === field) && (line === undefined || isLineNumber(line)),
        ),
    },
    rowLabels: oneOf(true, false),
    summaryRows: oneOf('skip', 'keep'),
  };
  return rules;
}

function writeOptions(request: Request, options: ReadOptions): void {
  const { delimiter, header, missing = [], kinds = {}, columns = [], lines, rowLabels, summaryRows } = options;
  request.number(delimiter?.charCodeAt(0) ?? -1).number(Number(header ?? -1));
  writeFormat(request, options);
  request.texts(missing.map(String)).texts(Object.keys(kinds));
  for (const kind of Object.values(kinds)) request.number(columnKinds.indexOf(kind));
  request.texts(columns);
  for (const field of LINE_FIELDS) request.number(lines?.[field] ?? 0);
  request.number(Number(rowLabels ?? -1)).number(summaryRows ? Number(summaryRows === 'skip') : -1);
}

function readReply(reply: Reply, options: ReadOptions): Table {
  const rowCount = reply.number();
  const delimiter = String.fromCharCode(reply.number());
  const format: TableFormat = { delimiter, decimal: '.', header: reply.flag(), dateOrder: null, missing: [] };
  const notes = reply.notes();
  const missing = new Map<string, number>();
  let commaLead = 0;
  const columns = reply.list(() => {
    const column = readColumn(reply);
    const writtenOrder = formatChoices.dateOrder[reply.number()];
    if (column.kind === 'date') format.dateOrder = column.format?.dateOrder ?? format.dateOrder ?? writtenOrder ?? null;
    if (column.format?.decimal) commaLead += column.format.decimal === ',' ? 1 : -1;
    reply.list(() => {
      const mark = reply.text();
      missing.set(mark, (missing.get(mark) ?? 0) + reply.number());
    });
    if (column.notes) notes.push(...column.notes);
    return column;
  });
  format.decimal = options.decimal ?? (commaLead > 0 ? ',' : '.');
  for (const [mark, count] of missing) format.missing.push({ mark, count });
  return { rowCount, columns, format, notes };
}

/**
 * Reads a table from pasted text or from a file's bytes: CSV with any common separator, cells from a spreadsheet,
 * aligned text or Markdown. A fault in one column is kept as its `problem`, and thrown when a model uses it.
 */
export function readTable(textOrBytes: string | Bytes, options?: ReadOptions): Table {
  const given = checkOptions('readTable', options, readOptionRules());
  const text = typeof textOrBytes === 'string' ? textOrBytes : decodeText(textOrBytes);
  checkTextSize(text.length);
  return callEngine(
    'readTable',
    (request) => writeOptions(request.longText(composed(text)), given),
    (reply) => readReply(reply, given),
  );
}
