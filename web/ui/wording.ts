// The package's messages name its options as the remedy. On the page, buttons and menus take their place.

type Rewrite = [pattern: RegExp, replacement: string | ((...groups: string[]) => string)];

const [HAS_HEADER, NO_HEADER] = ['“names in the first row”', '“no row of names”'];

/** Each pattern is anchored to the start or end of the message, so that it cannot match the user's quoted text. */
const listRewrites = (where: string): Rewrite[] => [
  [/Set the option header to true for names, or to false for data\.$/, `Choose ${HAS_HEADER} or ${NO_HEADER}.`],
  [
    /set the option header to (true|false)( [a-z ]+\.)$/,
    (_, value, rest) => `choose ${value === 'true' ? HAS_HEADER : NO_HEADER}${rest}`,
  ],
  [
    /Set the option \w+ to (true|"[\w.]+") [a-z ]+(, or to (false|"[\w,]+") [a-z ]+)?\.$/,
    `Choose the right reading${where}.`,
  ],
  [
    /, or list (it|them) in the option missing(, or make the column categorical with the option kinds)?\.$/,
    `, or choose another reading${where}.`,
  ],
  [/, or choose it with the option lines, such as \{ last: \d+ \}\.$/, '.'],
  [/^((?:Model \d+: )?There is no column ".*?") \(in the option (weights|reference)\)\./s, '$1 (chosen as the $2).'],
  [
    /^(exclude|rows) holds (\d+)(, but the data has [\d,]+ rows?), and indexes count from 0\.$/,
    (_, option, index, rest) => `Row ${Number(index) + 1} is ${option === 'rows' ? 'chosen' : 'left out'}${rest}.`,
  ],
  [/^exclude must be an array .*$/, 'A row that is left out is not in the data.'],
  [/^delimiter (?=must be )/, 'The separator '],
  [/Use the method "stepwise", or fewer terms\.$/, 'Choose Stepwise, or use fewer terms.'],
  [/Give each restriction as a text of its own\.$/, 'Put each equation on a line of its own.'],
  [/Read a workbook with readWorkbook\.$/, 'Choose Open file to open a workbook.'],
  [/ The next call starts it afresh\.$/, ''],
  [/^(betahat could not start, .* It needs )Node \d+, /, '$1'],
];

/** `where` locates the controls that choose how the data is read. */
export function forThePage(message: string, where = ' below the Data box'): string {
  // TypeScript has no overload of `replace` for the union.
  return listRewrites(where).reduce((text, [pattern, rewrite]) => text.replace(pattern, rewrite as string), message);
}

/**
 * Rewords, in place, the `message` of each failure, note and column problem in a reply of the engine's thread. `path`
 * has the keys that lead to `value`. A model stays as the API returned it, for the element; its notes name no option.
 */
export function rewordMessages(value: unknown, path = ''): void {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || path.endsWith('.model')) return;
  if (Array.isArray(value)) {
    for (const item of value) rewordMessages(item, path);
    return;
  }
  const record = value as Record<string, unknown>;
  // The key tells a message from a cell in a column that is named "message".
  if (typeof record.message === 'string' && /(error|failure|problem|note)s?$/i.test(path)) {
    const where = path.endsWith('.problem') ? '' : undefined;
    record.message = forThePage(record.message, where);
  } else for (const key in record) rewordMessages(record[key], `${path}.${key}`);
}
