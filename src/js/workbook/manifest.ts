// What a workbook declares outside its sheets: their names and paths, the cell styles, and the date system.
import { type Archive, readPart } from './archive.js';
import { findPrimaryFormat, getBuiltInFormatCode, type NumberFormat, parseNumberFormat } from './number-format.js';
import { findElements } from './xml.js';

export interface SheetEntry {
  name: string;
  index: number;
  isVisible: boolean;
  /** The path of its part; undefined for a chart, dialog or macro sheet. */
  path: string | undefined;
}

export interface Manifest {
  sheets: SheetEntry[];
  /** By style index, for the styles that show a percent, date or time. */
  styleFormats: Map<number, NumberFormat>;
  isDate1904: boolean;
}

interface Relationship {
  id: string | undefined;
  /** The last segment of the type's URI, which the transitional and strict schemas share. */
  type: string;
  path: string;
}

function resolvePath(directory: string, target: string): string {
  const segments: string[] = [];
  for (const segment of (target.startsWith('/') ? target : directory + target).split('/')) {
    if (segment === '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

function readRelationships(archive: Archive, sourcePath: string): Relationship[] {
  const directory = sourcePath.slice(0, sourcePath.lastIndexOf('/') + 1);
  const xml = readPart(archive, `${directory}_rels/${sourcePath.slice(directory.length)}.rels`);
  return findElements(xml, 'Relationship').map(({ Id, Type = '', Target = '' }) => ({
    id: Id,
    type: Type.slice(Type.lastIndexOf('/') + 1),
    path: resolvePath(directory, Target),
  }));
}

function parseStyleFormats(xml: string): Manifest['styleFormats'] {
  const codes = new Map(findElements(xml, 'numFmt', 'numFmts').map((item) => [Number(item.numFmtId), item.formatCode]));
  const formatsById = new Map<number, NumberFormat>();
  const styleFormats: Manifest['styleFormats'] = new Map();
  for (const [style, { numFmtId }] of findElements(xml, 'xf', 'cellXfs').entries()) {
    const id = Number(numFmtId);
    const format = formatsById.get(id) ?? parseNumberFormat(codes.get(id) || getBuiltInFormatCode(id));
    formatsById.set(id, format);
    if (findPrimaryFormat(format)) styleFormats.set(style, format);
  }
  return styleFormats;
}

/** Returns undefined if the archive is not an .xlsx workbook. */
export function readManifest(archive: Archive): Manifest | undefined {
  const workbookPath = readRelationships(archive, '').find(({ type }) => type === 'officeDocument')?.path;
  if (!workbookPath?.endsWith('.xml')) return undefined;
  const xml = readPart(archive, workbookPath);
  if (findElements(xml, 'workbook').length === 0) return undefined;
  const relationships = readRelationships(archive, workbookPath);
  const paths = new Map(relationships.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]));
  return {
    sheets: findElements(xml, 'sheet', 'sheets')
      .filter(({ name, id }) => name && id)
      .map(({ name = '', id, state = '' }, index) => ({
        name,
        index,
        isVisible: !/hidden/i.test(state),
        path: paths.get(id),
      })),
    styleFormats: parseStyleFormats(readPart(archive, relationships.find(({ type }) => type === 'styles')?.path)),
    isDate1904: findElements(xml, 'workbookPr').some(({ date1904 }) => date1904 === '1' || date1904 === 'true'),
  };
}
