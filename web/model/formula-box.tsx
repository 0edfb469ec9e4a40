import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { FailureNotice } from '../ui/failure.js';
import { LockedMark } from '../ui/locked.js';

const NOTATION = [
  ['y ~ a + b', 'y explained by a and b'],
  ['y ~ .', 'by every other column'],
  ['y ~ x + x^2', 'a curve'],
  ['y ~ a * b', 'a, b and their interaction, a:b'],
  ['log(y) ~ sqrt(x)', 'also log10, log2, exp, scale and poly(x, 3)'],
  ['y ~ factor(x)', 'numbers as categories'],
  ['y ~ I(a / b)', 'arithmetic'],
  ['y ~ 0 + x', 'no intercept'],
  ['y ~ `Age (years)`', 'a name with spaces or symbols'],
];

/** Why there is no model, unless the Data panel says it already. */
export function ModelFailure({ id }: { id?: string }) {
  const { analysis, state } = useStore();
  const { table, error } = analysis;
  if (!error || (!table && state.view.panels.includes('data'))) return null;
  if (!table || state.formula.trim()) return <FailureNotice id={id} failure={error} />;
  return (
    <p id={id} class="notice">
      {table.columns.some(({ kind }) => kind === 'numeric')
        ? 'Choose a response and its predictors, or type a formula such as y ~ a + b.'
        : 'No column holds numbers, so none can be the response. Check how the cells were read.'}
    </p>
  );
}

export function FormulaBox() {
  const store = useStore();
  const { data, formula, view } = store.state;
  const { table, structure, error } = store.analysis;
  const id = useId();
  const [helping, setHelping] = useState(false);
  const input = useRef<HTMLTextAreaElement>(null);
  // A suggestion may arrive just as the user starts to type, and should then be typed over.
  useLayoutEffect(() => {
    if (store.step.isGuess && input.current?.matches(':focus')) input.current.select();
  }, [formula]);
  return (
    <div class="formula stack">
      <div class="heading-row">
        <h2>
          <label for={id}>Formula</label>
        </h2>
        {!view.editModel && <LockedMark />}
        {view.editModel && (
          <button type="button" class="quiet screen-only" aria-expanded={helping} onClick={() => setHelping(!helping)}>
            Notation
          </button>
        )}
      </div>
      <div class="formula-box screen-only" data-text={formula}>
        <textarea
          ref={input}
          id={id}
          rows={1}
          data-history
          enterkeyhint="done"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          placeholder="y ~ a + b"
          readOnly={!view.editModel}
          aria-invalid={Boolean(table && !structure && formula.trim())}
          aria-describedby={error && table ? `${id}-failure` : undefined}
          value={formula}
          onInput={(event) => store.setFormula(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && event.preventDefault()}
        />
      </div>
      <p class="print-only">
        <code>{formula}</code>
      </p>
      <p class="hint print-only">{[data.name, data.about].filter(Boolean).join('. ')}</p>
      <ModelFailure id={`${id}-failure`} />
      {helping && (
        <dl class="notation screen-only">
          {NOTATION.map(([example, meaning]) => (
            <>
              <dt>
                <code>{example}</code>
              </dt>
              <dd>{meaning}</dd>
            </>
          ))}
        </dl>
      )}
    </div>
  );
}
