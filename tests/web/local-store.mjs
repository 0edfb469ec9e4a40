// A store whose engine runs on this thread, behind the same messages as a worker.
import { load } from './load.mjs';

const modules = await load(
  'web/state/store.ts',
  'web/state/state.ts',
  'web/state/history.ts',
  'web/share/link.ts',
  'web/data/incoming.ts',
  'web/engine/client.ts',
  'web/engine/serve.ts',
  'web/site/history-codec.ts',
);
const { Engine, Store, serve } = modules;
export const { HistoryCodec, MAX_STEP_COUNT, canMove, createData, createHistory, createState } = modules;
export const { openFile, openSheet, readFragment, takeText } = modules;

function startWorker() {
  const forwardTo = (port) => (message) => {
    const data = structuredClone(message);
    setImmediate(() => port.onmessage?.({ data }));
  };
  const [worker, scope] = [{ terminate() {} }, {}];
  worker.postMessage = forwardTo(scope);
  scope.postMessage = forwardTo(worker);
  serve(scope);
  return worker;
}

export const createStore = (history) => new Store(new Engine({ startWorker }), history);

export async function openStore(input) {
  const store = createStore(createHistory(createState(input)));
  await store.settled();
  return store;
}
