import { isBrowserSupported } from '../embed/browser-support.js';
import { openPage } from '../embed/open-page.js';
import { urlLauncher } from '../engine/launch-url.js';

async function program(): Promise<string> {
  const throwConnectionError = (): never => {
    throw new Error('Check the connection, then save it again.');
  };
  const response = await fetch('whole-page.js').catch(throwConnectionError);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.text().catch(throwConnectionError);
}

if (isBrowserSupported()) openPage({ launcher: urlLauncher, onSite: true, program });
