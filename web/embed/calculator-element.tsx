// <betahat-calculator>: the calculator in a shadow root, set by attributes.
import type { Model } from 'betahat';
import { render } from 'preact';
import { mountCalculator } from '../app/mount.js';
import { Engine } from '../engine/client.js';
import type { Launcher } from '../engine/protocol.js';
import { TitleBar } from '../history/history-controls.js';
import { forHostPage } from '../share/shared-state.js';
import { createHistory, getPresentStep, type History } from '../state/history.js';
import { createState, type DataSource, type State, stateFromJson, stateToJson } from '../state/state.js';
import type { Store } from '../state/store.js';
import { ATTRIBUTE_NAMES, applyAttributes } from './attributes.js';
import { contentOf } from './content.js';
import type { BetahatCalculator, CalculatorError } from './element-types.js';
import { reviseHistory } from './revise.js';
import { fetchData } from './source.js';
import { adoptStyles } from './styles.js';

export const TAG = 'betahat-calculator';

let engine: Engine;

/** Slide shows and notebooks bind keys, and cannot see that the focus is in a box inside a shadow root. */
function keepOwnKeys(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest('input, textarea, select, dialog');
  if (typing || event.defaultPrevented || event.key === ' ' || event.key === 'Enter') event.stopPropagation();
}

function parseState(json: string | null): State {
  try {
    return json ? stateFromJson(json) : createState();
  } catch (error) {
    throw new Error(`The attribute state takes JSON as the Share dialog writes it. ${(error as Error).message}`);
  }
}

// On a server there is no HTMLElement, and the class is never used.
class CalculatorElement extends (globalThis.HTMLElement ?? Object) implements BetahatCalculator {
  static observedAttributes = [...ATTRIBUTE_NAMES, 'src', 'state'];

  readonly #frame = document.createElement('div');
  #mounted?: ReturnType<typeof mountCalculator>;
  #data: string | null = null;
  #json: string | null = null;
  #base?: State;
  #source?: { url: string; data: Promise<Partial<DataSource>> };
  /** What the host page asked for, last time that could be shown. */
  #opening?: State;
  /** The reader's work, while no calculator is mounted. */
  #kept?: History;
  #reported?: Model | CalculatorError;
  #turn = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    adoptStyles(root);
    this.#frame.className = 'isolated';
    this.#frame.lang = 'en';
    root.append(this.#frame);
    for (const type of ['keydown', 'keypress', 'keyup'] as const) this.#frame.addEventListener(type, keepOwnKeys);
    new MutationObserver(() => this.#refresh()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  get data() {
    return this.#data;
  }

  set data(text) {
    this.#data = text;
    this.#refresh();
  }

  get state() {
    const history = this.#mounted?.store.history ?? this.#kept;
    return history ? stateToJson(getPresentStep(history).state) : null;
  }

  set state(json) {
    this.#json = json;
    this.#base = this.#opening = undefined;
    this.#refresh();
  }

  get model() {
    return this.#mounted?.store.analysis.model ?? null;
  }

  connectedCallback() {
    // A property that was set before this class was defined hides the class's own.
    for (const name of ['data', 'state'] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      this[name] = value;
    }
    this.#refresh();
  }

  disconnectedCallback() {
    this.#refresh();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null) {
    if (before === after) return;
    if (name === 'state') this.state = after;
    else this.#refresh();
  }

  /** Changes that come together, and a move within the page, are dealt with once. */
  async #refresh(): Promise<void> {
    const turn = ++this.#turn;
    const overtaken = () => turn !== this.#turn;
    // Until the page is parsed, the element's content may be only part of the data.
    await (document.readyState === 'loading'
      ? new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }))
      : undefined);
    if (overtaken()) return;
    if (!this.isConnected) return this.#unmount();

    let code: CalculatorError['code'] = 'bad-attribute';
    try {
      this.#base ??= parseState(this.#json);
      const state = applyAttributes(forHostPage(this.#base), (name) => this.getAttribute(name));
      code = 'bad-source';
      const data = await this.#findData();
      if (!overtaken())
        this.#show(data ? createState({ ...state, data: { ...state.data, bytes: null, ...data } }) : state);
    } catch (error) {
      if (overtaken()) return;
      const { message } = error as Error;
      this.#say(message, 'notice error');
      this.#report({ code, message });
    }
  }

  #findData(): Partial<DataSource> | Promise<Partial<DataSource>> | undefined {
    const url = this.getAttribute('src');
    if (this.#data || !url) {
      const text = String(this.#data || contentOf(this));
      return text ? { text } : undefined;
    }
    if (this.#source?.url !== url) {
      this.#say('Loading the data…', 'hint loading');
      this.#source = { url, data: fetchData(url, engine) };
    }
    return this.#source.data;
  }

  #show(opening: State): void {
    const live = this.#mounted?.store.history ?? this.#kept;
    const history = live && this.#opening ? reviseHistory(live, this.#opening, opening) : createHistory(opening);
    this.#opening = opening;
    if (this.#mounted) {
      this.#mounted.store.setHistory(history);
      return;
    }
    const header = <TitleBar getInitialState={() => this.#opening ?? opening} />;
    this.#mounted = mountCalculator(this.#frame, { engine, history, header });
    const { store } = this.#mounted;
    store.subscribe(() => this.#reportOutcome(store));
  }

  #unmount(): void {
    this.#kept = this.#mounted?.store.history ?? this.#kept;
    this.#mounted?.unmount();
    this.#mounted = undefined;
  }

  #say(text: string, classes: string): void {
    this.#unmount();
    render(
      <div class="betahat" data-theme={this.getAttribute('theme')}>
        <p class={classes} role="status">
          {text}
        </p>
      </div>,
      this.#frame,
    );
  }

  #reportOutcome({ pending, analysis: { model, error } }: Store): void {
    const outcome = model ?? error;
    if (!pending && outcome) this.#report(outcome);
  }

  #report(outcome: Model | CalculatorError): void {
    if (outcome === this.#reported) return;
    this.#reported = outcome;
    const [type, detail] = 'code' in outcome ? ['betahat-error', outcome] : ['betahat-model', { model: outcome }];
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

/** All the page's calculators share one engine, which starts with the first. The script may be loaded twice. */
export function defineCalculator(launcher: Launcher): void {
  if (!globalThis.customElements || customElements.get(TAG)) return;
  engine = new Engine(launcher);
  customElements.define(TAG, CalculatorElement);
}
