import { useStore } from '../app/hooks.js';
import { count, counted } from '../tables/format.js';

const MOST_ROWS_LISTED = 20;

export function Exclusions() {
  const store = useStore();
  const { options, view } = store.state;
  const { exclude } = options;
  if (!exclude.length) return null;
  const listed = exclude.toSorted((a, b) => a - b).slice(0, MOST_ROWS_LISTED);
  return (
    <div class="notice warning controls exclusions">
      <strong>{counted(exclude.length, 'row')} left out:</strong>
      {listed.map((row) => (
        <button
          type="button"
          class="chip"
          aria-label={`Put back row ${row + 1}`}
          disabled={!view.editModel}
          onClick={() => store.restore(row)}
        >
          row {row + 1}
          {view.editModel && <span class="screen-only"> ×</span>}
        </button>
      ))}
      {exclude.length > listed.length && `and ${count(exclude.length - listed.length)} more`}
      {view.editModel && exclude.length > 1 && (
        <button type="button" class="link screen-only" onClick={() => store.setOptions({ exclude: [] })}>
          Put all back
        </button>
      )}
    </div>
  );
}
