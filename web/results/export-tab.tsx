import { useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { slots } from '../app/slots.js';
import { useTableExports } from '../tables/copy-menu.js';
import { download } from '../ui/take-away.js';
import { allTables } from './all-tables.js';
import type { Report } from './report.js';

export function ExportTab({ report }: { report: Report }) {
  const store = useStore();
  const [problem, setProblem] = useState<string>();
  const { exports, copied, fallback } = useTableExports('regression', () => allTables(report, store.state.view.panels));
  const RCode = slots.rcode;

  async function downloadRows() {
    const { value, error } = await store.run('rowsCsv', undefined);
    setProblem(error?.message);
    if (value) download('rows.csv', value);
  }

  return (
    <>
      <div class="stack screen-only">
        <h3>All the tables</h3>
        <p class="hint">Spreadsheets and CSV get every digit. To take one table, use the Copy button beside it.</p>
        <div class="controls">
          {exports.map(([label, act]) => (
            <button type="button" onClick={act}>
              {label}
            </button>
          ))}
          {copied && <span class="hint">Copied</span>}
        </div>
        {fallback}
      </div>
      <div class="stack screen-only">
        <h3>Each row’s results</h3>
        <p class="hint">
          Your columns, then the fit, residual, leverage, standardized and studentized residuals, Cook’s distance and
          DFFITS.
        </p>
        <div class="controls">
          <button type="button" onClick={downloadRows}>
            Download rows as CSV
          </button>
        </div>
        {problem && (
          <p class="notice error" role="alert">
            {problem}
          </p>
        )}
      </div>
      {RCode && <RCode />}
    </>
  );
}
