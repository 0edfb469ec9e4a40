// The entry of dist/betahat-widget.js: the element as an anywidget module, for Jupyter, marimo and MyST.
import { isBrowserSupported, UNSUPPORTED_MESSAGE } from './browser-support.js';
import type { Widget } from './widget-types.js';

const render: Widget['render'] = (context) => {
  if (isBrowserSupported()) {
    // `require` defers the evaluation of the module, which may throw in an unsupported browser.
    const { renderWidget }: typeof import('./render-widget.js') = require('./render-widget.js');
    return renderWidget(context);
  }
  const notice = Object.assign(document.createElement('p'), { textContent: UNSUPPORTED_MESSAGE, lang: 'en' });
  context.el.append(notice);
  return () => notice.remove();
};

export default { render } satisfies Widget;
