// The data that an element's `src` names.
import { readFile } from '../data/incoming.js';
import type { Engine } from '../engine/client.js';
import { createHistory } from '../state/history.js';
import { createState, type DataSource } from '../state/state.js';
import { Store } from '../state/store.js';

async function download(url: string, label: string): Promise<Blob> {
  const fail = (reason: string): never => {
    throw new Error(`The data could not be loaded from ${label}. ${reason}`);
  };
  const unreachable = () =>
    fail(
      location.protocol === 'file:'
        ? 'A page opened from disk may not read other files: put the data inside the element instead.'
        : 'Check the address and the connection. A server other than this page’s must allow cross-origin requests.',
    );
  const response = await fetch(url).catch(unreachable);
  if (!response.ok) fail(`The server answered ${response.status}.`);
  if (response.headers.get('Content-Type')?.startsWith('text/html')) {
    fail('That is a web page, such as a preview or a sign-in page. Give the address of the file itself.');
  }
  return response.blob().catch(unreachable);
}

/** Throws an `Error` that says what stood in the way. */
export async function fetchData(url: string, engine: Engine): Promise<Partial<DataSource>> {
  // pandoc puts the whole file into the address.
  const embedded = /^\s*(data|blob):/i.test(url);
  const name = embedded ? '' : (url.split(/[?#]/)[0].split('/').at(-1) ?? '');
  const file = new File([await download(url, embedded ? 'this page' : url)], name);
  const reader = new Store(engine, createHistory(createState()));
  await reader.settled();
  return readFile(reader, file).finally(() => reader.close());
}
