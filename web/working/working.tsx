import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useFormat, useJob, useStore } from '../app/hooks.js';
import { OverflowHint, useOverflow } from '../ui/overflow.js';
import { Equation } from './mathml.js';
import { recordMathWidths } from './print-math.js';
import { roundStep } from './rounding.js';
import type { WorkedStep } from './steps.js';
import type { WorkingTarget } from './target.js';

function useRoundedStep(step: WorkedStep) {
  const { digits } = useFormat();
  return useMemo(() => roundStep(step, digits), [step, digits]);
}

function hasMatrixResult({ sides }: WorkedStep): boolean {
  const result = sides.at(-1);
  return typeof result === 'object' && result.kind === 'matrix';
}

/** A step's result, where it is one number. A matrix is costly to round, so its step waits until it is opened. */
function Outcome({ step }: { step: WorkedStep }) {
  const result = useRoundedStep(step).sides.at(-1);
  return typeof result === 'object' && result.kind === 'numeral' && <span class="working-value">{result.text}</span>;
}

function StepBody({ step }: { step: WorkedStep }) {
  const { sides, caveat } = useRoundedStep(step);
  const [figure, overflows] = useOverflow();
  // Where the font has no √, Chromium leaves the sign out without a trace, which would make the formula wrong.
  const [hasRadical, setHasRadical] = useState(true);
  useLayoutEffect(() => {
    const root = figure.current?.querySelector('msqrt');
    const [outer, inner] = [root, root?.firstElementChild].map((node) => node?.getBoundingClientRect());
    if (outer?.width && inner && inner.left - outer.left < 1) setHasRadical(false);
  }, [step]);
  useLayoutEffect(() => recordMathWidths(figure.current as Element), [sides, hasRadical]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide matrix must scroll by keyboard. */}
      <figure ref={figure} class="math" aria-label={step.title} tabIndex={0}>
        <div class="math-sides">
          <Equation sides={sides} hasRadical={hasRadical} />
        </div>
      </figure>
      {overflows && <OverflowHint />}
      <p>{step.explanation}</p>
      {caveat && <p class="hint">{caveat}</p>}
    </>
  );
}

function EarlierSteps({ steps }: { steps: WorkedStep[] }) {
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const allOpen = steps.every(({ title }) => open.has(title));
  const toggle = (title: string, shown: boolean) =>
    setOpen((before) => new Set(shown ? [...before, title] : [...before].filter((other) => other !== title)));
  return (
    <>
      <div class="working-bar">
        <h4>Where those numbers come from</h4>
        <button
          type="button"
          class="link screen-only"
          onClick={() => setOpen(new Set(allOpen ? [] : steps.map(({ title }) => title)))}
        >
          {allOpen ? 'Close all steps' : 'Open all steps'}
        </button>
      </div>
      {steps.map((step) => (
        <details
          key={step.title}
          open={open.has(step.title)}
          onToggle={(event) => toggle(step.title, event.currentTarget.open)}
        >
          <summary>
            {step.title} {!hasMatrixResult(step) && <Outcome step={step} />}
          </summary>
          {open.has(step.title) && <StepBody step={step} />}
        </details>
      ))}
      <p class="hint">
        Each step shows the digits that its result needs, so a number may be longer in one step than in another. Your
        last digit may differ by 1.
      </p>
    </>
  );
}

export function Working({ target, onClose }: { target: WorkingTarget; onClose(): void }) {
  const store = useStore();
  const rows = target.table === 'predictions' ? (store.fit?.details.typed ?? []) : undefined;
  const { value, error, stale } = useJob('working', { target, newRows: rows, style: store.state.view.style });
  const [first, ...earlier] = value ?? [];
  const panel = useRef<HTMLElement>(null);

  // A newly chosen number brings its working into view; an edit elsewhere, which only refreshes it, does not.
  const chosen = JSON.stringify(target);
  const presented = useRef('');
  useEffect(() => {
    if (stale || presented.current === chosen) return;
    presented.current = chosen;
    panel.current?.querySelector('h3')?.focus({ preventScroll: true });
    panel.current?.querySelector('.math')?.scrollIntoView({ block: 'nearest' });
  }, [stale, chosen]);

  return (
    <section
      class="working"
      aria-label="Working"
      aria-busy={stale}
      ref={panel}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="working-bar">
        <h3 tabIndex={-1}>{first?.title ?? 'Working'}</h3>
        <button type="button" class="quiet screen-only" aria-label="Close the working" onClick={onClose}>
          Close
        </button>
      </div>
      {error && <p class="notice error">{error.message}</p>}
      {value?.length === 0 && <p>This model does not define that number.</p>}
      {first && <StepBody step={first} />}
      {earlier.length > 0 && <EarlierSteps steps={earlier} />}
    </section>
  );
}
