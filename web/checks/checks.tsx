import { useFit, useFormat, useJob, useStore } from '../app/hooks.js';
import { Notes } from '../ui/controls.js';
import { type Finding, findings } from './findings.js';
import { UnusualRows } from './unusual-rows.js';

const VERDICTS: Record<Finding['verdict'], string> = {
  clear: 'No sign of trouble',
  doubt: 'Worth a look',
  chance: 'Within chance',
  untested: 'Not tested',
};

export function Checks() {
  const store = useStore();
  const { model, description } = useFit();
  const format = useFormat();
  const { value, error, stale } = useJob('checks', undefined);
  if (error && !stale) return <p class="notice error">{error.message}</p>;
  if (!value) return <p class="hint loading">Examining the rows…</p>;
  return (
    <>
      <div aria-busy={stale}>
        <h3>Assumption checks</h3>
        <p class="hint">
          With few rows a test misses real trouble, and with many it flags what does not matter. Look at the plots too.
        </p>
        <ul class="findings">
          {findings({ tests: value.tests, model, description, format }).map((finding) => (
            <li>
              <h4>{finding.question}</h4>
              <span class={`verdict verdict-${finding.verdict}`}>{VERDICTS[finding.verdict]}</span>
              <p>
                {finding.answer}{' '}
                {finding.offersRobustErrors && store.state.view.editModel && (
                  <button
                    type="button"
                    class="link screen-only"
                    onClick={() => store.setOptions({ standardErrors: 'HC3' })}
                  >
                    Use robust errors (HC3)
                  </button>
                )}
              </p>
              {finding.evidence && <p class="hint">{finding.evidence}</p>}
            </li>
          ))}
        </ul>
        <Notes notes={value.notes} />
      </div>
      <UnusualRows rows={value.rows} count={value.unusualCount} stale={stale} />
    </>
  );
}
