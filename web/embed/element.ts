// The entry of dist/betahat-element.js, which is also `betahat/element`.
import { isBrowserSupported, UNSUPPORTED_MESSAGE } from './browser-support.js';

const TAG: keyof HTMLElementTagNameMap = 'betahat-calculator';

/** Its content stays visible, as it does without scripts. */
function defineUnsupportedElement(): void {
  class UnsupportedElement extends HTMLElement {
    connectedCallback() {
      if (this.shadowRoot) return;
      const notice = Object.assign(document.createElement('p'), { textContent: UNSUPPORTED_MESSAGE, lang: 'en' });
      this.attachShadow({ mode: 'open' }).append(notice, document.createElement('slot'));
      const detail = { code: 'engine-failure', message: UNSUPPORTED_MESSAGE };
      // Deferred, as the calculator's events are, so that a script that creates the element can add its listener.
      setTimeout(() => this.dispatchEvent(new CustomEvent('betahat-error', { detail, bubbles: true, composed: true })));
    }
  }
  customElements.define(TAG, UnsupportedElement);
}

if (typeof customElements !== 'undefined' && !customElements.get(TAG)) {
  if (isBrowserSupported()) {
    // `require` defers the evaluation of these modules, which may throw in an unsupported browser.
    const { defineCalculator }: typeof import('./calculator-element.js') = require('./calculator-element.js');
    const { inlineLauncher }: typeof import('../engine/launch-inline.js') = require('../engine/launch-inline.js');
    defineCalculator(inlineLauncher);
  } else defineUnsupportedElement();
}
