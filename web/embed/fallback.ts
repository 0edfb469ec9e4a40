// Browsers refuse the site's module scripts on file://, and in a sandboxed frame unless the server allows every origin.
// This classic script runs after them, and loads the page in its other form if they did not start it.
import { isBrowserSupported, NOTICE_ID, showUnsupportedMessage } from './browser-support.js';

function loadWholePage(): void {
  const notice = document.getElementById(NOTICE_ID);
  notice?.replaceChildren();
  const script = Object.assign(document.createElement('script'), { src: 'whole-page.js' });
  script.onerror = () => {
    script.remove();
    const button = Object.assign(document.createElement('button'), {
      textContent: 'Try again',
      onclick: loadWholePage,
    });
    notice?.append('The calculator could not be loaded. Check the connection. ', button);
  };
  document.head.append(script);
}

if (!isBrowserSupported()) showUnsupportedMessage();
else if (!document.querySelector('#betahat[data-started]')) loadWholePage();
