import { render } from 'preact';
import type { Engine } from '../engine/client.js';
import { listenForHistoryKeys } from '../history/keyboard.js';
import type { History } from '../state/history.js';
import { Store } from '../state/store.js';
import { Calculator, type Surroundings } from './calculator.js';

export interface MountOptions extends Surroundings {
  engine: Engine;
  history: History;
}

/** The container's styles are the caller's to provide. */
export function mountCalculator(container: HTMLElement, { engine, history, ...parts }: MountOptions) {
  const store = new Store(engine, history);
  const listeners = new AbortController();
  listenForHistoryKeys(parts.main ? document : container, store, listeners.signal);
  render(<Calculator store={store} {...parts} />, container);
  const unmount = () => {
    render(null, container);
    listeners.abort();
    store.close();
  };
  return { store, unmount };
}
