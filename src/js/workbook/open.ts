// Finds the sheet to read in a workbook's bytes.
import { BetahatError } from '../errors.js';
import { shown } from '../options.js';
import { openArchive } from './archive.js';
import { readManifest, type SheetEntry } from './manifest.js';
import { readSheets } from './read-sheets.js';
import type { Sheet } from './sheet.js';
import { chooseSheet } from './sheet-choice.js';

const ADVICE = 'Save it as .xlsx or CSV, or copy its cells and paste them.';

interface OpenedSheet {
  sheet: Sheet;
  names: string[];
}

function findRequestedEntry(entries: SheetEntry[], requested: string | number): SheetEntry {
  const entry = entries.find(({ name, index }) => requested === name || requested === index);
  if (entry?.path) return entry;
  const problem = entry
    ? `The sheet ${shown(entry.name)} is a chart or another sheet without cells. The workbook's`
    : `The workbook has no sheet ${shown(requested)}. Its`;
  throw new BetahatError('bad-option', `${problem} sheets are ${entries.map(({ name }) => shown(name)).join(', ')}.`);
}

async function findSheet(bytes: Uint8Array, requested?: string | number): Promise<OpenedSheet> {
  const archive = openArchive(bytes);
  const manifest = readManifest(archive);
  if (!manifest) throw new BetahatError('bad-table', `This archive is not an .xlsx workbook. ${ADVICE}`);
  const names = manifest.sheets.map(({ name }) => name);
  const candidates =
    requested === undefined
      ? manifest.sheets.filter(({ isVisible, path }) => isVisible && path)
      : [findRequestedEntry(manifest.sheets, requested)];
  const sheets = readSheets(archive, manifest, candidates);
  const sheet: Sheet | undefined =
    candidates.length > 1 ? await chooseSheet(sheets, names) : (await sheets.next()).value;
  if (!sheet) throw new BetahatError('bad-table', 'The workbook has no sheet of cells.');
  return { sheet, names };
}

/** With no sheet `requested`, takes the first visible one that holds a table of data. */
export async function openSheet(bytes: Uint8Array, requested?: string | number): Promise<OpenedSheet> {
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    throw new BetahatError('bad-table', `This is an old .xls workbook, or one with a password. ${ADVICE}`);
  }
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) {
    throw new BetahatError(
      'bad-table',
      'This is not an .xlsx workbook. If it is text, such as CSV, read it with readTable.',
    );
  }
  try {
    return await findSheet(bytes, requested);
  } catch (cause) {
    if (cause instanceof BetahatError) throw cause;
    if (cause instanceof RangeError) {
      throw new BetahatError('too-large', 'The sheet does not fit in memory. Save it as CSV.', { cause });
    }
    // The libraries' messages can quote bytes of the file, so they are kept only as the cause.
    throw new BetahatError('bad-table', `The workbook is damaged. ${ADVICE}`, { cause });
  }
}
