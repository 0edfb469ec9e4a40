// Undo, Redo and Start over.
import { useStore } from '../app/hooks.js';
import { canMove } from '../state/history.js';
import type { State } from '../state/state.js';
import { describeMove, moveAndAnnounce } from './move.js';

const MOVES = [
  { label: 'Undo', offset: -1, keys: 'Control+Z Meta+Z' },
  { label: 'Redo', offset: 1, keys: 'Control+Y Control+Shift+Z Meta+Shift+Z' },
] as const;

/** Whether any panel on show can make a step of the history. */
export function isEditable({ view: { panels, editData, editModel } }: State): boolean {
  const modelPanels = ['data', 'model', 'formula', 'plots', 'checks', 'choosing'];
  return panels.some(
    (panel) => panel === 'predictions' || (editData && panel === 'data') || (editModel && modelPanels.includes(panel)),
  );
}

/** `initialState` is what the link, the lesson or the host page began with. */
export function HistoryControls({ getInitialState }: { getInitialState(): State }) {
  const store = useStore();
  const { history } = store;
  function startOver() {
    store.replaceState(getInitialState());
    store.announce('Back at the start.');
  }
  return (
    <div class="controls history-controls screen-only">
      {(isEditable(store.state) || history.steps.length > 1) &&
        MOVES.map(({ label, offset, keys }) => (
          // A `disabled` button would drop the focus on the last step.
          <button
            type="button"
            aria-disabled={!canMove(history, offset)}
            aria-keyshortcuts={keys}
            title={canMove(history, offset) ? `${label} ${describeMove(history, offset)}` : undefined}
            onClick={() => moveAndAnnounce(store, offset)}
          >
            {label}
          </button>
        ))}
      <button type="button" onClick={startOver}>
        Start over
      </button>
    </div>
  );
}

/** The heading of a calculator inside another page. */
export function TitleBar({ getInitialState }: { getInitialState(): State }) {
  const { title } = useStore().state.view;
  return (
    <div class="title-bar screen-only">
      {title && <h2>{title}</h2>}
      <HistoryControls getInitialState={getInitialState} />
    </div>
  );
}
