// Reads attributes from the small XML parts of a workbook. Namespace prefixes are ignored.

export type Attributes = Partial<Record<string, string>>;

/** Pattern source: an optional namespace prefix. */
export const PREFIX_PATTERN = '(?:[\\w.-]+:)?';
/** Pattern source: a comment or CDATA section, whose content is not markup. */
export const UNPARSED_PATTERN = '<!--[^]*?(?:-->|$)|<!\\[CDATA\\[[^]*?(?:\\]\\]>|$)';

const ENTITIES: Attributes = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]{2,4}));/gi, (entity, code?: string, name?: string) =>
    code ? String.fromCodePoint(Math.min(Number(`0${code}`), 0x10ffff)) : (ENTITIES[name ?? ''] ?? entity),
  );
}

function parseAttributes(source: string): Attributes {
  const matches = source.matchAll(/\s(?:[\w.-]+:)?([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g);
  return Object.fromEntries(
    Array.from(matches, ([, name, double, single]) => [name, decodeEntities(double ?? single)]),
  );
}

/** Returns the attributes of each element `name`; with `parentName`, only of those inside such an element. */
export function findElements(xml: string, name: string, parentName = name): Attributes[] {
  const tag = `<(/?)${PREFIX_PATTERN}(${name}|${parentName})(?=[\\s/>])((?:[^<>"']|"[^<"]*"|'[^<']*')*)>`;
  const elements: Attributes[] = [];
  let isInParent = name === parentName;
  for (const [, slash, tagName, source] of xml.matchAll(new RegExp(`${UNPARSED_PATTERN}|${tag}`, 'g'))) {
    if (tagName === name) {
      if (isInParent && !slash) elements.push(parseAttributes(source));
    } else if (tagName) {
      isInParent = !slash && !source.endsWith('/');
    }
  }
  return elements;
}
