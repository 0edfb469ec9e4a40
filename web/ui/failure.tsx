import { useStore } from '../app/hooks.js';
import { type Failure, isInterruption } from '../engine/protocol.js';

/** Why the calculator's own analysis stopped, with a button where one is the way out. */
export function FailureNotice({ failure: { code, message }, id }: { failure: Failure; id?: string }) {
  const store = useStore();
  const { editData, editModel } = store.state.view;
  const resetOptions = () => {
    if (store.analysis.table) store.setOptions({ weights: null, reference: {}, exclude: [] });
    else store.editData({ read: {} });
  };
  const { weights, reference } = store.state.options;
  const namesAbsentColumn = [...Object.keys(reference), ...(weights === null ? [] : [weights])].some((key) =>
    store.analysis.table?.columns.every(({ name }) => name !== key),
  );
  const isOptionAtFault = code === 'bad-option' || (code === 'unknown-column' && namesAbsentColumn);
  const resettable = isOptionAtFault && (store.analysis.table ? editModel : editData);
  return (
    <p id={id} class={`notice ${code === 'cancelled' ? 'warning' : 'error'}`}>
      {message}{' '}
      {isInterruption({ code, message }) && (
        <button type="button" class="link" onClick={() => store.analyse()}>
          Try again
        </button>
      )}
      {resettable && (
        <button type="button" class="link" onClick={resetOptions}>
          Reset the options
        </button>
      )}
    </p>
  );
}
