import { createPortal } from 'preact';
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { defineCalculator, TAG } from '../embed/calculator-element.js';
import type { Launcher } from '../engine/protocol.js';
import { TABLE_PANELS } from '../results/all-tables.js';
import { getAccess, getDataSize, type State, stateToJson } from '../state/state.js';
import { TextField } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { AccessChoices } from './access-choices.js';
import { FORMS, type FormName, type Sharing } from './forms.js';
import { shareableState } from './shared-state.js';

/** What sharing needs of the page that it is done from. */
export interface Home {
  launcher: Launcher;
  /** The site has the element's script beside it; the single file has nothing. */
  onSite: boolean;
  /** The script that a lesson carries. */
  program(): Promise<string>;
}

/** The preview takes its own copy of the data, and more than this would hold up the page. */
const MOST_PREVIEWED = 500_000;
/** From the preview's type, which share.css sets, to a frame's. */
const FULL_SIZE = 16 / 12;

/** The reader's view, drawn by the element itself. It is a picture: nothing done to it would be shared. */
function Preview({ state, launcher, onHeight }: { state: State; launcher: Launcher; onHeight(pixels: number): void }) {
  const holder = useRef<HTMLDivElement>(null);
  const calculator = useMemo(() => {
    defineCalculator(launcher);
    return document.createElement(TAG);
  }, []);
  useLayoutEffect(() => {
    holder.current?.append(calculator);
    const observer = new ResizeObserver(() => onHeight(Math.ceil(calculator.offsetHeight * FULL_SIZE)));
    observer.observe(calculator);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    calculator.state = stateToJson(state);
  }, [state]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="share-preview" aria-label="Preview" tabIndex={0}>
      <div ref={holder} inert />
    </section>
  );
}

function Choices({ home, whole }: { home: Home; whole: State }) {
  const id = useId();
  const store = useStore();
  const { view } = store.state;
  const access = view.readerAccess ?? getAccess(view);
  const defaultTitle = whole.data.name.replace(/\.\w{2,4}$/, '') || 'Regression';
  const title = view.title.trim() || defaultTitle;
  // Without the query, in which a course platform may have put the teacher's own token.
  const [address, setAddress] = useState(
    location.protocol.startsWith('http') ? location.origin + location.pathname : '',
  );
  const [form, setForm] = useState<FormName>(address ? 'Link' : 'Lesson file');
  const [height, setHeight] = useState(0);
  const state = useMemo(() => ({ ...whole, view: { ...view, ...access, readerAccess: null } }), [view]);
  const sharing: Sharing = { home, state, title, address, setAddress, height, choose: setForm };
  const Form = FORMS[form];
  const shown = useMemo(() => {
    const tablesOnly = { ...state.view, title: '', panels: access.panels.filter((panel) => panel in TABLE_PANELS) };
    return form === 'Static HTML' ? { ...state, view: tablesOnly } : state;
  }, [state, form === 'Static HTML']);

  return (
    <>
      <fieldset class="share-forms">
        <legend class="visually-hidden">Share as</legend>
        {(Object.keys(FORMS) as FormName[]).map((name) => (
          <label>
            <input type="radio" name={id} checked={name === form} onChange={() => setForm(name)} />
            {name}
          </label>
        ))}
      </fieldset>
      <div class="stack share-form">
        <Form key={form} {...sharing} />
      </div>
      <div class="share-columns">
        <div class="stack">
          {form !== 'Static HTML' && (
            <TextField
              label="Title"
              value={view.title}
              placeholder={defaultTitle}
              onInput={(title) => store.setView({ title })}
            />
          )}
          <AccessChoices access={access} onChange={(readerAccess) => store.setView({ readerAccess })} />
        </div>
        <div class="stack">
          <h3>Preview</h3>
          {getDataSize(state.data) > MOST_PREVIEWED ? (
            <p class="hint">There is no preview of data this large.</p>
          ) : (
            <Preview state={shown} launcher={home.launcher} onHeight={setHeight} />
          )}
        </div>
      </div>
    </>
  );
}

function UnfittedModelQuestion({ onConfirm, onClose }: { onConfirm(): void; onClose(): void }) {
  const { error } = useStore().analysis;
  return (
    <div class="stack" role="alert">
      <p>The model does not fit, so readers would see this message and no tables. Share it anyway?</p>
      <p class="notice error">{error?.message}</p>
      <div class="controls">
        <button type="button" class="primary" onClick={onClose}>
          Go back and correct it
        </button>
        <button type="button" onClick={onConfirm}>
          Share anyway
        </button>
      </div>
    </div>
  );
}

export function ShareDialog({ home, onClose }: { home: Home; onClose(): void }) {
  const store = useStore();
  const [found, setFound] = useState<{ state?: State; problem?: string; needsConfirmation?: boolean }>({});
  useEffect(() => {
    shareableState(store).then(
      (state) => setFound({ state, needsConfirmation: !store.fit }),
      ({ message }) => setFound({ problem: message }),
    );
  }, []);
  // Outside the toolbar, whose type is smaller.
  return createPortal(
    <div class="share screen-only">
      <Dialog title="Share" onClose={onClose}>
        {found.needsConfirmation && (
          <UnfittedModelQuestion onConfirm={() => setFound({ state: found.state })} onClose={onClose} />
        )}
        {found.state && !found.needsConfirmation && <Choices home={home} whole={found.state} />}
        {found.problem && <p class="notice error">{found.problem}</p>}
        {!found.state && !found.problem && <p class="hint loading">Preparing…</p>}
      </Dialog>
    </div>,
    document.querySelector('#betahat .frame') as Element,
  );
}
