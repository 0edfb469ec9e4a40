import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { DataPanel } from '../data/data-panel.js';
import { FormulaBox, ModelFailure } from '../model/formula-box.js';
import { ModelPanel } from '../model/model-panel.js';
import { Results } from '../results/results.js';
import type { Store } from '../state/store.js';
import { StoreContext } from './hooks.js';
import { useKeptFocus } from './keep-focus.js';
import { Status } from './status.js';

export interface Surroundings {
  /** Drawn above and below the calculator, with the same hooks in reach. */
  header?: ComponentChildren;
  footer?: ComponentChildren;
  /** More buttons for the toolbar. */
  tools?: ComponentChildren;
  /** The calculator is the whole page, not a part of someone else's. */
  main?: boolean;
}

export function Calculator({ store, header, footer, tools, main }: Surroundings & { store: Store }) {
  const [context, setContext] = useState({ store });
  useLayoutEffect(() => store.subscribe(() => setContext({ store })), [store]);
  const { panels, theme, title } = store.state.view;
  const [data, model] = [panels.includes('data'), panels.includes('model')];
  const noteClick = useKeptFocus(store.pending);
  const Frame = main ? 'main' : 'div';
  return (
    <StoreContext.Provider value={context}>
      <div class="betahat" data-theme={theme} data-waiting={store.waiting || undefined} onClickCapture={noteClick}>
        {header}
        <Frame class="frame">
          <div class={data || model ? 'columns two' : 'columns'}>
            {(data || model) && (
              <div class="inputs screen-only">
                {data && <DataPanel />}
                {model && <ModelPanel />}
              </div>
            )}
            <div class="results">
              {title && <h2 class="print-only">{title}</h2>}
              {panels.includes('formula') ? <FormulaBox /> : <ModelFailure />}
              <Results tools={tools} />
            </div>
          </div>
          <Status />
        </Frame>
        {footer}
      </div>
    </StoreContext.Provider>
  );
}
