import { useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import type { TableOutline } from '../data/jobs.js';
import { levelText } from '../tables/format.js';
import { Checkbox, Select } from '../ui/controls.js';

const DISTRIBUTIONS = [
  ['t', 't'],
  ['z', 'z (normal)'],
] as const;
const STANDARD_ERRORS = [
  ['classical', 'Classical'],
  ['HC0', 'Robust, HC0'],
  ['HC1', 'Robust, HC1'],
  ['HC2', 'Robust, HC2'],
  ['HC3', 'Robust, HC3'],
] as const;

/** Below this, a number was surely meant as a fraction: 0.95 for 95%. */
const LOWEST_PERCENT = 1;

function ConfidenceLevel() {
  const store = useStore();
  const { confidenceLevel } = store.state.options;
  const [entry, setEntry] = useState<{ text: string; level: number }>();
  // Undo may change the level while the box has the focus.
  const typed = entry?.level === confidenceLevel ? entry.text : undefined;
  const isValid = (text: string) => Number(text) >= LOWEST_PERCENT && Number(text) < 100;
  const invalid = typed !== undefined && !isValid(typed);
  return (
    <>
      <label class="field">
        Confidence level, %
        <input
          type="number"
          min={LOWEST_PERCENT}
          max={100}
          step="any"
          data-history
          aria-invalid={invalid}
          value={typed ?? levelText(confidenceLevel).slice(0, -1)}
          onInput={({ currentTarget: { value } }) => {
            if (isValid(value)) store.setOptions({ confidenceLevel: Number((Number(value) / 100).toPrecision(14)) });
            setEntry({ text: value, level: store.state.options.confidenceLevel });
          }}
          onBlur={() => setEntry(undefined)}
        />
      </label>
      {invalid && (
        <p class="hint" role="alert">
          Give a percentage from {LOWEST_PERCENT} to under 100, such as 95.
        </p>
      )}
    </>
  );
}

interface Props {
  table: TableOutline;
  intercept: boolean;
  onIntercept?(intercept: boolean): void;
}

export function Options({ table, intercept, onIntercept }: Props) {
  const store = useStore();
  const { confidenceLevel, distribution, standardErrors, weights } = store.state.options;
  const numeric = table.columns.filter(({ kind }) => kind === 'numeric').map(({ name }) => name);
  const weightColumns = [...new Set([...numeric, ...(weights === null ? [] : [weights])])];
  const inForce = [
    `${levelText(confidenceLevel)} ${distribution} intervals`,
    standardErrors !== 'classical' && `${standardErrors} errors`,
    weights !== null && `weighted by ${weights}`,
    !intercept && 'no intercept',
  ];
  return (
    <details>
      <summary>
        Options <span class="hint">{inForce.filter(Boolean).join(', ')}</span>
      </summary>
      <div class="options">
        <ConfidenceLevel />
        <Select
          label="Distribution"
          value={distribution}
          options={DISTRIBUTIONS}
          onChange={(distribution) => store.setOptions({ distribution })}
        />
        <Select
          label="Standard errors"
          value={standardErrors}
          options={STANDARD_ERRORS}
          onChange={(standardErrors) => store.setOptions({ standardErrors })}
        />
        <Select<string | null>
          label="Weights"
          value={weights}
          options={[[null, 'None'], ...weightColumns.map((name) => [name, name] as const)]}
          onChange={(weights) => store.setOptions({ weights })}
        />
        <Checkbox checked={intercept} disabled={!onIntercept} onChange={(checked) => onIntercept?.(checked)}>
          Fit an intercept
        </Checkbox>
      </div>
    </details>
  );
}
