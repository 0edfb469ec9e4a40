import { useState } from 'preact/hooks';
import { useJob, useStore } from '../app/hooks.js';
import { termSumsOf } from '../results/anova.js';
import { CopyButton } from '../ui/copy.js';
import { download } from '../ui/take-away.js';
import { DATA_FILE, SCRIPT_FILE } from './files.js';

function Listing({ code }: { code: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long code must scroll by keyboard.
    <pre tabIndex={0}>
      <code>{code}</code>
    </pre>
  );
}

function formatHint(needsFile?: boolean, unreproducibleReason?: string | null): string {
  if (unreproducibleReason) return `R cannot reproduce this fit. ${unreproducibleReason}`;
  return needsFile
    ? `It reproduces this fit in R. There are too many rows to write into it, so it reads them from ${DATA_FILE}.`
    : 'It holds the data and reproduces this fit. Paste it into R or RStudio.';
}

export function RCode() {
  const store = useStore();
  const sums = termSumsOf(store.state.view);
  const request = { newRows: store.fit?.details.typed ?? [], anovaType: sums === 'none' ? 1 : sums };
  const { value, error, stale } = useJob('rScript', request);
  const [failure, setFailure] = useState<string>();

  async function saveData() {
    const outcome = await store.run('rData', undefined);
    setFailure(outcome.error?.message);
    if (outcome.value) download(DATA_FILE, outcome.value);
  }

  return (
    <div class="r-code stack" aria-busy={stale}>
      <h3>R code</h3>
      <p class="hint">{formatHint(value?.needsFile, value?.unreproducibleReason)}</p>
      {(error || failure) && <p class="notice error">{error?.message ?? failure}</p>}
      {value && (
        <>
          <fieldset class="controls screen-only" disabled={stale} aria-label="Take the R code">
            <CopyButton text={value.code} label="Copy R code" />
            <button type="button" onClick={() => download(SCRIPT_FILE, new Blob([value.code], { type: 'text/plain' }))}>
              Download {SCRIPT_FILE}
            </button>
            {value.needsFile && (
              <button type="button" onClick={saveData}>
                Download {DATA_FILE}
              </button>
            )}
          </fieldset>
          <details>
            <summary>The lines that enter the data</summary>
            <Listing code={value.data} />
          </details>
          <Listing code={value.analysis} />
        </>
      )}
    </div>
  );
}
