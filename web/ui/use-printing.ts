import { options } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** The browser lays out the pages as soon as `beforeprint` returns, before Preact's queued render would run. */
function renderSynchronously(update: () => void): void {
  const { debounceRendering } = options;
  options.debounceRendering = (render) => render();
  try {
    update();
  } finally {
    options.debounceRendering = debounceRendering;
  }
}

/** Whether the page is being printed, for content that is too costly to keep hidden in the document. */
export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener('beforeprint', () => renderSynchronously(() => setPrinting(true)), { signal });
    addEventListener('afterprint', () => setPrinting(false), { signal });
    return () => controller.abort();
  }, []);
  return isPrinting;
}
