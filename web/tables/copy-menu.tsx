import { useId, useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { useCopy } from '../ui/copy.js';
import { download } from '../ui/take-away.js';
import { toCsv, toTabbed } from './delimited.js';
import { toLatex } from './latex.js';
import { toHtml, toMarkdown } from './markup.js';
import type { TableSpec } from './spec.js';

/** The ways to take tables away. `specs` is called only on a click. */
export function useTableExports(name: string, specs: () => TableSpec[]) {
  const { copy, copied, fallback } = useCopy();
  // Whoever pasted decimal commas has a spreadsheet that expects them.
  const decimal = useStore().analysis.table?.format.decimal;
  const all = (write: (spec: TableSpec) => string) => specs().map(write).join('\n');
  const tabbed = () => toTabbed(specs(), decimal);
  const fileName = `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}.csv`;
  const exports: [label: string, act: () => void][] = [
    ['Copy for Word', () => copy(tabbed(), all(toHtml))],
    ['Copy for a spreadsheet', () => copy(tabbed())],
    ['Copy as Markdown', () => copy(all(toMarkdown))],
    ['Copy as LaTeX', () => copy(all(toLatex))],
    // Excel reads UTF-8 only after a byte order mark.
    ['Download CSV', () => download(fileName, new Blob(['\ufeff', toCsv(specs(), decimal)], { type: 'text/csv' }))],
  ];
  return { exports, copied, fallback };
}

export function CopyMenu({ name, spec }: { name: string; spec: () => TableSpec }) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const id = useId();
  const { exports, copied, fallback } = useTableExports(name, () => [spec()]);
  const close = () => {
    setOpen(false);
    opener.current?.focus();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears events from the buttons inside
    <div
      class="copy-menu screen-only"
      onKeyDown={(event) => event.key === 'Escape' && open && close()}
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setOpen(false)}
    >
      <button
        ref={opener}
        type="button"
        class="quiet"
        aria-expanded={open}
        aria-controls={id}
        onClick={(event) => {
          // Safari does not focus a button that is clicked, and the menu closes by losing the focus.
          event.currentTarget.focus();
          setOpen(!open);
        }}
      >
        {copied ? 'Copied' : 'Copy'}
        <span class="visually-hidden"> {name}</span>
      </button>
      <div id={id} class="menu" hidden={!open} tabIndex={-1}>
        {open &&
          exports.map(([label, act]) => (
            <button
              type="button"
              onClick={() => {
                close();
                act();
              }}
            >
              {label}
            </button>
          ))}
      </div>
      {fallback}
    </div>
  );
}
