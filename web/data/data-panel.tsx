import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { isInterruption } from '../engine/protocol.js';
import { isExample } from '../examples/examples.js';
import { Gallery } from '../examples/gallery.js';
import { createData, type DataSource } from '../state/state.js';
import { FailureNotice } from '../ui/failure.js';
import { LockedMark } from '../ui/locked.js';
import { DataBox } from './data-box.js';
import { ColumnProblems, HowRead, MissingMarks } from './how-read.js';
import { editSheet, openFile, UnreadableFileError } from './incoming.js';
import { Preview } from './preview.js';

/** A file may be dropped, or pasted, anywhere on the calculator. */
function useIncomingFiles(onFile: ((file: File) => void) | undefined) {
  const anchor = useRef<HTMLElement>(null);
  useEffect(() => {
    const area = anchor.current?.closest<HTMLElement>('.betahat');
    if (!area || !onFile) return;
    const controller = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      area.toggleAttribute('data-dropping', event.type === 'dragover');
      const [file] = event.dataTransfer.files;
      if (event.type === 'drop' && file) onFile(file);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) area.addEventListener(type, onDrag, controller);
    return () => controller.abort();
  }, [Boolean(onFile)]);
  return anchor;
}

function FileProblem({ error, retry }: { error: Error; retry(): void }) {
  const store = useStore();
  const unreadable = error instanceof UnreadableFileError ? error : undefined;
  const canRetry = unreadable && isInterruption(unreadable.failure);
  // No edit makes a table of a picture.
  const canOpen = unreadable && !canRetry && !unreadable.data.text.includes('\0');
  return (
    <p class="notice error" role="alert">
      {error.message}{' '}
      {canRetry && (
        <button type="button" class="link" onClick={retry}>
          Try again
        </button>
      )}
      {canOpen && (
        <button type="button" class="link" onClick={() => store.replaceData(unreadable.data)}>
          Open it anyway
        </button>
      )}
    </p>
  );
}

export function DataPanel() {
  const store = useStore();
  const { state, analysis } = store;
  const { data, view } = state;
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<{ error: Error; data: DataSource; retry(): void }>();
  const [browsing, setBrowsing] = useState(false);
  const [previewing, setPreviewing] = useState<boolean>();
  function runFileAction(action: () => Promise<void>): void {
    setProblem(undefined);
    action().catch((error: Error) => setProblem({ error, data: store.state.data, retry: () => runFileAction(action) }));
  }
  const open = (file: File) => runFileAction(() => openFile(store, file));
  const section = useIncomingFiles(view.editData ? open : undefined);
  const { bytes } = data;
  const empty = !bytes && !data.text;
  const focusBox = () => section.current?.querySelector('textarea')?.focus();
  const previewOpen = previewing ?? !isExample(data);

  return (
    <section ref={section} class="panel">
      <div class="heading-row">
        <h2>
          <label for={id}>Data</label>
        </h2>
        {!view.editData && <LockedMark />}
        {view.editData && (
          <div class="controls">
            {view.editModel && (
              <button type="button" onClick={() => setBrowsing(true)}>
                Examples
              </button>
            )}
            <button type="button" onClick={() => picker.current?.click()}>
              Open file
            </button>
            <button
              type="button"
              disabled={empty}
              onClick={() => {
                store.replaceData(createData(), '');
                focusBox();
              }}
            >
              Clear
            </button>
            <input
              ref={picker}
              type="file"
              hidden
              onChange={({ currentTarget: input }) => {
                if (input.files?.[0]) open(input.files[0]);
                // So that picking the same file again, once it is mended, is a change.
                input.value = '';
              }}
            />
          </div>
        )}
      </div>
      {browsing && <Gallery onClose={() => setBrowsing(false)} />}
      <DataBox id={id} />
      {(data.name || data.about) && (
        <p class="hint">
          {data.name && <strong>{data.about ? `${data.name}.` : data.name}</strong>} {data.about}
          {view.editData && isExample(data) && ' Paste your own cells over it, or drop a file.'}
          {view.editData && bytes && analysis.table?.sheet !== undefined && (
            <button
              type="button"
              class="link"
              onClick={() => runFileAction(() => editSheet(store, bytes).then(focusBox))}
            >
              Edit the cells here
            </button>
          )}
        </p>
      )}
      {problem?.data === data && <FileProblem error={problem.error} retry={problem.retry} />}
      {!empty && (
        <div class="stack" aria-busy={store.analysed?.data !== data}>
          {!analysis.table && analysis.error && store.analysed?.data === data && (
            <FailureNotice failure={analysis.error} />
          )}
          {store.analysed && <HowRead />}
          {store.step.dropped && <p class="notice warning">{store.step.dropped.message}</p>}
          {analysis.table && <ColumnProblems table={analysis.table} />}
          {analysis.table && (
            <details
              open={previewOpen}
              onToggle={({ currentTarget: { open } }) => open !== previewOpen && setPreviewing(open)}
            >
              <summary>Check how the cells were read</summary>
              {previewOpen && <Preview table={analysis.table} />}
              {view.editData && <MissingMarks />}
            </details>
          )}
        </div>
      )}
    </section>
  );
}
