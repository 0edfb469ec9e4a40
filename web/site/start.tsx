// The calculator as a whole page.
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { mountCalculator } from '../app/mount.js';
import { takeText } from '../data/incoming.js';
import { Engine } from '../engine/client.js';
import type { Launcher } from '../engine/protocol.js';
import { OPENING_EXAMPLE, sourceOf } from '../examples/examples.js';
import { HistoryControls, TitleBar } from '../history/history-controls.js';
import { createState, getDataSize, type State } from '../state/state.js';
import type { Store } from '../state/store.js';
import { Select } from '../ui/controls.js';
import { createStorageKey } from './storage-key.js';
import { StorageNotice } from './storage-notice.js';
import { TabStorage } from './tab-storage.js';

const THEMES = [
  ['auto', 'Auto'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

const DEFAULT_DOCUMENT_TITLE = document.title;

export interface SiteOptions {
  /** Default: the opening example. */
  state?: State;
  /** The text that `state` or `problem` was read from. */
  source?: string;
  /** What went wrong on the way here, such as a damaged link. */
  problem?: string;
  /** Without the title and the footer, for a frame. */
  compact?: boolean;
  tools?: ComponentChildren;
}

function Problem({ message }: { message?: string }) {
  const { data } = useStore().state;
  if (!message || getDataSize(data)) return null;
  return (
    <p class="notice warning site-problem" role="alert">
      {message}
    </p>
  );
}

function Masthead({ initialState }: { initialState: State }) {
  const store = useStore();
  const { title } = store.state.view;
  useEffect(() => {
    document.title = title || DEFAULT_DOCUMENT_TITLE;
  }, [title]);
  const skip = () => document.querySelector<HTMLElement>('.results :is(textarea, [role="tab"])')?.focus();
  return (
    <div class="masthead">
      <button type="button" class="skip" onClick={skip}>
        Skip to the results
      </button>
      <h1>
        <span class="mark" aria-hidden="true">
          <span class="hat">β</span>
        </span>
        {title ? (
          <span class="lesson-title">{title}</span>
        ) : (
          <>
            betahat <span class="tagline">Multiple linear regression</span>
          </>
        )}
      </h1>
      <p class="hint">Your data never leaves this browser.</p>
      <Select
        label="Theme"
        value={store.state.view.theme}
        options={THEMES}
        onChange={(theme) => store.setView({ theme })}
      />
      <HistoryControls getInitialState={() => initialState} />
    </div>
  );
}

/** Cells pasted anywhere but into a box are meant as the data, if the data is on show. */
function takeStrayPastes(store: Store): void {
  document.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const taken = event.defaultPrevented || (event.target as Element).closest?.('input, textarea, dialog');
    const { editData, panels } = store.state.view;
    if (!taken && editData && panels.includes('data') && text.trim().includes('\n')) takeText(store, text);
  });
}

export async function startSite(launcher: Launcher, { state, source, problem, compact, tools }: SiteOptions = {}) {
  const opening = state ?? createState({ data: sourceOf(OPENING_EXAMPLE), formula: OPENING_EXAMPLE.formula });
  const storage = new TabStorage(createStorageKey(source ?? opening.data.text), opening);
  const history = await storage.loadHistory();
  const container = document.getElementById('betahat') as HTMLElement;
  container.replaceChildren();
  document.body.classList.add('betahat-page');
  const mounted = mountCalculator(container, {
    engine: new Engine(launcher),
    history,
    main: true,
    tools,
    header: (
      <header class="screen-only">
        {compact && <h1 class="visually-hidden">Regression calculator</h1>}
        {compact ? <TitleBar getInitialState={() => opening} /> : <Masthead initialState={opening} />}
        <Problem message={problem} />
        <StorageNotice storage={storage} />
      </header>
    ),
    footer: !compact && (
      <footer class="colophon hint screen-only">
        Everything is computed on this device, and nothing is sent anywhere. Your work is kept in this tab only.
      </footer>
    ),
  });
  container.classList.toggle('whole-page', !compact);
  storage.startAutosave(mounted.store);
  takeStrayPastes(mounted.store);
  return mounted;
}
