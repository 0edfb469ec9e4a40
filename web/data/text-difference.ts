// How two versions of a text differ.
import { MOST_CHARACTERS_IN_BOX } from './lines.js';

/** The largest length up to `maxLength` whose every part matches. Comparing long parts is far faster than characters. */
function findMatchingLength(maxLength: number, isMatch: (start: number, end: number) => boolean): number {
  let length = 0;
  for (let size = 2 ** 16; size >= 1; size /= 16) {
    while (length + size <= maxLength && isMatch(length, length + size)) length += size;
  }
  return length;
}

const isLowSurrogate = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** The lengths of the common prefix and suffix, which neither overlap nor split a surrogate pair. */
export function measureCommonEnds(a: string, b: string): [prefixLength: number, suffixLength: number] {
  if (a === b) return [a.length, 0];
  const maxLength = Math.min(a.length, b.length);
  const prefix = findMatchingLength(maxLength, (start, end) => a.slice(start, end) === b.slice(start, end));
  const suffix = findMatchingLength(
    maxLength - prefix,
    (start, end) => a.slice(a.length - end, a.length - start) === b.slice(b.length - end, b.length - start),
  );
  return [
    prefix > 0 && isLowSurrogate(b, prefix) ? prefix - 1 : prefix,
    isLowSurrogate(b, b.length - suffix) ? suffix - 1 : suffix,
  ];
}

function hasLongCommonEnds(before: string, after: string): boolean {
  const [prefixLength, suffixLength] = measureCommonEnds(before, after);
  return 2 * (prefixLength + suffixLength) > before.length;
}

/** Unrelated tables of small integers share their repeated lines, so only a unique line is evidence. */
function collectUniqueLines(lines: string[]): Set<string> {
  const isUnique = new Map<string, boolean>();
  for (const line of lines) isUnique.set(line, !isUnique.has(line));
  return new Set(lines.filter((line) => isUnique.get(line)));
}

/** Whether most of one text is in the other. Line ends and the order of lines may differ. */
export function isRevision(before: string, after: string): boolean {
  if (hasLongCommonEnds(before, after)) return true;
  if (Math.max(before.length, after.length) > MOST_CHARACTERS_IN_BOX) return false;
  // A text box turns every line end into a line feed.
  const [oldLines, newLines] = [before, after].map((text): string[] => text.match(/[^\r\n]+/g) ?? []);
  if (hasLongCommonEnds(oldLines.join('\n'), newLines.join('\n'))) return true;
  const uniqueOldLines = collectUniqueLines(oldLines);
  const sharedCount = [...collectUniqueLines(newLines)].filter((line) => uniqueOldLines.has(line)).length;
  return 2 * sharedCount > Math.min(oldLines.length, newLines.length);
}
