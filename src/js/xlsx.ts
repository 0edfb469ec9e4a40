// The entry `betahat/xlsx`, apart from the rest so that only those who read workbooks load the library for it.
import { toByteArray } from './data/decode.js';
import { readOptionRules, readTable } from './data/read-table.js';
import { checkOptions, type Rule, shown } from './options.js';
import type { Bytes, ReadOptions, Table } from './types/table.js';
import { openSheet } from './workbook/open.js';
import { formatSheet } from './workbook/sheet-text.js';

export interface SheetOptions extends Pick<ReadOptions, 'decimal'> {
  /** A sheet's name, or its index from 0. By default, the first visible sheet that holds a table of data. */
  sheet?: string | number;
}

export interface WorkbookOptions extends SheetOptions, Omit<ReadOptions, 'delimiter'> {}

export interface SheetChoice {
  /** The name of the sheet that was read. */
  sheet: string;
  /** The names of all the sheets. */
  sheets: string[];
}

const sheetRule: Rule = {
  expected: "a sheet's name, or its index from 0",
  accepts: (value) => typeof value === 'string' || Number.isInteger(value),
};

/** One sheet of an .xlsx workbook as tab-separated text, which `readTable` reads. */
export async function sheetText(bytes: Bytes, options?: SheetOptions): Promise<SheetChoice & { text: string }> {
  const given = checkOptions('sheetText', options, { sheet: sheetRule, decimal: readOptionRules().decimal });
  const { sheet, names } = await openSheet(toByteArray(bytes, "a workbook's bytes"), given.sheet);
  return { text: formatSheet(sheet, given.decimal), sheet: sheet.name, sheets: names };
}

/** Reads one sheet of an .xlsx workbook, by the rules of `readTable`. */
export async function readWorkbook(bytes: Bytes, options?: WorkbookOptions): Promise<Table & SheetChoice> {
  const { delimiter: _, ...rules } = readOptionRules();
  const { sheet: requested, ...given } = checkOptions('readWorkbook', options, { ...rules, sheet: sheetRule });
  const { text, sheet, sheets } = await sheetText(bytes, { sheet: requested, decimal: given.decimal });
  const table = readTable(text, { ...given, delimiter: '\t' });
  if (requested === undefined && sheets.length > 1) {
    const message = `Read the sheet ${shown(sheet)}, one of ${sheets.length}. The option sheet chooses another.`;
    table.notes.unshift({ code: 'sheet-chosen', message });
  }
  return { ...table, format: { ...table.format, delimiter: null }, sheet, sheets };
}
