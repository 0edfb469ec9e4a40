// What the calculator is doing, for the eye and for screen readers.
import { useEffect, useState } from 'preact/hooks';
import { plainLabel } from '../results/styles.js';
import type { Store } from '../state/store.js';
import { counted, significant } from '../tables/format.js';
import { useStore } from './hooks.js';

/** A result is spoken once typing pauses. */
const PAUSE_MS = 700;

function describe({ fit, analysis, pending }: Store): string {
  if (pending) return '';
  if (!fit) return analysis.error?.message ?? '';
  const { model, description } = fit;
  const size = `${counted(model.n, 'row')} and ${counted(model.coefficients.length, 'coefficient')}`;
  const quality = model.rSquared === null ? '' : ` R squared is ${significant(model.rSquared, 3)}.`;
  return `Results updated: ${plainLabel(description.response)} fitted with ${size}.${quality}`;
}

export function Status() {
  const store = useStore();
  const { activity, announcement, analysis } = store;
  const [spoken, setSpoken] = useState({ text: '', turn: 0 });
  // A new node is spoken even when its words are those of the last.
  const say = (text: string) => text && setSpoken(({ turn }) => ({ text, turn: turn + 1 }));
  useEffect(() => void say(announcement.text), [announcement]);
  useEffect(() => void say(activity ? 'Working. This may take a while.' : ''), [activity === null]);
  useEffect(() => {
    const timer = setTimeout(() => say(describe(store)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [analysis, store.pending]);

  return (
    <>
      <div class="visually-hidden" role="status">
        <span key={spoken.turn}>{spoken.text}</span>
      </div>
      {activity && (
        <div class="activity controls screen-only">
          <progress aria-label={activity} />
          <span>{activity}…</span>
          <button type="button" onClick={() => store.cancel()}>
            Cancel
          </button>
        </div>
      )}
    </>
  );
}
