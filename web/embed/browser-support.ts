// Runs in unsupported browsers too, so it is built as ES5 and may use no newer API.

export const UNSUPPORTED_MESSAGE = `This browser is too old for the calculator, which needs ${SUPPORTED_BROWSERS}.`;
/** The element of a page whose text the message replaces. */
export const NOTICE_ID = 'betahat-notice';

/**
 * Tests the newest features in use, not the version. Chrome 111 to 114 passes, and works while it may use a worker;
 * otherwise the engine's own error names the supported browsers.
 */
export function isBrowserSupported(): boolean {
  return (
    'toSorted' in Array.prototype &&
    typeof CompressionStream === 'function' &&
    'adoptedStyleSheets' in Document.prototype &&
    CSS.supports('color', 'color-mix(in srgb, red, blue)')
  );
}

export function showUnsupportedMessage(): void {
  const notice = document.getElementById(NOTICE_ID);
  if (!notice) return;
  notice.setAttribute('role', 'alert');
  notice.textContent = UNSUPPORTED_MESSAGE;
}
