// Workbooks are written out here from the file format's parts, not by the library that reads them.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const FIRST_CUSTOM_FORMAT_ID = 164;

/** In place of a sheet's rows. */
export const CHART_SHEET = Symbol('chart sheet');

const escapeXml = (text) => text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
const formatColumnName = (index) =>
  (index < 26 ? '' : formatColumnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** Each of `formats` is a format code or the id of a built-in format. */
function stylesXml(formats) {
  const getId = (format, index) => (typeof format === 'string' ? FIRST_CUSTOM_FORMAT_ID + index : format);
  const definitions = formats.map((format, index) =>
    typeof format === 'string' ? `<numFmt numFmtId="${getId(format, index)}" formatCode="${escapeXml(format)}"/>` : '',
  );
  const styles = formats.map((format, index) => `<xf numFmtId="${getId(format, index)}"/>`);
  return `<styleSheet ${MAIN}><numFmts>${definitions.join('')}</numFmts>
    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${styles.join('')}</cellXfs>
    <dxfs><dxf><numFmt numFmtId="${FIRST_CUSTOM_FORMAT_ID + 1}" formatCode="yyyy"/></dxf></dxfs></styleSheet>`;
}

/** Adds the cell's format to `formats`. */
function cellXml(cell, reference, formats) {
  if (cell === null) return '';
  if (typeof cell === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${escapeXml(cell)}</t></is></c>`;
  if (typeof cell === 'boolean') return `<c r="${reference}" t="b"><v>${Number(cell)}</v></c>`;
  const { value = cell, format, attributes = '' } = cell;
  if (format !== undefined && !formats.includes(format)) formats.push(format);
  const style = format === undefined ? '' : ` s="${formats.indexOf(format)}"`;
  return `<c r="${reference}"${style} ${attributes}${value === null ? '/>' : `><v>${value}</v></c>`}`;
}

/** Rows and their cells may be sparse arrays. `sharedStrings` is the XML of the items of that part. */
export function workbook(sheets, { settings = '', before = '', after = '', sharedStrings = '', level = 6 } = {}) {
  const each = (write) => Object.keys(sheets).map(write).join('');
  const relations = (items) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items}</Relationships>`;
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const sheetTag = (name, i) =>
    `<sheet name="${escapeXml(name)}" sheetId="${i + 1}" r:id="s${i}" ${name === 'Hidden' ? 'state="hidden"' : ''}/>`;
  const getType = (name) => (sheets[name] === CHART_SHEET ? 'chartsheet' : 'worksheet');
  const parts = {
    '[Content_Types].xml': '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    '_rels/.rels': relations(relation('w', 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}">${settings}<sheets>${each(sheetTag)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      each((name, i) => relation(`s${i}`, getType(name), `worksheets/${i}.xml`)) +
        relation('t', 'styles', 'styles.xml') +
        relation('u', 'sharedStrings', 'sharedStrings.xml'),
    ),
    'xl/styles.xml': '',
    'xl/sharedStrings.xml': `<sst ${MAIN}>${sharedStrings}</sst>`,
  };
  const formats = [0];
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, formatColumnName(column) + (row + 1), formats)).join('')}</row>`;
  for (const [i, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/${i}.xml`] =
      rows === CHART_SHEET
        ? `<chartsheet ${MAIN}/>`
        : `<worksheet ${MAIN}>${before}<sheetData>${rows.map(rowXml).join('')}</sheetData>${after}</worksheet>`;
  }
  parts['xl/styles.xml'] = stylesXml(formats);
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level });
}

/** Returns a copy of the workbook in which each part's XML is `edit(xml, path)`. */
export function editParts(bytes, edit) {
  const parts = Object.entries(unzipSync(bytes)).map(([path, part]) => [path, strToU8(edit(strFromU8(part), path))]);
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

/** `format` is a format code or the id of a built-in format. A `value` of null gives a formatted empty cell. */
export const formatCell = (format, value) => ({ format, value });
export const percent = (value) => formatCell(9, value);
export const serial = (value) => formatCell(14, value);
export const labelledPercent = (value) => formatCell('0.0"%"', value);
export const error = (value) => ({ attributes: 't="e"', value });
