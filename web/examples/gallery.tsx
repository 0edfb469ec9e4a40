import { useStore } from '../app/hooks.js';
import { createData } from '../state/state.js';
import { Dialog } from '../ui/dialog.js';
import { type Example, REAL, SIMULATED, sourceOf } from './examples.js';

export function Gallery({ onClose }: { onClose(): void }) {
  const store = useStore();
  function open(example: Example) {
    store.replaceData(createData(sourceOf(example)), example.formula);
    onClose();
  }
  const shelf = (examples: Example[]) => (
    <ul class="gallery">
      {examples.map((example) => (
        <li>
          <button type="button" onClick={() => open(example)}>
            <svg viewBox="0 0 32 32" aria-hidden="true">
              <path d={example.sketch} />
            </svg>
            <strong>{example.name}</strong>
            <span class="hint">{example.lesson}</span>
          </button>
        </li>
      ))}
    </ul>
  );
  return (
    <Dialog title="Examples" onClose={onClose}>
      <h3>
        Five shapes of model <span class="hint">on simulated data</span>
      </h3>
      {shelf(SIMULATED)}
      <h3>Published data</h3>
      {shelf(REAL)}
    </Dialog>
  );
}
